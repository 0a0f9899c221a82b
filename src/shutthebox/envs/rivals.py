"""Games of several players, for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules
from shutthebox.envs.numbering import Numbering
from shutthebox.envs.rendering import RENDER_MODES, Frame, check_render_mode, render

Observation = dict[str, NDArray[Any]]
Env = AECEnv[str, Any, Any]


def env(players: int = 2, render_mode: str | None = None, **rules: Any) -> Env:
    """Makes a PettingZoo environment, in which each agent is rewarded with its share of the win.

    A masked action ends the game, with a reward of -1 for the agent that took it.
    """
    return OrderEnforcingWrapper(RivalsEnv(players, render_mode, Rules.from_dict(rules)))


class RivalsEnv(Env):
    metadata = {  # noqa: RUF012
        "name": "shutthebox_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, players: int, render_mode: str | None, rules: Rules) -> None:
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.game = self._start = Game.new(self.possible_agents, rules)
        self._numbering = numbering = Numbering(rules)
        self._rng, _ = np_random()
        self.actions = numbering.actions
        self.render_mode = check_render_mode(render_mode)
        most = numbering.worst_score * numbering.rounds + rules.limit
        mode = mode_of(rules)
        # The further fields of each seat that an agent observes in this mode.
        self._tallies = ["points"] if mode.for_points else ["turns"] if mode.own_pace else []
        highs = np.array(
            [*numbering.box_highs, most, 1, 1, players] * players
            + [numbering.rounds, 1]
            + [numbering.rounds] * players * len(self._tallies)
        )
        self.action_spaces = {a: spaces.Discrete(len(self.actions)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highs, dtype=np.int64),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng, _ = np_random(seed)
        self.game = self._start
        while self.game.contenders:  # The roll-off holds no choice.
            self._play(self.actions.index(2))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.next_seat]

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.truncations[agent]:  # The game cannot go on without a seat.
            self.truncations.update(dict.fromkeys(self.agents, True))
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        legal = action is not None and self._play(int(action))
        if not legal:
            self.rewards[agent] = -1.0
            self.infos[agent] = {"illegal_action": True}
        for seat in self.game.winners:
            self.rewards[self.possible_agents[seat]] = 1 / len(self.game.winners)
        self._accumulate_rewards()
        if self.game.over or not legal:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self.game.next_seat]
        if self.render_mode == "human":
            self.render()

    def _play(self, number: int) -> bool:
        if move := self._numbering.action(self.game, self.game.next_seat, number, self._rng):
            self.game = self.game.play(move)
        return move is not None

    def observe(self, agent: str) -> Observation:
        game, own = self.game, self.possible_agents.index(agent)
        numbers = []
        seats = (*range(own, len(game.seats)), *range(own))
        for seat in seats:
            state = game.seats[seat]
            numbers += self._numbering.box(game, seat)
            numbers += state.total, state.score is not None, state.out, game.order.index(seat)
        numbers += max(0, self._numbering.rounds - game.round), game.extra_turn
        numbers += (getattr(game.seats[seat], name) for seat in seats for name in self._tallies)
        mask = self._numbering.mask(game, own)
        mask *= agent == self.agent_selection
        return {"observation": np.array(numbers, np.int64), "action_mask": mask}

    def render(self) -> str | Frame | None:
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """Does nothing, since there is nothing to release."""
