"""One way of playing a turn, as a Markov chain over the positions of `Moves`."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from shutthebox.analysis.aims import turn_ends
from shutthebox.analysis.backward import best_play
from shutthebox.analysis.moves import Array, moves_for
from shutthebox.analysis.strategies import HABITS, Habit, check_strategy
from shutthebox.engine import box
from shutthebox.engine.actions import Flip
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import Rules
from shutthebox.engine.words import listed, quoted

ChooseFlip = Callable[[Tiles, Dice, tuple[Tiles, ...]], Iterable[int]]
ChooseDice = Callable[[Tiles], int]


class Chain(NamedTuple):
    """A throw at box `source` leads to `target` in `ways` out of `whole`. Sources ascend."""

    source: Array
    target: Array
    ways: Array
    whole: int


@lru_cache(maxsize=16)
def named_chain(rules: Rules, strategy: str, goal: str, exact: bool = False) -> Chain:
    moves = moves_for(rules)
    if check_strategy(strategy) != "optimal":
        return habit_chain(rules, HABITS[strategy], range(1, moves.count))
    one_die, targets = best_play(moves, turn_ends(moves, goal, Fraction if exact else float))
    ways = moves.ways[np.where(one_die, 0, 1)]
    ways[0] = 0
    source, kind = np.nonzero(ways)
    return Chain(source, targets[kind, source], ways[source, kind], 36)


def habit_chain(rules: Rules, habit: Habit, starts: Iterable[int]) -> Chain:
    """Asks the habit about every position that it can reach from these boxes, and no other."""
    moves = moves_for(rules)
    full = moves.boxes[-1]
    most = max(len(box.flips(rules, full, dice)) for each in THROWS.values() for dice in each)
    shares = lcm(*range(1, most + 1)) * len(THROWS)  # so that any even pick is a whole number
    found: Counter[tuple[int, int]] = Counter()
    reached = set(starts)
    for source in filter(reached.__contains__, range(moves.count - 1, 0, -1)):
        left = moves.boxes[source]
        counts = habit.dice(box.dice_allowed(rules, left), left)
        for dice, ways in (pair for count in counts for pair in THROWS[count].items()):
            flips = box.flips(rules, left, dice)
            picks = habit.flips(left, dice, flips) if flips else ()
            targets = [moves.number[box.without(left, tiles)] for tiles in picks]
            for target in targets or [moves.count + source]:
                found[source, target] += ways * shares // (len(counts) * (len(targets) or 1))
            reached.update(targets)
    table = np.array([(*step, ways) for step, ways in sorted(found.items())], int).reshape(-1, 3)
    common = int(np.gcd.reduce(table[:, 2], initial=shares))
    return Chain(table[:, 0], table[:, 1], table[:, 2] // common, 36 * shares // common)


def own_habit(rules: Rules, choose_flip: ChooseFlip, choose_dice: ChooseDice | None) -> Habit:
    """A user's functions, with their every answer checked."""

    def flips(left: Tiles, dice: Dice, legal: tuple[Tiles, ...]) -> list[Tiles]:
        answer = choose_flip(left, dice, legal)
        try:
            tiles = Flip(0, answer).tiles  # type: ignore[arg-type]
            box.check_flip(rules, left, dice, tiles)
        except IllegalAction as error:
            where = f"With {listed(left)} open and a throw of {dice}"
            raise IllegalAction(f"{where}, the strategy chose {quoted(answer)}. {error}") from None
        return [tiles]

    def counts(allowed: tuple[int, ...], left: Tiles) -> list[int]:
        if choose_dice is None or len(allowed) == 1:
            return list(HABITS["highest"].dice(allowed, left))
        if (answer := choose_dice(left)) not in allowed:
            where = f"With {listed(left)} open"
            raise IllegalAction(f"{where}, the strategy chose {quoted(answer)} dice, not 1 or 2")
        return [int(answer)]

    return Habit(flips, counts)
