"""The aims that take no account of rivals."""

from collections.abc import Sequence

import numpy as np

from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import backward
from shutthebox.analysis.solver.chain import turn_ends
from shutthebox.analysis.solver.moves import Array
from shutthebox.analysis.strategies import Habit
from shutthebox.engine.game import Game


class LowScore(Aim):
    """The lowest expected score for this turn."""

    measure = "expected_score"

    def _solve(self) -> None:
        """Does nothing, since later turns make no difference to this one's score."""

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return ()

    def ends(self, *context: int) -> Array:
        return turn_ends(self.moves, "score")


class LoneShut(Aim):
    """The chance of shutting the box in any round.

    With p the chance in one turn, a turn that misses is worth 1 - (1 - p)^(rounds to come).
    """

    measure = "shut_chance"

    def _solve(self) -> None:
        self.to_shut = turn_ends(self.moves, "shut")
        self.miss = 1 - backward(self.moves, self.to_shut).positions[0, self.moves.count - 1, 0]

    def head_to_head(self, players: Sequence[Habit | None]) -> list[float]:
        [shut] = self._scoring(players[0])(np.eye(len(self.scores), 1))[0]
        return [1 - (1 - float(shut)) ** self.rules.rounds]

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return self.rules.rounds - game.round, bool(game.seats[seat].shuts)

    def ends(self, *context: int) -> Array:
        to_come, has_shut = context
        shut = self.to_shut[0]
        if has_shut:  # The aim is met, so every choice ties, and a second shut box decides.
            return np.stack([np.ones_like(shut), shut])
        return self._then_by_score(np.maximum(shut, 1 - self.miss**to_come))
