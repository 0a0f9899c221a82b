"""The history as a spreadsheet's rows. The page writes the file, for the reader's region."""

from collections.abc import Sequence
from typing import Any

from shutthebox.table.history.people import people
from shutthebox.table.history.summary import Past, title_of
from shutthebox.text.message import t

_FIGURES = ("place", "total", "chips", "shuts", "turns", "best")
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


def spreadsheet(games: Sequence[Past]) -> dict[str, Any]:
    """A row for each seat of each game."""
    person = people(games)
    rows = [
        [
            *(number, {"time": played}, title_of(summary.rules), _MEASURES[summary.measure]),
            *({"name": person[seat.name]}, int(seat.won and seat.own)),
            *(getattr(seat, key) for key in _FIGURES),
            *(seat.costs.get("expected_score"), int(not seat.own)),
            next((cost for key, cost in seat.costs.items() if key.endswith("_chance")), None),
            seat.costs.get("expected_throws"),
        ]
        for number, (_, played, summary) in enumerate(games, 1)
        for seat in summary.results()
    ]
    return {"columns": _COLUMNS, "rows": rows}
