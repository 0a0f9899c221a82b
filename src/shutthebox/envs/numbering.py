"""The engine's actions and boxes as numbers, for both environments."""

import numpy as np
from numpy.typing import NDArray

from shutthebox.engine import box
from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import FACES, THROWS
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules


class Numbering:
    """The numbers of one set of rules' actions.

    Action 0 throws one die, action 1 throws two, and the rest are the flips.
    """

    def __init__(self, rules: Rules) -> None:
        self.tiles, fresh = box.full_box(rules), box.fresh_box(rules)
        self.worst_score = box.score(rules, fresh)
        self.rounds = mode_of(rules).rounds(rules) or 1  # 1 if the number is not known in advance
        throws = (dice for each in THROWS.values() for dice in each)
        flips = {flip for dice in throws for flip in box.flips(rules, fresh, dice)}
        self.actions: tuple[int | Tiles, ...] = (*THROWS, *sorted(flips))
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self.box_highs = [1] * len(self.tiles) + [FACES[-1]] * 2

    def _legal(self, game: Game, seat: int) -> list[int]:
        offered: tuple[int | Tiles, ...] = game.throws(seat) + game.flips(seat)
        return [self._numbers[each] for each in offered]

    def mask(self, game: Game, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), np.int8)
        mask[self._legal(game, seat)] = 1
        return mask

    def action(self, game: Game, seat: int, number: int, rng: np.random.Generator) -> Action | None:
        """Gives the action with this number, throwing any dice, or None if it is masked."""
        if number not in self._legal(game, seat):
            return None
        meant = self.actions[number]
        if isinstance(meant, tuple):
            return Flip(seat, meant)
        return Roll(seat, tuple(FACES[rng.integers(len(FACES))] for _ in range(meant)))

    def box(self, game: Game, seat: int) -> list[int]:
        """Gives a seat's box as numbers: for each tile a 1 if it is left to flip, then two dice.

        The dice are those that await a flip, highest first, with 0 for each that is missing.
        """
        to_flip, state = game.to_flip(seat), game.seats[seat]
        dice = sorted(state.dice, reverse=True) if state.must_flip else []
        return [*(int(tile in to_flip) for tile in self.tiles), *[*dice, 0, 0][:2]]
