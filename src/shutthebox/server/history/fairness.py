"""Are the dice fair?"""

from collections.abc import Sequence
from math import exp, factorial
from typing import Any

from shutthebox.engine.dice import THROWS
from shutthebox.server.history.summary import TOTALS, Past


def fairness(games: Sequence[Past]) -> list[dict[str, Any]]:
    """The throws of two dice beside what fair dice would give, for each kind of dice."""
    ways = [sum(n for dice, n in THROWS[2].items() if sum(dice) == total) for total in TOTALS]
    found = []
    for kind in ("app", "real"):
        counts = (game.summary.throws[kind] for game in games if kind in game.summary.throws)
        if seen := [sum(column) for column in zip(*counts, strict=True)]:
            expected = [sum(seen) * each / 36 for each in ways]
            rows = list(zip(TOTALS, seen, expected, strict=True))
            found.append({"dice": kind, "rows": rows, "words": _judge(seen, expected)})
    return found


def _judge(seen: list[int], expected: list[float]) -> str:
    """Pearson's chi-squared test. With ten degrees of freedom, its tail is a short series."""
    if min(expected) < 5:
        return f"Too few throws to tell: {sum(seen)} so far, and it takes 180."
    half = sum((s - e) ** 2 / e for s, e in zip(seen, expected, strict=True)) / 2
    tail = exp(-half) * sum(half**k / factorial(k) for k in range(5))
    if tail < 0.01:
        return f"Odd. Over {sum(seen):,} throws, fair dice stray this far less than 1% of the time."
    how_often = f"{tail:.0%} of the time"
    return f"They look fair. Over {sum(seen):,} throws, fair dice stray this far {how_often}."
