"""The exact odds of one turn, played one way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np

from shutthebox.analysis.own_strategy import ChooseDice, ChooseFlip, habit_of
from shutthebox.analysis.solver.chain import Chain, habit_chain, named_chain, reach
from shutthebox.analysis.solver.coverage import check_turn_solved
from shutthebox.analysis.solver.moves import Moves, moves_for, one_turn
from shutthebox.engine.box import check_open
from shutthebox.engine.notebook import table_html
from shutthebox.engine.record import check_goal
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.text.message import Text, tn
from shutthebox.text.values import percent

Number = TypeVar("Number", float, Fraction)


@dataclass(frozen=True)
class Odds(Generic[Number]):
    """How one turn ends."""

    shut_chance: Number
    expected_score: Number
    distribution: dict[int, Number] = field(repr=False)  # each possible score, ascending

    def _repr_html_(self) -> str:
        shut, score = percent(float(self.shut_chance), 2), float(self.expected_score)
        rows = ((label, percent(chance, 2)) for label, [chance] in bands([self], most=45))
        caption = f"Chance to shut: {shut} · Expected score: {score:,.2f}"
        return table_html(caption, ["Score", "Chance"], rows)

    def to_dict(self) -> dict[str, Any]:
        def plain(number: float | Fraction) -> float | str:
            return str(number) if isinstance(number, Fraction) else number

        return {
            "shut_chance": plain(self.shut_chance),
            "expected_score": plain(self.expected_score),
            "distribution": {str(score): plain(each) for score, each in self.distribution.items()},
        }


def odds(
    rules: Rules = STANDARD,
    *,
    open: Iterable[int] | None = None,
    goal: str = "score",
    strategy: str | ChooseFlip = "optimal",
    dice: ChooseDice | None = None,
    exact: bool = False,
) -> Odds[Any]:
    check_goal(goal)
    check_turn_solved(rules)
    moves = moves_for(rules)
    start = moves.count - 1 if open is None else moves.number[check_open(rules, open)]
    habit = habit_of(rules, strategy, dice)
    if habit and callable(strategy):
        chain = habit_chain(rules, habit, [start])
    else:
        chain = named_chain(one_turn(rules), strategy, goal, exact)
    return follow(moves, chain, [start], exact)


def follow(moves: Moves, chain: Chain, starts: Sequence[int], fractions: bool = False) -> Odds[Any]:
    """Gives the odds of following a chain, from one of some equally likely positions."""
    number: Any = Fraction if fractions else float
    ended = reach(moves, chain, starts, fractions)
    scores, score_index = np.unique(moves.scores, return_inverse=True)
    totals = np.full(len(scores), number(0))
    np.add.at(totals, score_index, ended)
    found = {s: p for s, p in zip(scores.tolist(), totals.tolist(), strict=True) if p}
    return Odds(number(ended[0]), sum(s * p for s, p in found.items()), found)


def bands(turns: Sequence[Odds[Any]], most: int) -> list[tuple[Text | str, list[float]]]:
    """Groups the turns' scores into few enough bands to draw. A shut box always has its own."""
    top = max(max(turn.distribution) for turn in turns)
    width = top // (most + 1) + 1

    def band(score: int) -> tuple[int, Text | str]:
        """Gives the place of a score's band among the others, and its label."""
        if not score or width == 1:
            return score, str(score)
        if top < 1000:
            high = -(-score // width) * width
            return high, f"{high - width + 1}-{high}"
        digits = len(str(score))  # Scores by digits span many powers of ten.
        return digits, tn("{count} digit", "{count} digits", count=digits)

    found: dict[int, tuple[Text | str, list[float]]] = {}
    for column, turn in enumerate(turns):
        for score, chance in turn.distribution.items():
            rank, label = band(score)
            found.setdefault(rank, (label, [0.0] * len(turns)))[1][column] += float(chance)
    return [found[rank] for rank in sorted(found)]
