import subprocess
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from shutthebox import envs, odds

SOLO = "shutthebox.envs:ShutTheBox-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"tiles": 12, "scoring": "digits", "rounds": 3, "goal": "shut"},
        {"start": "evens", "operations": "add-subtract", "order": "own-pace", "rounds": 2},
    ],
)
def test_gymnasium_accepts_it(rules):
    check_env(gymnasium.make(SOLO, **rules).unwrapped)


# PettingZoo warns of the dict that it asks for, unless the environment is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"players": 4, "order": "together"},
        {"players": 3, "mode": "elimination"},
        {"mode": "long"},
        {"mode": "tournament", "limit": 30, "start": "odds"},
        {"mode": "best-of", "rounds": 3},
        {"players": 3, "mode": "race", "operations": "add-subtract-multiply"},
        {"order": "own-pace", "rounds": 2},
    ],
    ids=str,
)
def test_pettingzoo_accepts_it(rules):
    api_test(envs.env(**rules), num_cycles=300)
    seed_test(lambda: envs.env(**rules))


def test_random_play_earns_what_the_exact_odds_say():
    env, rewards = gymnasium.make(SOLO), 0
    env.action_space.seed(1)
    for episode in range(1500):
        (_, info), done = env.reset(seed=episode), False
        while not done:
            _, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
            rewards += reward
    assert -rewards / 1500 == pytest.approx(odds(strategy="random").expected_score, abs=0.8)


def test_a_masked_action_ends_the_game_badly_and_raises_nothing():
    solo = gymnasium.make(SOLO, render_mode="ansi")
    solo.reset(seed=0)
    _, reward, done, _, info = solo.step(0)
    assert (reward, done, info["illegal_action"]) == (-45, True, True)
    assert solo.render() == "You [1 2 3 4 5 6 7 8 9] total 0"
    rivals = envs.env(first="listed")
    rivals.reset(seed=0)
    rivals.step(0)
    assert rivals.rewards == {"player_0": -1, "player_1": 0}
    assert all(rivals.terminations.values())


@pytest.mark.parametrize("cut", [["player_0", "player_1", "player_2"], ["player_0"], ["player_1"]])
def test_a_truncation_ends_the_episode_for_everyone(cut):
    env, last = envs.env(players=3, first="listed", shut="scores-zero"), {}
    env.reset(seed=3)
    env.truncations.update(dict.fromkeys(cut, True))
    for agent in env.agent_iter(100):
        observation, *last[agent], _ = env.last()
        env.step(None if env.truncations[agent] else observation["action_mask"].argmax())
    assert env.agents == []
    assert last == {agent: [0, False, True] for agent in env.possible_agents}


def test_the_winners_share_a_reward_of_one():
    env, rewards = envs.env(players=3), {}
    env.reset(seed=3)
    for agent in env.agent_iter():
        observation, rewards[agent], done, _, _ = env.last()
        env.step(None if done else observation["action_mask"].argmax())
    assert sum(rewards.values()) == 1
    assert {agent for agent in rewards if rewards[agent]} == {
        f"player_{seat}" for seat in env.game.winners
    }


def test_the_example_learns_something():
    command = [sys.executable, "examples/q_learning.py", "2000"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    best, *learnt = (float(line.split()[-1]) for line in lines)
    assert len(learnt) == 10
    assert best < learnt[-1] < min(learnt[0], odds(strategy="random").expected_score - 3)


def test_the_lone_game_starts_from_given_tiles_and_says_what_it_ignores():
    env = gymnasium.make("shutthebox.envs:ShutTheBox-v0").unwrapped
    observation, info = env.reset(options={"open": [9, 2]})
    assert (list(observation[:9]), list(info["action_mask"][:2])) == (
        [0, 1, 0, 0, 0, 0, 0, 0, 1],
        [0, 1],
    )
    with pytest.warns(UserWarning, match="tiles"):
        assert env.reset(options={"tiles": [1]})[0][:9].all()
    for tiles in ([], [10], "12"):
        with pytest.raises(ValueError, match=r"[Tt]ile"):
            env.reset(options={"open": tiles})


@pytest.mark.parametrize(
    ("rules", "tallies"),
    [
        ({}, 0),
        ({"operations": "add-subtract", "mode": "tournament"}, 0),
        ({"mode": "best-of", "rounds": 3}, 1),
        ({"order": "own-pace", "rounds": 2}, 1),
    ],
    ids=str,
)
def test_points_and_turns_played_are_observed_only_where_the_game_needs_them(rules, tallies):
    env = envs.env(first="listed", **rules)
    env.reset(seed=1)
    assert len(env.last()[0]["observation"]) == 2 * (9 + 2 + 4) + 2 + 2 * tallies
    for _ in env.agent_iter():
        seen, _, done, _, _ = env.last()
        if done:
            break
        env.step(seen["action_mask"].argmax())
    assert not tallies or seen["observation"][-2:].sum() >= 2


@pytest.mark.parametrize("rules", [{"tiles": 6}, {"tiles": 12}, {"scoring": "digits", "rounds": 9}])
def test_both_draw_frames_of_one_size_that_follow_the_game(rules):
    solo = gymnasium.make(SOLO, render_mode="rgb_array", **rules)
    (_, info), done = solo.reset(seed=2), False
    frames = [solo.render()]
    while not done:
        *_, done, _, info = solo.step(info["action_mask"].argmax())
        frames.append(solo.render())
    [(height, width, colours)] = {frame.shape for frame in frames}
    assert (colours, frames[0].dtype) == (3, "uint8")
    assert len({frame.tobytes() for frame in frames[:3]}) == 3  # fresh, thrown, and flipped
    rivals = envs.env(players=3, render_mode="rgb_array", **rules)
    rivals.reset(seed=2)
    assert rivals.render().shape == (3 * height, width, 3)
