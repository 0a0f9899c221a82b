"""What every position in one player's present turn is worth."""

from collections.abc import Iterable
from functools import cached_property, cmp_to_key, lru_cache
from typing import TypeVar

import numpy as np

from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import Worth, beats
from shutthebox.analysis.solver.moves import Array
from shutthebox.engine.box import Tiles, without
from shutthebox.engine.game import Game

T = TypeVar("T")


class Turn:
    """One seat's turn in a game, solved for an aim.

    A worth is a position's channels. The first is the player's own aim, where higher is better.
    """

    def __init__(self, aim: Aim, game: Game, seat: int, everyone: bool = False) -> None:
        """Solves a seat's turn. With `everyone`, it does so for the rivals' chances too."""
        self.aim, self.game, self.seat, self.to_flip = aim, game, seat, game.to_flip(seat)
        self._number = aim.moves.number
        self.solved = _solve(aim, aim.context(game, seat), everyone)
        positions, by_dice = self.solved
        self._positions = positions[:, :, int(game.extra_turn)]
        self._by_dice = by_dice[:, :, self._number[self.to_flip], int(game.extra_turn)]
        if not self.to_flip:  # An opener with nothing to open can only hand back the full box.
            handed_back = 1 - positions[0, aim.moves.count - 1, 0]
            self._by_dice = np.array([[handed_back] * 2, [0, 0]])

    def worth(self) -> Array:
        """Gives the worth of the position as it stands, with best play from here."""
        if self.game.seats[self.seat].must_flip:
            return self.flips()[0][1]
        return self.dice()[0][1]

    def fresh(self) -> Array:
        """Gives the worth of a full box, in this turn."""
        return self._positions[:, len(self._number) - 1]

    def flips(self) -> list[tuple[Tiles, Array]]:
        """Lists the flips that may be made now, best first."""
        return self._ranked_flips

    @cached_property
    def _ranked_flips(self) -> list[tuple[Tiles, Array]]:
        """A throw can have dozens of flips, and the reason for each needs the ranking of all."""
        return _ranked(
            (tiles, self._positions[:, self._number[without(self.to_flip, tiles)]])
            for tiles in self.game.flips(self.seat)
        )

    def dice(self) -> list[tuple[int, Array]]:
        """Lists the numbers of dice that may be thrown now, best first."""
        counts = reversed(self.game.throws(self.seat))
        return _ranked((count, self._by_dice[:, count - 1]) for count in counts)


def _ranked(options: Iterable[tuple[T, Array]]) -> list[tuple[T, Array]]:
    def compare(one: tuple[T, Array], other: tuple[T, Array]) -> int:
        return -1 if beats(one[1], other[1]) else 0  # sorting asks only "is it less?"

    return sorted(options, key=cmp_to_key(compare))


@lru_cache(maxsize=128)
def _solve(aim: Aim, context: tuple[int, ...], everyone: bool) -> Worth:
    return aim.turn(context, everyone)
