"""What a simulation gives: each player's figures, as estimates, as plain columns, or as a table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shutthebox.engine.notebook import table_html
from shutthebox.text.message import number
from shutthebox.text.values import percent

HEADS = ("Estimate", "95% interval", "Exact")


class Estimate(NamedTuple):
    """A figure from many games, with its 95% interval, and the true one where that is known."""

    value: float
    low: float | None
    high: float | None
    exact: float | None


class Performance(dict[str, Any]):
    """How one player did. As a dict it is a row of plain columns, which a DataFrame can take.

    Its attributes gather the same figures into estimates. `shut_rate` and `mean_score` are for each
    finished turn.
    """

    def __init__(self, bot: str, **estimates: Estimate | None) -> None:
        super().__init__(bot=bot)
        for name, estimate in estimates.items():
            self.update(zip(_columns(name), estimate or [None] * 4, strict=True))

    def _estimate(self, name: str) -> Estimate:
        return Estimate(*(self[column] for column in _columns(name)))

    @property
    def bot(self) -> str:
        return str(self["bot"])

    @property
    def win_rate(self) -> Estimate:
        return self._estimate("win_rate")

    @property
    def shut_rate(self) -> Estimate:
        return self._estimate("shut_rate")

    @property
    def mean_score(self) -> Estimate | None:
        """The score of a turn, or None if no turn was scored, as in a race."""
        return None if self["mean_score"] is None else self._estimate("mean_score")

    def in_words(self) -> list[list[str]]:
        """Gives a row for each figure: its name, and then a cell for each of `HEADS`."""
        rates = {"Games won": self.win_rate, "Turns shut": self.shut_rate}
        rows = [
            [name, *_cells(each, lambda rate: percent(rate, 2))] for name, each in rates.items()
        ]
        if self.mean_score:
            rows.append(["Score a turn", *_cells(self.mean_score, lambda score: number(score, 3))])
        return rows


def _cells(estimate: Estimate, written: Callable[[float], object]) -> list[str]:
    value, low, high, exact = ("-" if each is None else str(written(each)) for each in estimate)
    return [value, "-" if estimate.low is None else f"{low} to {high}", exact]


def _columns(name: str) -> list[str]:
    return [name, f"{name}_low", f"{name}_high", f"{name}_exact"]


class Simulation(list[Performance]):
    """Each seat's performance. In a notebook, it shows as a table for each."""

    def _repr_html_(self) -> str:
        return "".join(
            table_html(f"Player {seat}: {each.bot}", ["", *HEADS], each.in_words())
            for seat, each in enumerate(self, 1)
        )
