"""What a player is playing for, put as the worth of each way of ending the present turn.

Each aim works out, once, what every turn of its game is worth from a full box. From then on, one
backward pass gives the worth of every position in any one turn.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from shutthebox.analysis.measures import Measure
from shutthebox.analysis.solver.backward import Worth, backward, endings
from shutthebox.analysis.solver.chain import habit_chain, reach
from shutthebox.analysis.solver.moves import Array, Moves, moves_for
from shutthebox.analysis.solver.shortlist import shortlist
from shutthebox.analysis.strategies import Habit
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules

_WORTH_A_SHORTLIST = 12  # turns to be solved, for each of its marks
_ROUNDING = 1e-14


class Aim(ABC):
    measure: Measure = "win_chance"
    extra_turns = False  # `ends` has a second column, for a player who has earned one

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.moves = moves_for(rules)
        # The distinct scores, ascending, and each box's index among them.
        self.scores, self.score_index = np.unique(self.moves.scores, return_inverse=True)
        self._solve()

    def __getstate__(self) -> dict[str, object]:
        """Leaves the moves out of a pickle, since they are large and quick to make again."""
        return {name: value for name, value in vars(self).items() if name != "moves"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.moves = moves_for(self.rules)

    @staticmethod
    def effort(rules: Rules, players: int) -> float:
        """Says about how many microseconds solving takes, for each state of the box."""
        return 25

    @abstractmethod
    def _solve(self) -> None:
        """Works out what later turns are worth."""

    @abstractmethod
    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        """Gives all that matters to this seat's turn, apart from its box."""

    @abstractmethod
    def ends(self, *context: int) -> Array:
        """Gives the worth of ending on each box, by [channel, box, column], for `backward`."""

    def turn(self, context: tuple[int, ...], everyone: bool) -> Worth:
        """Values every position of one turn. `everyone` adds the channels for `standings`."""
        ends = self.ends(*context)
        return backward(self.moves, ends if everyone else ends[:2], self.extra_turns)

    def standings(self, game: Game, seat: int, worth: Array) -> list[float]:
        """Gives every seat's chance, from the channels of a position in this seat's turn."""
        own = float(worth[0])
        return [own if other == seat else 1 - own for other in range(self.players)]

    def head_to_head(self, players: Sequence[Habit | None]) -> list[float]:
        """Gives each player's share of the win, in playing order. None is the perfect bot."""
        raise NotImplementedError

    def _shortlist(self, turns: int, marks: Array) -> Callable[[Array], Moves]:
        """Gets ready to solve about so many turns, whose worth falls only at these marks.

        It gives a function from the endings' worths, by [score, column], to the moves to try.
        Those are the shortlist if a lower score is never worse there, and otherwise all.
        """
        if turns < _WORTH_A_SHORTLIST * len(marks):
            return lambda worth: self.moves
        fewer = shortlist(self.moves, marks)
        return lambda worth: fewer if np.diff(worth, axis=0).max() <= _ROUNDING else self.moves

    def _scoring(self, habit: Habit | None) -> Callable[[Array], Array]:
        """Gives a function that says how often a player makes each [score, column].

        It takes what those scores are worth to the coach, which only the perfect bot heeds.
        """
        if habit is None:
            by_score = -self.scores[:, None]
            return lambda worth: endings(
                self.moves, np.stack(np.broadcast_arrays(worth, by_score)), self.score_index
            )
        fresh = [self.moves.count - 1]
        ended = reach(self.moves, habit_chain(self.rules, habit, fresh), fresh)
        chances = np.bincount(self.score_index, ended)[:, None]
        return lambda worth: np.broadcast_to(chances, worth.shape)

    def _then_by_score(self, worth: Array) -> Array:
        """Adds a channel to the worth of each ending, so that ties go to the lower score."""
        return np.stack(np.broadcast_arrays(worth, -self.moves.scores[:, None]))
