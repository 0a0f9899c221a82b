"""A finished challenge, rival by rival: where the choices parted, and the running score."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from shutthebox.analysis.measures import amount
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
            "parting": _parting(table.record_so_far(), theirs, called(names[mark])),
            "running": _running_score(past, own, mark, called(names[mark])),
        }
        for mark, theirs in sorted(attempts_at(table).items())
    ]


def _parting(ours: Record, theirs: Record, name: object) -> Text:
    """Says where two players' choices first differed, and whose choice was better.

    Each choice is judged by the score to be expected from it in that round.
    """
    from shutthebox.analysis.coach import Choice, advise_box

    if not (parting := first_parting(ours, theirs)):
        return t("You and {name} made the same choices throughout.", name=name)
    game, *actions = parting
    dice = game.seats[0].dice if game.flips(0) else ()
    ranked = advise_box(game.rules, game.to_flip(0), dice).choices
    by_choice: dict[object, Choice] = {each.move: each for each in ranked}
    mine, other = (by_choice[_flip_or_dice_count(action)] for action in actions)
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
    return joined([said, verdict.given(worth=amount("expected_score", gap))])


def _flip_or_dice_count(action: Action) -> object:
    return action.tiles if isinstance(action, Flip) else len(getattr(action, "dice", ()))


def _running_score(past: Sequence[Game], own: str, mark: str, name: object) -> Text | None:
    meetings: Counter[str] = Counter()
    for game in past:
        if game.entry.by_link and own in game.entry.people and mark in game.entry.people:
            mine, theirs = (game.lines[game.entry.people.index(e)].place for e in (own, mark))
            meetings["level" if mine == theirs else "won" if mine < theirs else "lost"] += 1
    if meetings.total() < 2:
        return None
    score = t("Wins so far: you {won}, {name} {lost}.", name=name)
    return score.given(won=meetings["won"], lost=meetings["lost"])
