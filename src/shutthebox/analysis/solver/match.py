"""The chance of winning a match."""

from collections.abc import Callable, Sequence

import numpy as np

from shutthebox.analysis.solver import progress
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import from_full_box
from shutthebox.analysis.solver.moves import Array
from shutthebox.analysis.strategies import Habit
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules

Chances = dict[int, tuple[int, Array]]  # for each turn: the lowest d, and W from there up


class Match(Aim):
    """Several rounds between two players. With d the mover's total less the rival's, before turn t:

    W(t, d) = best turn, where scoring s is worth 1 - W(t + 1, -(d + s))
    """

    @staticmethod
    def effort(rules: Rules, players: int) -> float:
        return 4 * rules.rounds**2

    def _solve(self) -> None:
        fewer = self._shortlist(len(self.scores) * self.rules.rounds**2, self.scores[1:])

        def best(_turn: int, _gaps: Array, ends: Array) -> Array:
            return from_full_box(fewer(ends), ends, self.score_index)

        self.chances = self._chances(best, down_to=1)

    def head_to_head(self, players: Sequence[Habit | None]) -> list[float]:
        scorings = list(map(self._scoring, players))

        def played(turn: int, gaps: Array, ends: Array) -> Array:
            scored = scorings[turn % 2](self._ends(self.chances, turn, gaps))
            return np.asarray((ends * scored).sum(axis=0))

        [first] = self._chances(played, down_to=0)[0][1].tolist()
        return [first, 1 - first]

    def _chances(self, worth: Callable[[int, Array, Array], Array], down_to: int) -> Chances:
        """Works back from the last turn. `worth` values a turn at each gap, from its endings."""
        turns, most = 2 * self.rules.rounds, int(self.scores[-1])
        chances = {turns: (-1, np.array([1, 0.5, 0]))}
        steps = range(turns - 1, down_to - 1, -1)
        for turn in progress.reported(steps, lambda turn: 1 + min(turn, turns - turn)):
            # Only the gaps that can arise, and of those only the ones that can still be closed.
            mine, theirs = turn // 2, (turn + 1) // 2
            low = -min(most * theirs, most * (self.rules.rounds - mine) + 1)
            high = min(most * mine, most * (self.rules.rounds - theirs) + 1)
            gaps = np.arange(low, high + 1)
            chances[turn] = low, worth(turn, gaps, self._ends(chances, turn, gaps))
        return chances

    def _ends(self, chances: Chances, turn: int, gaps: Array) -> Array:
        low, later = chances[turn + 1]
        ends: Array = 1 - later.take(-(gaps + self.scores[:, None]) - low, mode="clip")
        if self.rules.shut == "wins":
            ends[0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        turn = 2 * (game.round - 1) + game.order.index(seat)
        return turn, game.seats[seat].total - game.seats[1 - seat].total

    def ends(self, *context: int) -> Array:
        turn, gap = context
        return self._then_by_score(
            self._ends(self.chances, turn, np.array([gap]))[self.score_index]
        )
