"""Luck or skill: every change in a player's prospects, booked to the dice or to a choice.

Each action moves a prospect from `before`, through `chosen` (the flip made, or the number of dice
picked but not yet thrown), to `after`. The first step is a choice and the second is luck. One
action's `after` is the next one's `before`, so that start + luck + choices = result.

A choice is judged by what the coach was playing for when it was made. That can change once, when
someone leaves. The accounts are then kept in the later measure, and each mistake says its own.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from shutthebox.analysis.accounts import ACCOUNTANTS, Account
from shutthebox.analysis.coach import Choice, weighed
from shutthebox.analysis.measures import Measure, in_points
from shutthebox.analysis.reasons import Reason, reason
from shutthebox.analysis.solver.aims import aim_in, is_exact
from shutthebox.analysis.solver.backward import gap_between
from shutthebox.analysis.solver.turn import Turn
from shutthebox.engine.actions import Flip, Leave, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import expect
from shutthebox.engine.record import Record


@dataclass(frozen=True)
class Mistake:
    """A choice that was not the best."""

    action: int  # counted from 1
    seat: int
    cost: float
    measure: Measure  # of that cost
    best: Choice
    played: Choice
    tiles: Tiles  # those left to flip
    dice: Dice  # the throw to be answered, or none if the choice was how many to throw
    reason: Reason = field(repr=False, compare=False)

    @property
    def rule(self) -> str:
        """The rule of thumb that was broken, or "exception" if the rules would not have helped."""
        return self.reason.rule

    def to_dict(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name != "reason"}
        choices = {"best": self.best.to_dict(), "played": self.played.to_dict()}
        return own | choices | {"rule": self.rule}


@dataclass(frozen=True)
class Review:
    """Luck and skill in one game."""

    measure: Measure
    exact: bool
    players: tuple[Account, ...]
    mistakes: tuple[Mistake, ...]  # worst first
    decisions: tuple[list[int], ...] = field(repr=False)  # by seat: the actions that were choices
    course: Sequence[Sequence[float]] = field(repr=False)  # prospects: first, and after each action

    def to_dict(self) -> dict[str, Any]:
        return {
            "measure": self.measure,
            "exact": self.exact,
            "players": [account._asdict() for account in self.players],
            "mistakes": [mistake.to_dict() for mistake in self.mistakes],
        }


def review(record: Record) -> Review:
    """Judges every choice in a game, finished or not."""
    expect("record", record, Record, "a Record (a Game has no history)")
    first = record.first(0).game
    # Leaving changes the aim, unless it ends the game.
    walked_over = record.game.over and isinstance(record.actions[-1], Leave)
    last = record.first(-1).game if walked_over else record.game
    final_aim, aim = aim_in(last, record.goal), aim_in(first, record.goal)
    accountant = ACCOUNTANTS[final_aim.measure](final_aim, first)
    course, mistakes = [array("d", accountant.prospects(first))], []
    decisions: tuple[list[int], ...] = tuple([] for _ in first.seats)
    for number, (before, action, after) in enumerate(record.steps(), 1):
        seat, chosen = action.seat, None
        # A roll-off, or a whole turn from a wooden box, shows no choice.
        if isinstance(action, Flip | Roll) and not before.contenders:
            ranked = weighed(turn := Turn(aim, before, seat, everyone=True))
            played, chosen = next(each for each in ranked if _matches(each[0], action))
            best = ranked[0][0]
            if len(ranked) > 1:
                decisions[seat].append(number)
            if cost := gap_between(best.value, played.value):
                dice = before.seats[seat].dice if played.flip else ()
                why = reason(turn, played.move)
                mistakes.append(
                    Mistake(number, seat, cost, aim.measure, best, played, turn.to_flip, dice, why)
                )
        elif isinstance(action, Leave):
            aim = aim_in(after, record.goal)
        accountant.enter(before, seat, chosen, after)
        course.append(array("d", accountant.prospects(after)))
    mistakes.sort(key=lambda mistake: -in_points(mistake.measure, mistake.cost))
    accounts = accountant.close(record.game)
    solved = is_exact(last, record.goal)
    return Review(final_aim.measure, solved, accounts, tuple(mistakes), decisions, course)


def _matches(choice: Choice, action: Roll | Flip) -> bool:
    return (
        choice.dice == len(action.dice) if isinstance(action, Roll) else choice.flip == action.tiles
    )
