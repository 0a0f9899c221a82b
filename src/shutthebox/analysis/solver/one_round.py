"""The share of the win in a game of one round."""

from collections.abc import Callable, Sequence
from math import comb

import numpy as np

from shutthebox.analysis.solver import progress
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import TIE, endings
from shutthebox.analysis.solver.moves import Array
from shutthebox.analysis.strategies import Habit
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules

Shares = dict[int, Array]
_CELLS = 1 << 16  # scores x columns held at once: by digits, every box has a score of its own


class OneRound(Aim):
    """A game of one turn each. Earlier turns matter only as the best score, and how many hold it.

    shares[k][:, best, tied - 1] is, as the kth player (from 0) begins: the share of each present
    leader, then the shares of players k and later. After the last player a leader has 1 / tied.
    """

    @staticmethod
    def effort(rules: Rules, players: int) -> float:
        return 5 * players**2

    def _solve(self) -> None:
        # One channel is far quicker than two, so the tie-break is folded in, too small to matter.
        nudge = TIE * self.scores[:, None] / self.scores[-1]
        fewer = self._shortlist(len(self.scores) * comb(self.players, 2), self.scores[1:])

        def scoring(_turn: int, _best: Array, _tied: Array, own: Array) -> Array:
            return endings(fewer(own), (own - nudge)[None], self.score_index)

        self.shares = self._shares(scoring, down_to=1)

    def head_to_head(self, players: Sequence[Habit | None]) -> list[float]:
        scorings = list(map(self._scoring, players))

        def scoring(turn: int, best: Array, tied: Array, _own: Array) -> Array:
            return scorings[turn](self._ends(self.shares, turn, best, tied)[0])

        return list(map(float, self._shares(scoring, down_to=0)[0][1:, 0, 0]))

    def _shares(self, scoring: Callable[[int, Array, Array, Array], Array], down_to: int) -> Shares:
        """Works back from the last turn. `scoring` gives the chance of each [score, column]."""
        last, scores = self.players, len(self.scores)
        shares = {last: np.broadcast_to(1 / np.arange(1, last + 1), (1, scores, last))}
        for turn in progress.reported(range(last - 1, down_to - 1, -1), lambda turn: turn or 0.1):
            columns = np.mgrid[:scores, 1 : turn + 1].reshape(2, -1) if turn else [[scores], [0]]
            parts = []
            for best, tied in np.array_split(columns, 1 + scores**2 * turn // _CELLS, axis=1):
                ends = self._ends(shares, turn, best, tied)
                parts.append((ends * scoring(turn, best, tied, ends[0])).sum(axis=1))
            worth = np.concatenate(parts, axis=1)
            shares[turn] = worth[[2, 0, *range(3, len(worth))]].reshape(
                len(worth) - 1, -1, turn or 1
            )
        return shares

    def _ends(self, shares: Shares, turn: int, best: Array, tied: Array) -> Array:
        """Gives the worth of each ending, by [channel, score, column].

        The channels are the player's share, the tie-break, a leader's share, and later players'.
        """
        mine = np.arange(len(self.scores))[:, None]
        now_tied = np.where(mine < best, 1, tied + (mine == best))
        leader, *later = shares[turn + 1][:, np.minimum(mine, best), now_tied - 1]
        by_score = np.broadcast_to(-self.scores[:, None], leader.shape)
        ends = np.stack([leader * (mine <= best), by_score, leader * (mine >= best), *later])
        if self.rules.shut == "wins":
            ends[:, 0] = 0
            ends[0, 0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        done = [each.score for each in game.seats if each.score is not None]
        if not done:
            return 0, len(self.scores), 0
        return len(done), int(self.scores.searchsorted(min(done))), done.count(min(done))

    def ends(self, *context: int) -> Array:
        turn, best, tied = context
        return self._ends(self.shares, turn, np.array([best]), np.array([tied]))[
            :, self.score_index
        ]

    def standings(self, game: Game, seat: int, worth: Array) -> list[float]:
        own, _, leader, *later = worth.tolist()
        done = [game.seats[other].score or 0 for other in game.order[: game.order.index(seat)]]
        shares = [*(leader * (score == min(done)) for score in done), own, *later]
        return [shares[game.order.index(other)] for other in range(self.players)]


class PresentRound(OneRound):
    """One round of several, played as if it were the whole game."""

    measure = "round_chance"
