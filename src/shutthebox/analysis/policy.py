"""One turn's choices as plain rows: what each is worth, and where a strategy loses most."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from shutthebox.analysis.own_strategy import ChooseDice, ChooseFlip, habit_of
from shutthebox.analysis.solver.backward import backward, gap_between
from shutthebox.analysis.solver.chain import habit_steps, turn_ends
from shutthebox.analysis.solver.coverage import check_turn_solved
from shutthebox.analysis.solver.moves import moves_for, one_turn
from shutthebox.analysis.thumb import Move
from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.rules import Rules
from shutthebox.text.message import t


class PolicyRow(TypedDict):
    """One choice. Before a throw it is of how many `dice`, and has no `throw` or `flip`."""

    tiles: Tiles
    dice: int
    throw: Dice | None
    flip: Tiles | None
    value: float
    cost: float


class LossRow(PolicyRow):
    """A choice that a strategy makes, with the best `instead`, and how often in a turn it does."""

    instead: Tiles | int
    frequency: float
    loss: float


class RankedTurn:
    """What each choice in a turn is worth, with best play after it."""

    def __init__(self, rules: Rules, goal: str, to_beat: int | None = None) -> None:
        check_turn_solved(rules)
        self.rules, self.moves = one_turn(rules), moves_for(rules)
        ends = turn_ends(self.moves, goal)[:1]
        if to_beat is not None:
            if goal != "score":
                raise InvalidRules(t("Give a goal or a score to beat, and not both"))
            ends = (self.moves.scores < to_beat).astype(float).reshape(1, -1, 1)
        positions, by_dice = backward(self.moves, ends)
        self._positions, self._by_dice = positions[0, :, 0].tolist(), by_dice[0, :, :, 0].tolist()

    def counts(self, tiles: Tiles) -> list[PolicyRow]:
        number, allowed = self.moves.number[tiles], box.dice_allowed(self.rules, tiles)
        worths = [(count, None, self._by_dice[count - 1][number]) for count in allowed[::-1]]
        return _ranked(tiles, None, worths)

    def flips(self, tiles: Tiles, dice: Dice) -> list[PolicyRow]:
        worths = [
            (len(dice), flip, self._positions[self.moves.number[box.without(tiles, flip)]])
            for flip in box.flips(self.rules, tiles, dice)
        ]
        return _ranked(tiles, dice, worths)


def _ranked(
    tiles: Tiles, throw: Dice | None, worths: Sequence[tuple[int, Tiles | None, float]]
) -> list[PolicyRow]:
    """Makes rows of choices, best first."""
    best = max((worth for _, _, worth in worths), default=0)
    rows = [
        PolicyRow(
            tiles=tiles,
            dice=count,
            throw=throw,
            flip=flip,
            value=abs(worth),
            cost=gap_between(best, worth),
        )
        for count, flip, worth in worths
    ]
    return sorted(rows, key=lambda row: row["cost"])


def policy(
    rules: Rules,
    goal: str = "score",
    to_beat: int | None = None,
    strategy: str | ChooseFlip | None = None,
    dice: ChooseDice | None = None,
) -> list[PolicyRow]:
    """Lists every choice at every box, or only those that a strategy makes."""
    turn, rows = RankedTurn(rules, goal, to_beat), []
    habit = habit_of(rules, "optimal" if strategy is None else strategy, dice)

    def chosen(ranked: list[PolicyRow]) -> list[PolicyRow]:
        if strategy is None or not ranked:
            return ranked
        if habit is None:
            return ranked[:1]
        tiles, throw = ranked[0]["tiles"], ranked[0]["throw"]
        made = (
            habit.flips(tiles, throw, box.flips(rules, tiles, throw))
            if throw
            else habit.counts(box.dice_allowed(rules, tiles), tiles)
        )
        return [row for row in ranked if move_of(row) in made]

    for tiles in turn.moves.boxes[:0:-1]:
        counts = turn.counts(tiles)
        rows += chosen(counts) if len(counts) > 1 else []
        for count in sorted(row["dice"] for row in counts):
            for throw in THROWS[count]:
                rows += chosen(turn.flips(tiles, throw))
    return rows


def move_of(row: PolicyRow) -> Move:
    return row["flip"] or row["dice"]


def losses(
    rules: Rules, strategy: str | ChooseFlip, goal: str, dice: ChooseDice | None
) -> list[LossRow]:
    """Lists a strategy's mistakes. Their losses add up to its whole gap from perfect play."""
    turn, habit = RankedTurn(rules, goal), habit_of(rules, strategy, dice)
    boxes, fresh = turn.moves.boxes, turn.moves.count - 1
    reached = np.eye(1, 2 * turn.moves.count, fresh)[0].tolist()
    made: dict[tuple[Tiles, Dice | None, Tiles | int], float] = defaultdict(float)
    for source, thrown, target, ways, among in habit_steps(rules, habit, [fresh]) if habit else ():
        reached[target] += (chance := reached[source] * ways / 36 / among)
        made[boxes[source], None, len(thrown)] += chance
        if target < turn.moves.count:
            made[boxes[source], thrown, box.without(boxes[source], boxes[target])] += chance
    rows = []
    for (tiles, throw, choice), frequency in made.items():
        ranked = turn.flips(tiles, throw) if throw else turn.counts(tiles)
        [own] = [row for row in ranked if move_of(row) == choice]
        if own["cost"]:
            instead, loss = move_of(ranked[0]), frequency * own["cost"]
            rows.append(LossRow(**own, instead=instead, frequency=frequency, loss=loss))
    return sorted(rows, key=lambda row: -row["loss"])
