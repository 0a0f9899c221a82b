"""The fewest throws in which a box can be shut, where being stuck costs only the throw."""

import numpy as np

from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import Worth, settle_contests
from shutthebox.analysis.solver.moves import Array
from shutthebox.engine.game import Game


class FewestThrows(Aim):
    """A race. With p the chance that no flip fits box b, and the least over the numbers of dice:

    E(b) = (1 + sum over throws t that fit of chance(t) * least over flips f of E(b - f)) / (1 - p)
    """

    measure = "expected_throws"

    def _solve(self) -> None:
        moves, shape = self.moves, (2, self.moves.count)
        # Like a score, throws count as a loss. A stuck position stays 0, and so adds nothing.
        places, flipped, fits = np.zeros((2, moves.places, 1)), np.zeros(shape), np.zeros(shape)
        for layer in moves.layers:
            settle_contests(moves, layer, places[:1])
            for count, (boxes, kinds, leads_to) in enumerate(layer.throws):
                chances = moves.ways[count, kinds] / 36
                stuck = leads_to == moves.count + boxes
                flipped[count, boxes] = chances @ places[0, leads_to, 0] - 1
                fits[count, boxes] = chances @ ~stuck
            worth = flipped[:, layer.boxes] / np.maximum(fits[:, layer.boxes], 1e-9)
            places[0, layer.boxes, 0] = np.where(fits[:, layer.boxes], worth, -np.inf).max(axis=0)
        by_dice = np.zeros((2, *shape, 1))
        by_dice[0, :, :, 0] = flipped + (1 - fits) * places[0, : moves.count, 0]
        self.throws = Worth(places[:, : 2 * moves.count], by_dice)

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return ()

    def ends(self, *context: int) -> Array:
        return self.throws.positions[:, : self.moves.count]

    def turn(self, context: tuple[int, ...], everyone: bool) -> Worth:
        return self.throws
