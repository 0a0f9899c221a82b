"""One way of playing a turn, as a Markov chain over the positions of `Moves`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import Any, NamedTuple

import numpy as np

from shutthebox.analysis.solver.backward import best_play
from shutthebox.analysis.solver.moves import Array, Moves, moves_for
from shutthebox.analysis.strategies import HABITS, Habit, check_strategy
from shutthebox.engine import box
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.record import check_goal
from shutthebox.engine.rules import Rules


class Chain(NamedTuple):
    """A throw at box `source` leads to `target` in `ways` out of `whole`. Sources ascend."""

    source: Array
    target: Array
    ways: Array
    whole: int

    def chances(self) -> Array:
        return np.asarray(self.ways / self.whole, float)


def turn_ends(moves: Moves, goal: str, number: Any = float) -> Array:
    """Gives each ending's worth in a turn with no rivals, as [goal, box, 1].

    The chosen goal comes first, and the other one breaks ties.
    """
    check_goal(goal)
    ends = np.array([-moves.scores, np.arange(moves.count) == 0])[:, :, None]
    ends = ends if goal == "score" else ends[::-1]
    return ends.astype(float) if number is float else ends.astype(object) * number(1)


@lru_cache(maxsize=16)
def named_chain(rules: Rules, strategy: str, goal: str, fractions: bool = False) -> Chain:
    moves = moves_for(rules)
    if check_strategy(strategy) != "optimal":
        return habit_chain(rules, HABITS[strategy], range(1, moves.count))
    one_die, targets = best_choices(moves, turn_ends(moves, goal, Fraction if fractions else float))
    ways = moves.ways[np.where(one_die[:, 0], 0, 1)]
    ways[0] = 0
    source, kind = np.nonzero(ways)
    return Chain(source, targets[kind, source, 0], ways[source, kind], 36)


def best_choices(moves: Moves, ends: Array, extra_turns: bool = False) -> tuple[Array, Array]:
    """Gives whether to throw one die [box, column], and where throws lead [kind, box, column]."""
    one_die, picks = best_play(moves, ends, extra_turns)
    targets = np.zeros((len(moves.kinds), moves.count, ends.shape[2]), np.intp)
    leads_to = np.arange(moves.places)[:, None].repeat(ends.shape[2], axis=1)
    for layer, picked in zip(moves.layers, picks, strict=True):
        leads_to[2 * moves.count :][: len(picked)] = picked
        for boxes, kinds, places in layer.throws:
            targets[np.ix_(kinds, boxes)] = leads_to[places]
    return one_die, targets


class Step(NamedTuple):
    """One throw at a box, and one of the flips that a habit answers it with."""

    source: int
    dice: Dice
    target: int
    ways: int  # in 36, to make that throw with that many dice
    among: int  # equally likely choices of dice and flip, of which this is one


def habit_steps(rules: Rules, habit: Habit, starts: Iterable[int]) -> Iterator[Step]:
    """Asks the habit about every position that it can reach from these boxes, and no other.

    Every step into a box comes before any step from it.
    """
    moves, reached = moves_for(rules), set(starts)
    for source in filter(reached.__contains__, range(moves.count - 1, 0, -1)):
        to_flip = moves.boxes[source]
        counts = habit.counts(box.dice_allowed(rules, to_flip), to_flip)
        for dice, ways in (pair for count in counts for pair in THROWS[count].items()):
            flips = box.flips(rules, to_flip, dice)
            picks = habit.flips(to_flip, dice, flips) if flips else ()
            targets = [moves.number[box.without(to_flip, tiles)] for tiles in picks]
            for target in targets or [moves.count + source]:
                yield Step(source, dice, target, ways, len(counts) * (len(targets) or 1))
            reached.update(targets)


def habit_chain(rules: Rules, habit: Habit, starts: Iterable[int]) -> Chain:
    found: Counter[tuple[int, int, int]] = Counter()
    for source, _, target, ways, among in habit_steps(rules, habit, starts):
        found[source, target, among] += ways
    shares = lcm(*{picks for _, _, picks in found})  # so that any even pick is a whole number
    steps: Counter[tuple[int, int]] = Counter()
    for (source, target, among), ways in sorted(found.items()):
        steps[source, target] += ways * shares // among
    common = gcd(shares, *steps.values())
    ends, whole = np.array(list(steps), int).reshape(-1, 2), 36 * shares // common
    # With products, a throw can have over a hundred flips, and these outgrow NumPy's integers.
    reduced = np.array(
        [ways // common for ways in steps.values()], np.int64 if whole < 2**53 else object
    )
    return Chain(ends[:, 0], ends[:, 1], reduced, whole)


def reach(moves: Moves, chain: Chain, starts: Sequence[int], fractions: bool = False) -> Array:
    """Gives the chance of ending on each box, from one of some equally likely positions.

    The chance of reaching each position is pushed forward through the chain, from the most tiles
    to the fewest: reach(target) += reach(source) * chance(source -> target).
    """
    number: Any = Fraction if fractions else float
    reached = np.full(2 * moves.count, number(0))
    reached[list(starts)] = number(1) / len(starts)
    ways, whole = (chain.ways, chain.whole) if fractions else (chain.chances(), 1)
    for layer in reversed(moves.layers):
        steps = slice(*chain.source.searchsorted([layer.boxes.start, layer.boxes.stop]))
        flow = reached[chain.source[steps]] * ways[steps] / whole
        np.add.at(reached, chain.target[steps], flow)
    reached[moves.count] = reached[0]
    return reached[moves.count :]
