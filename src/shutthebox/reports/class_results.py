"""What a whole table threw and scored in one game, beside what was to be expected."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import countOf
from statistics import fmean
from typing import Any, TypedDict

from shutthebox.analysis.odds import Odds, bands, odds
from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine.actions import Roll
from shutthebox.engine.dice import WAYS
from shutthebox.engine.errors import Unsolved
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from shutthebox.reports.about import title
from shutthebox.reports.history.entry import played_at
from shutthebox.reports.history.spreadsheet import Cell, NameCell, Spreadsheet, TimeCell
from shutthebox.table.table import Table
from shutthebox.text.message import Text, t


class PupilFigures(TypedDict):
    seat: int
    name: str
    turns: int
    total: int | None
    average: float | None
    best: int | None
    shuts: int


class Compared(TypedDict):
    name: str  # "class", or a strategy
    shut_chance: float
    expected_score: float


class Lesson(TypedDict):
    """Says which game a class's results are from."""

    class_name: str  # empty if the class has none
    played: float
    number: int  # among the games of its lesson, from 1
    title: Text


class Results(Lesson):
    throws: list[tuple[int, int, float]]  # each total of two dice, its throws, and those expected
    turns: int
    players: list[Compared]
    bands: Sequence[tuple[Text | str, Sequence[float]]]  # of scores, with each one's share
    pupils: list[PupilFigures]
    spreadsheet: Spreadsheet


@dataclass
class _Pupil:
    seat: int
    name: str
    scores: list[int] = field(default_factory=list)
    # The total of each throw of two dice, by its turn and its place in that turn.
    throws: dict[tuple[int, int], int] = field(default_factory=dict)

    def figures(self) -> PupilFigures:
        return {
            "seat": self.seat,
            "name": self.name,
            "turns": len(self.scores),
            "total": sum(self.scores) if self.scores else None,
            "average": round(fmean(self.scores), 2) if self.scores else None,
            "best": min(self.scores, default=None),
            "shuts": self.scores.count(0),
        }


def results(table: Table, class_name: str = "", by_name: bool = True) -> Results:
    """Adds up the people's play. Only finished turns have scores, but every throw counts.

    A throw that several pupils shared counts once, or fair dice would look loaded.
    """
    record, challenge = table.record_so_far(), table.challenge
    pupils = [
        e
        for e in _pupils(record)
        if not (table.players[e.seat].bot or table.players[e.seat].removed)
    ]
    same_dice = table.day or (challenge and not challenge.own_dice)
    lesson = Lesson(
        class_name=class_name,
        played=played_at(table, table.evening),
        number=table.evening.numbers.get(table.id, 0) + 1,
        title=title(table),
    )
    distinct = {
        (None if same_dice else each.seat, when): total
        for each in pupils
        for when, total in each.throws.items()
    }
    throws = Counter(distinct.values())
    scores = Counter(score for each in pupils for score in each.scores)
    compared = _odds_to_compare(record.game.rules, scores)
    return {
        **lesson,
        "throws": [(total, throws[total], throws.total() * n / 36) for total, n in WAYS.items()],
        "turns": scores.total(),
        "players": [
            {"name": name, "shut_chance": turn.shut_chance, "expected_score": turn.expected_score}
            for name, turn in compared.items()
        ],
        "bands": bands(list(compared.values()), most=9) if compared else [],
        "pupils": [each.figures() for each in pupils if by_name],
        "spreadsheet": _spreadsheet(lesson, pupils if by_name else []),
    }


def _pupils(record: Record) -> list[_Pupil]:
    """Gives each seat's play, leaving out any who were taken out before they had a score."""
    pupils = [_Pupil(seat, name) for seat, name in enumerate(record.game.players)]
    thrown = Counter[tuple[int, int]]()  # by seat and turn
    for _, action, after in record.steps():
        pupil = pupils[action.seat]
        if isinstance(action, Roll):
            turn = len(pupil.scores)
            thrown[pupil.seat, turn] += 1
            if len(action.dice) == 2:
                pupil.throws[turn, thrown[pupil.seat, turn]] = sum(action.dice)
        pupil.scores += [event.number for event in after.events if event.kind == "score"]
    return [each for each in pupils if each.scores or not record.game.seats[each.seat].gone]


def _odds_to_compare(rules: Rules, scores: Counter[int]) -> dict[str, Odds[Any]]:
    """Gives the class's scores in the form of `Odds`, and then each strategy's odds to compare."""
    if not (count := scores.total()):
        return {}
    shares: dict[int, Any] = {score: seen / count for score, seen in scores.items()}
    found = {"class": Odds(scores[0] / count, fmean(scores.elements()), shares)}
    with suppress(Unsolved):
        found |= {name: odds(rules, strategy=name) for name in STRATEGIES}
    return found


def _spreadsheet(lesson: Lesson, pupils: list[_Pupil]) -> Spreadsheet:
    rounds = range(1, 1 + max((len(each.scores) for each in pupils), default=0))
    # Translators: the headings of a spreadsheet's columns. Write them as ordinary words.
    columns = [
        *(t("class"), t("played"), t("game"), t("rules")),
        *(t("name"), t("turns"), t("total"), t("average"), t("best"), t("shuts")),
        *(t("round_{number}", number=n) for n in rounds),
        *(t("threw_{total}", total=total) for total in WAYS),
    ]
    rows: list[list[Cell]] = [
        [
            *(NameCell(name=lesson["class_name"]), TimeCell(time=lesson["played"])),
            *(lesson["number"], lesson["title"]),
            NameCell(name=pupil.name),
            *(figures[key] for key in ("turns", "total", "average", "best", "shuts")),
            *pupil.scores,
            *[None] * (len(rounds) - len(pupil.scores)),
            *(countOf(pupil.throws.values(), total) for total in WAYS),
        ]
        for pupil in pupils
        for figures in [pupil.figures()]
    ]
    return {"columns": columns, "rows": rows}
