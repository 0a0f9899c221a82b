"""Tabular Q-learning, marked against perfect play: python examples/q_learning.py [EPISODES]"""

import random
import sys
from collections import Counter, defaultdict
from typing import Any

import gymnasium

import shutthebox

Tiles = tuple[int, ...]
State = tuple[Tiles, int]  # the open tiles, and the throw to answer or else 0
Move = Tiles | int  # a flip, or a number of dice

env = gymnasium.make("shutthebox.envs:ShutTheBox-v0")
moves: tuple[Move, ...] = env.get_wrapper_attr("actions")
worth: defaultdict[tuple[State, Move], float] = defaultdict(float)
visits: Counter[tuple[State, Move]] = Counter()


def read(observation: Any, info: dict[str, Any]) -> tuple[State, list[Move]]:
    *box, high, low, _round = observation.tolist()
    tiles = tuple(tile for tile, is_open in enumerate(box, 1) if is_open)
    return (tiles, high + low), [moves[number] for number in info["action_mask"].nonzero()[0]]


def best(state: State, legal: Any) -> Any:
    return max(legal, key=lambda move: worth[state, move])


def learnt_score() -> float:
    """Gives the exact expected score of always making the move that looks best so far."""
    return shutthebox.odds(
        strategy=lambda tiles, throw, flips: best((tiles, sum(throw)), flips),
        dice=lambda tiles: best((tiles, 0), [1, 2]),
    ).expected_score


episodes = int(sys.argv[1]) if sys.argv[1:] else 20_000
print(f"The best possible expected score: {shutthebox.odds().expected_score:.3f}", flush=True)
random.seed(0)
for episode in range(1, episodes + 1):
    (state, legal), done = read(*env.reset(seed=0 if episode == 1 else None)), False
    while not done:
        move = random.choice(legal) if random.random() < 0.2 else best(state, legal)
        observation, reward, done, _, info = env.step(moves.index(move))
        after, legal = read(observation, info)
        target = float(reward) + (0 if done else worth[after, best(after, legal)])
        visits[state, move] += 1
        worth[state, move] += (target - worth[state, move]) / visits[state, move] ** 0.7
        state = after
    if episode % max(1, episodes // 10) == 0 or episode == episodes:
        print(f"After {episode:>7,} episodes: {learnt_score():.3f}", flush=True)
