"""The chance of winning at elimination."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from shutthebox.analysis.solver import progress
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import from_full_box
from shutthebox.analysis.solver.moves import Array
from shutthebox.analysis.strategies import Habit
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules

_SETTLED, _LEAST_DOUBT = 1e-13, 1e-3


class Elimination(Aim):
    """Elimination between two players. With totals a for the mover and b for the rival:

    W(a, b) = best turn, where scoring s is worth 1 - W(b, a + s), or 0 if a + s reaches the limit

    Totals only rise, so each sum a + b needs only higher sums. But if a shut box scores 0, W(a, b)
    needs W(b, a), and falls with it along a line whose slope is the turn's chance to shut. Two such
    lines cross at the answer. A line bends only where a choice changes, so one or two passes more,
    each of which measures the slopes afresh, put that right.
    """

    @staticmethod
    def effort(rules: Rules, players: int) -> float:
        return rules.limit**2 / (20 if rules.shut == "wins" else 6)

    def _solve(self) -> None:
        limit = self.rules.limit
        # All scores from the limit up are equally bad.
        fewer = self._shortlist(limit**2, self.scores[1 : self.scores.searchsorted(limit) + 1])

        def best(mine: Array, theirs: Array) -> Array:
            ends = self._ends(self.chances, mine, theirs)
            return from_full_box(fewer(ends), ends, self.score_index)

        self.chances, slopes = self._blank(), np.zeros((limit + 1, limit + 1))
        for mine, theirs in self._diagonals():
            if self.rules.shut == "wins":
                self.chances[mine, theirs] = best(mine, theirs)
            else:
                # A step up in both totals is solved already, and is much the same position.
                near = np.minimum(mine + 1, limit - 1), np.minimum(theirs + 1, limit - 1)
                self.chances[mine, theirs] = self.chances[near]
                slopes[mine, theirs] = self._settle(best, mine, theirs, slopes[near])

    def _blank(self) -> Array:
        chances = np.full((self.rules.limit, self.rules.limit + 1), 0.5)
        chances[:, -1] = 1
        return chances

    def _diagonals(self) -> Iterator[tuple[Array, Array]]:
        """Gives the mover's and the rival's totals that have each sum, the highest sum first."""
        limit = self.rules.limit
        diagonals = [
            np.arange(max(0, both - limit + 1), min(both, limit - 1) + 1)
            for both in range(2 * limit - 2, -1, -1)
        ]
        return ((mine, mine[::-1]) for mine in progress.reported(diagonals, len))

    def _settle(
        self, best: Callable[[Array, Array], Array], mine: Array, theirs: Array, slopes: Array
    ) -> Array:
        """Solves one diagonal from guesses at it and at its slopes, and gives the true slopes."""
        shut, worth = 1 - self.chances[theirs, mine], best(mine, theirs)
        doubt = np.ones_like(slopes)  # of each slope: all of it at first, and then its last change
        for _ in range(100):
            self.chances[mine, theirs] = _crossing(worth - slopes * shut, slopes)
            moved = 1 - self.chances[theirs, mine] - shut
            if not (again := np.flatnonzero(abs(moved) * doubt > _SETTLED)).size:
                return slopes
            now = best(mine[again], theirs[again])
            measured = ((now - worth[again]) / moved[again]).clip(0, 0.99)
            doubt[again], slopes[again] = abs(measured - slopes[again]) + _LEAST_DOUBT, measured
            shut[again], worth[again] = shut[again] + moved[again], now
        raise ArithmeticError("The solver did not converge")

    def head_to_head(self, players: Sequence[Habit | None]) -> list[float]:
        """Keeps a W for each player. With their choices fixed, its lines are straight."""
        scorings, tables = list(map(self._scoring, players)), [self._blank(), self._blank()]
        for mine, theirs in self._diagonals():
            coached, lines = self._ends(self.chances, mine, theirs), []
            for scoring, rivals in zip(scorings, tables[::-1], strict=True):
                scored, ends = scoring(coached), self._ends(rivals, mine, theirs)
                loops = self.rules.shut != "wins"
                lines.append(((scored * ends)[loops:].sum(axis=0), scored[0] * loops))
            solved = _crossing(*map(np.concatenate, zip(*lines, strict=True)))
            tables[0][mine, theirs], tables[1][mine, theirs] = np.split(solved, 2)
        return [first := float(tables[0][0, 0]), 1 - first]

    def _ends(self, rivals: Array, mine: Array, theirs: Array) -> Array:
        after = np.minimum(mine + self.scores[:, None], self.rules.limit)
        ends: Array = 1 - rivals[theirs, after]
        if self.rules.shut == "wins":
            ends[0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return game.seats[seat].total, game.seats[1 - seat].total

    def ends(self, *context: int) -> Array:
        mine, theirs = np.array(context)[:, None]
        return self._then_by_score(self._ends(self.chances, mine, theirs)[self.score_index])


def _crossing(rest: Array, slopes: Array) -> Array:
    """Finds the x with x = rest + slopes * (1 - x reversed)."""
    top = rest + slopes
    return np.asarray((top - slopes * top[::-1]) / (1 - slopes * slopes[::-1]))
