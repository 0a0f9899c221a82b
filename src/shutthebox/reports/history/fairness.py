"""Are the dice fair?"""

from collections.abc import Sequence
from math import exp, factorial
from typing import TypedDict

from shutthebox.engine.dice import WAYS
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import TOTALS
from shutthebox.text.message import Text, number, t
from shutthebox.text.values import percent

ENOUGH = 180  # throws. The test needs the rarest total to be expected at least five times.


class Fairness(TypedDict):
    dice_kind: str
    rows: list[tuple[int, int, float]]  # each total of two dice, its throws, and those expected
    words: Text


def fairness(games: Sequence[Game]) -> list[Fairness]:
    """Sets the throws of two dice beside what fair dice would give, for each kind of dice.

    A kind is left out until it has been thrown often enough to tell.
    """
    found: list[Fairness] = []
    throws = [game.entry.throws for game in games]
    throws += [each.entry.throws for game in games for each in game.play_offs]
    for index, kind in enumerate(("app", "real")):
        counts = (each[index] for each in throws if each[index])
        seen = [sum(column) for column in zip(*counts, strict=True)]
        if sum(seen) >= ENOUGH:
            expected = [sum(seen) * each / 36 for each in WAYS.values()]
            rows = list(zip(TOTALS, seen, expected, strict=True))
            found.append({"dice_kind": kind, "rows": rows, "words": _judge(seen, expected)})
    return found


def _judge(seen: list[int], expected: list[float]) -> Text:
    """Says whether dice look fair, by Pearson's chi-squared test.

    With ten degrees of freedom, the chance of a larger statistic is a series of five terms.
    """
    throws = number(sum(seen))
    half = sum((s - e) ** 2 / e for s, e in zip(seen, expected, strict=True)) / 2
    tail = exp(-half) * sum(half**k / factorial(k) for k in range(5))
    if tail < 0.01:
        odd = t("Odd. Over {throws} rolls, fair dice stray this far less than {share} of the time.")
        return odd.given(throws=throws, share=percent(0.01))
    fair = t("They look fair. Over {throws} rolls, fair dice stray this far {share} of the time.")
    return fair.given(throws=throws, share=percent(round(tail, 2)))
