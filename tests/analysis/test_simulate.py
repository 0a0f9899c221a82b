import pytest

from shutthebox.analysis.simulate import simulate
from shutthebox.engine.rules import Rules


def assert_near(estimate):
    """Within two 95% intervals' reach: about four standard errors."""
    assert abs(estimate.value - estimate.exact) < estimate.high - estimate.low


@pytest.mark.parametrize("bot", ["optimal", "highest", "random"])
@pytest.mark.parametrize(
    "rules", [{}, {"rounds": 3}, {"rounds": 3, "shut": "scores-zero", "moves": "single"}], ids=str
)
def test_lone_turns_land_on_the_exact_odds(bot, rules):
    [result] = simulate(Rules(**rules), [bot], 300_000, seed=1)
    assert result.win_rate.high - result.win_rate.low < 0.004
    for estimate in (result.win_rate, result.shut_rate, result.mean_score):
        assert_near(estimate)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (4, {}),
        (3, {"scoring": "digits"}),
        (2, {"rounds": 3}),
        (2, {"mode": "elimination", "limit": 12, "shut": "scores-zero"}),
        (2, {"mode": "long"}),
    ],
    ids=str,
)
def test_games_through_the_engine_land_on_the_solved_chances(players, rules):
    for result in simulate(Rules(tiles=6, first="listed", **rules), ["optimal"] * players, 1500, 1):
        assert_near(result.win_rate)


def test_turns_through_the_engine_land_on_each_habits_odds():
    for result in simulate(Rules(shut="scores-zero"), ["highest", "random"], 2000, seed=1):
        assert_near(result.shut_rate)
        assert_near(result.mean_score)


def test_a_seed_repeats_a_run():
    runs = [
        simulate(Rules(), bots, 50, seed)
        for bots in (["random"], ["random"] * 2)
        for seed in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]
    assert runs[3] == runs[4] != runs[5]
