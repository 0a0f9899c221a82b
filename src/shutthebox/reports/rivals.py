"""A finished challenge, rival by rival: where the choices parted, and the running score."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from shutthebox.engine.actions import Action, Flip
from shutthebox.engine.dice import as_sum
from shutthebox.engine.record import Record
from shutthebox.reports.history.count import Game
from shutthebox.table.challenge import first_parting
from shutthebox.table.commands.challenging import attempts_at, names_at
from shutthebox.table.table import Table
from shutthebox.text.message import Text, t
from shutthebox.text.names import called
from shutthebox.text.values import joined


class Rivalry(TypedDict):
    name: str
    parting: Text
    running: Text | None  # once they have met more than once


def rivalries(table: Table, past: Sequence[Game]) -> list[Rivalry]:
    names, own = names_at(table), table.seats[0].person
    return [
        {
            "name": names[mark],
            "parting": _parting(table.playing(), theirs, called(names[mark])),
            "running": _running_score(past, own, mark, called(names[mark])),
        }
        for mark, theirs in sorted(attempts_at(table).items())
    ]


def _parting(ours: Record, theirs: Record, name: object) -> Text:
    """The two choices are judged by what each leaves that round's score likely to be."""
    from shutthebox.analysis.coach import advise_box
    from shutthebox.analysis.verdict import worth

    if not (parting := first_parting(ours, theirs)):
        return t("You and {name} made the same choices throughout.", name=name)
    game, *actions = parting
    dice = game.seats[0].dice if game.flips(0) else ()
    ranked = advise_box(game.rules, game.to_flip(0), dice).choices
    mine, other = (next(e for e in ranked if (e.flip or e.dice) == _what(a)) for a in actions)
    where = (
        t(
            "In round {round}, on {dice}, you shut {mine} and {name} shut {theirs}.",
            dice=as_sum(dice),
        )
        if dice
        else t("In round {round}, you rolled {mine} and {name} rolled {theirs}.")
    )
    gap = other.value - mine.value
    verdict = (
        t("One was as good as the other.")
        if abs(gap) < 1e-9
        else t("Your choice was better, by {worth} on average.")
        if gap > 0
        else t("Their choice was better, by {worth} on average.")
    )
    said = where.given(round=game.round, name=name, mine=mine.text, theirs=other.text)
    return joined([said, verdict.given(worth=worth("expected_score", gap))])


def _what(action: Action) -> object:
    return action.tiles if isinstance(action, Flip) else len(getattr(action, "dice", ()))


def _running_score(past: Sequence[Game], own: str, mark: str, name: object) -> Text | None:
    meetings: Counter[int] = Counter()  # 1 for a win, -1 for a loss, and 0 if level
    for game in past:
        if game.entry.by_link and own in game.entry.people and mark in game.entry.people:
            mine, theirs = (game.lines[game.entry.people.index(e)].place for e in (own, mark))
            meetings[(mine < theirs) - (mine > theirs)] += 1
    if meetings.total() < 2:
        return None
    score = t("Wins so far: you {won}, {name} {lost}.", name=name)
    return score.given(won=meetings[1], lost=meetings[-1])
