"""The exact odds of one turn, played one way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from shutthebox.analysis.chain import ChooseDice, ChooseFlip, habit_chain, named_chain, own_habit
from shutthebox.analysis.moves import moves_for, one_turn
from shutthebox.engine.box import check_tiles
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.record import check_goal
from shutthebox.engine.rules import STANDARD, Rules

Number = float | Fraction


@dataclass(frozen=True)
class Odds:
    shut_chance: Number
    expected_score: Number
    distribution: dict[int, Number] = field(repr=False)  # each possible score, ascending

    def to_dict(self) -> dict[str, Any]:
        def plain(number: Number) -> float | str:
            return str(number) if isinstance(number, Fraction) else number

        return {
            "shut_chance": plain(self.shut_chance),
            "expected_score": plain(self.expected_score),
            "distribution": {str(score): plain(each) for score, each in self.distribution.items()},
        }

    def bands(self, most: int) -> list[tuple[str, float]]:
        """The distribution in few enough bars to draw. A shut box always has its own."""
        top = max(self.distribution)
        width = top // most + 1
        found: dict[tuple[int, int], float] = {}
        for score, chance in self.distribution.items():
            if top >= 1000 and score:  # Scores by digits span many powers of ten.
                band = 10 ** (len(str(score)) - 1), 10 ** len(str(score)) - 1
            else:
                high = -(-score // width) * width
                band = max(0, high - width + 1), high
            found[band] = found.get(band, 0) + float(chance)
        return [(_span(*band), chance) for band, chance in found.items()]


def _span(low: int, high: int) -> str:
    if high >= 999 and set(str(high)) == {"9"}:
        return f"{len(str(high))} digits"
    return str(low) if low == high else f"{low}-{high}"


def odds(
    rules: Rules = STANDARD,
    *,
    open: Iterable[int] | None = None,
    goal: str = "score",
    strategy: str | ChooseFlip = "optimal",
    dice: ChooseDice | None = None,
    exact: bool = False,
) -> Odds:
    """One turn from the `open` tiles, or a full box. With `exact`, every number is a `Fraction`.

    `strategy` is a bot's name, or your own `function(open, throw, flips)` that returns a flip. With
    your own, `dice(open)` may choose 1 or 2 where both are allowed.

    The chance of reaching each position is pushed forward through the chain, from the most tiles
    to the fewest: reach(target) += reach(source) * chance(source -> target).
    """
    check_goal(goal)
    moves = moves_for(rules)
    start = moves.count - 1 if open is None else moves.number[check_tiles(rules, open)]
    if callable(strategy):
        chain = habit_chain(rules, own_habit(rules, strategy, dice), [start])
    elif dice is None:
        chain = named_chain(one_turn(rules), strategy, goal, exact)
    else:
        raise InvalidRules("A dice function goes with a strategy function of your own")

    number: Any = Fraction if exact else float
    reach = np.full(2 * moves.count, number(0))
    reach[start] = number(1)
    for layer in reversed(moves.layers):
        steps = slice(*chain.source.searchsorted([layer.boxes.start, layer.boxes.stop]))
        flow = reach[chain.source[steps]] * chain.ways[steps] / chain.whole
        np.add.at(reach, chain.target[steps], flow)
    reach[moves.count] = reach[0]

    scores, place = np.unique(moves.scores, return_inverse=True)
    totals = np.full(len(scores), number(0))
    np.add.at(totals, place, reach[moves.count :])
    found = {s: p for s, p in zip(scores.tolist(), totals.tolist(), strict=True) if p}
    return Odds(number(reach[0]), sum(s * p for s, p in found.items()), found)
