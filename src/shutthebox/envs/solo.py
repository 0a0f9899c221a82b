"""The lone game, for Gymnasium."""

from dataclasses import replace
from typing import Any, SupportsInt
from warnings import warn

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from shutthebox.engine.actions import Flip
from shutthebox.engine.box import check_open
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.game import Game
from shutthebox.engine.record import check_goal
from shutthebox.engine.rules import Rules
from shutthebox.envs.numbering import Numbering
from shutthebox.envs.rendering import RENDER_MODES, check_render_mode, render

Observation = NDArray[np.int64]


class SoloEnv(gymnasium.Env[Observation, Any]):
    """A Gymnasium environment for one player.

    A masked action ends the episode, with the worst score for each turn still to come.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, goal: str = "score", **rules: Any) -> None:
        check_goal(goal)
        self._goal = goal
        self.game = self._start = Game.new(rules=Rules.from_dict(rules))
        self._numbering = Numbering(self.game.rules)
        self.actions = self._numbering.actions
        self.render_mode = check_render_mode(render_mode)
        self.action_space = spaces.Discrete(len(self.actions))
        highs = [*self._numbering.box_highs, self._numbering.rounds - 1]
        self.observation_space = spaces.MultiDiscrete(np.array(highs) + 1)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins a game. With `options={"open": tiles}`, its first turn has only those open."""
        super().reset(seed=seed)
        options, self.game = dict(options or {}), self._start
        if (tiles := options.pop("open", None)) is not None:
            if not (tiles := check_open(self.game.rules, Flip(0, tiles).tiles)):
                raise IllegalAction("At least one tile must be open")
            self.game = replace(self.game, seats=(self.game.seats[0]._replace(open=tiles),))
        if options:  # A wrapper may have its own.
            warn(f'reset takes only the option "open", and ignores {list(options)}', stacklevel=2)
        return self._observe(masked=False)

    def step(self, action: SupportsInt) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before = self.game
        if move := self._numbering.action(before, 0, int(action), self.np_random):
            self.game = before.play(move)
            scored = self.game.totals[0] - before.totals[0]
        else:
            scored = self._numbering.worst_score * (self._numbering.rounds - before.round + 1)
        reward = -scored if self._goal == "score" else bool(move and self.game.winners)
        observation, info = self._observe(masked=not move)
        return observation, float(reward), self.game.over or not move, False, info

    def action_masks(self) -> NDArray[np.int8]:
        return self._numbering.mask(self.game, 0)

    def render(self) -> Any:
        return render(self.game, self.render_mode)

    def _observe(self, masked: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = np.array([*self._numbering.box(self.game, 0), self.game.round - 1], np.int64)
        return observation, {"action_mask": self.action_masks(), "illegal_action": masked}
