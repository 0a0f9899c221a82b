"""The history as a spreadsheet's rows. The page writes the file, for the reader's region."""

from collections.abc import Sequence
from typing import TypedDict

from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import title_of
from shutthebox.text.message import Text, t


class NameCell(TypedDict):
    name: str


class TimeCell(TypedDict):
    time: float  # in seconds since 1970


Cell = Text | float | NameCell | TimeCell | None


class Spreadsheet(TypedDict):
    columns: Sequence[Text]
    rows: list[list[Cell]]


# Translators: the headings of a spreadsheet's columns. Write them as ordinary words.
_COLUMNS = (
    *(t("game"), t("finished"), t("rules"), t("measure"), t("name"), t("won"), t("place")),
    *(t("total"), t("chips"), t("shuts"), t("turns"), t("best"), t("cost"), t("stand_in")),
    *(t("chance_cost"), t("throws_cost")),
)
# Translators: what a game was judged by, in a spreadsheet. Write them as ordinary words.
_MEASURES = {
    str(each): each
    for each in (
        *(t("win_chance"), t("shut_chance"), t("round_chance")),
        *(t("expected_score"), t("expected_throws")),
    )
}


def spreadsheet(games: Sequence[Game]) -> Spreadsheet:
    """Gives a row for each player of each game."""
    rows: list[list[Cell]] = [
        [
            *(number, TimeCell(time=game.entry.played), title_of(game.entry.rules)),
            _MEASURES[game.judged.measure] if game.judged else None,
            *(NameCell(name=line.name), int(line.won), line.place, line.total, line.chips),
            *(line.shuts, line.turns, line.best),
            line.costs.get("expected_score"),
            int(not line.own),
            next((cost for key, cost in line.costs.items() if key.endswith("_chance")), None),
            line.costs.get("expected_throws"),
        ]
        for number, game in enumerate(games, 1)
        for line in game.lines
    ]
    return {"columns": _COLUMNS, "rows": rows}
