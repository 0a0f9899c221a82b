"""The chance of winning the long game."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.backward import backward, fixed_point
from shutthebox.analysis.solver.chain import best_choices, habit_steps
from shutthebox.analysis.solver.moves import Array
from shutthebox.analysis.strategies import Habit
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of


class LongGame(Aim):
    """The chance of winning. Shutting and opening are the same game, so one table serves both.

    With b the tiles that the mover has left to flip:

    W(b) = best turn, where being stuck with c is worth 1 - W(the other tiles), or W(c) if an extra
           turn is earned; and flipping the last tile is worth 1
    """

    extra_turns = True

    def _solve(self) -> None:
        def step(guess: Array) -> Array:
            worth = backward(self.moves, self._ends(guess, guess)[None], extra_turns=True)
            return worth.positions[0, : self.moves.count, 0]

        self.chances = fixed_point(step, np.linspace(1, 0, self.moves.count))

    def head_to_head(self, players: Sequence[Habit | None]) -> list[float]:
        steps, boxes = list(map(self._steps, players)), self.moves.count

        def step(guess: Array) -> Array:
            first, second = np.split(guess, 2)
            ends = self._ends(first, second), self._ends(second, first)
            return np.concatenate(list(map(self._follow, steps, ends)))

        first = float(fixed_point(step, np.tile(self.chances, 2))[boxes - 1])
        return [first, 1 - first]

    def _steps(self, habit: Habit | None) -> list[tuple[Array, ...]]:
        """Lists the source, target and chance of every throw that a player can make, by layers.

        A state is twice its position, and one more if an extra turn has been earned.
        """
        moves = self.moves
        if habit:
            earns = partial(mode_of(self.rules).earns_turn, self.rules)
            rows = [
                (2 * source + earned, 2 * target + earns(earned, dice), ways / 36 / among)
                for source, dice, target, ways, among in habit_steps(
                    self.rules, habit, range(moves.count)
                )
                for earned in (False, True)
            ]
            source, target, chance = map(np.array, zip(*rows, strict=True))
        else:
            one_die, leads_to = best_choices(moves, self.ends(), extra_turns=True)
            kind, box, earned = np.indices(leads_to.shape).reshape(3, -1)
            now = moves.earns[kind, earned]
            source, target = 2 * box + earned, 2 * leads_to[kind, box, now] + now
            chance = moves.ways[1 - one_die[box, earned], kind] / 36
        within = (
            (source >= 2 * each.boxes.start) & (source < 2 * each.boxes.stop)
            for each in moves.layers
        )
        return [(source[rows], target[rows], chance[rows]) for rows in within]

    def _follow(self, steps: list[tuple[Array, ...]], ends: Array) -> Array:
        """Gives what each box is worth as a turn begins, to a player who takes these steps."""
        worth = np.concatenate([ends, ends]).ravel()
        for layer, (source, target, chance) in zip(self.moves.layers, steps, strict=True):
            low, high = 2 * layer.boxes.start, 2 * layer.boxes.stop
            worth[low:high] = np.bincount(source - low, chance * worth[target])
        return worth[: 2 * self.moves.count : 2]

    def _ends(self, chances: Array, rivals: Array) -> Array:
        """Gives the worth of being stuck, as [box, whether an extra turn has been earned]."""
        # The rival gets the other tiles, and those boxes are listed in the reverse order.
        ends = np.stack([1 - rivals[::-1], chances], axis=1)
        ends[-1, 0] = chances[-1]  # A rival with nothing to flip can only hand the box back.
        ends[0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return ()

    def ends(self, *context: int) -> Array:
        return self._then_by_score(self._ends(self.chances, self.chances))
