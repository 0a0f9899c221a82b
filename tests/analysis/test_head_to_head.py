"""Strategies against each other, beside an evaluation that knows only the engine and the bots."""

import numpy as np
import pytest

from shutthebox import (
    Flip,
    IllegalAction,
    Roll,
    Rules,
    Unsolved,
    advise,
    losses,
    odds,
    policy,
    simulate,
    win_chances,
)
from shutthebox.analysis.strategies import HABITS
from shutthebox.engine.dice import THROWS
from shutthebox.engine.presets import PRESETS, preset
from tests.analysis.test_aims import essence
from tests.games import played

ODD = {"tiles": 7, "start": "odds", "moves": "single"}


def fussy(tiles, throw, flips):
    """It minds which faces show, which no bot does."""
    return flips[-(throw[0] % 2)]


def successors(game, strategy):
    seat = game.to_move[0]
    flips, counts, tiles = game.flips(seat), game.throws(seat), game.to_flip(seat)
    if strategy == "optimal":
        best = advise(game, goal="shut" if len(game.seats) == 1 else None).choices[0]
        flips, counts = [best.flip] * bool(flips), [best.dice]
    elif flips:
        dice = game.seats[seat].dice
        own = [strategy(tiles, dice, flips)] if callable(strategy) else None
        flips = own or HABITS[strategy].flips(tiles, dice, flips)
    else:
        counts = HABITS.get(strategy, HABITS["highest"]).counts(counts, tiles)
    if flips:
        return [(1 / len(flips), game.play(Flip(seat, flip))) for flip in flips]
    throws = [pair for count in counts for pair in THROWS[count].items()]
    return [(n / 36 / len(counts), game.play(Roll(seat, dice))) for dice, n in throws]


def by_the_engine(players, rules):
    """Every position, and then the chances pushed through them until none is left in play."""
    games = [essence(played("", len(players), **rules))]
    number, edges = {games[0]: 0}, []
    for source, game in enumerate(games):
        for chance, after in [] if game.over else successors(game, players[game.to_move[0]]):
            if number.setdefault(after := essence(after), len(games)) == len(games):
                games.append(after)
            edges.append((source, number[after], chance))
    source, target, chance = map(np.array, zip(*edges, strict=True))
    wins = np.array(
        [[(s in g.winners) / (len(g.winners) or 1) for s in range(len(players))] for g in games]
    )
    here, total = np.eye(1, len(games))[0], np.zeros(len(players))
    while here.sum() > 1e-14:
        here = np.bincount(target, here[source] * chance, len(games))
        total += here @ wins
    return total


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (["highest"], ODD),
        (["highest", "optimal"], {"tiles": 6, "force_one_die": True}),
        (["optimal", "random", fussy], {**ODD, "scoring": "count", "shut": "scores-zero"}),
        (["random", "optimal"], {**ODD, "scoring": "count", "rounds": 2}),
        (["optimal", fussy], {**ODD, "scoring": "count", "mode": "elimination", "limit": 4}),
        ([fussy, "optimal"], {**ODD, "mode": "elimination", "limit": 5, "shut": "scores-zero"}),
        (["optimal", fussy], {"tiles": 6, "mode": "long", "moves": "two", "force_one_die": True}),
        (
            ["random", "highest"],
            {"tiles": 6, "mode": "long", "doubles": "rethrow", "moves": "faces"},
        ),
    ],
    ids=lambda each: str(each) if isinstance(each, dict) else "",
)
def test_the_engine_agrees(players, rules):
    assert win_chances(players, Rules(**rules)) == pytest.approx(
        by_the_engine(players, rules), abs=1e-10
    )


@pytest.mark.parametrize(
    "rules",
    [{}, {"rounds": 3}, {"mode": "elimination", "shut": "scores-zero"}, {"mode": "long"}],
    ids=str,
)
def test_the_coach_does_no_worse_against_a_habit_than_against_itself(rules):
    first, second = win_chances(2, Rules(**rules))
    assert win_chances(["optimal", "optimal"], Rules(**rules)) == [first, second]
    assert win_chances(["optimal", "highest"], Rules(**rules))[0] > first
    assert win_chances(["highest", "optimal"], Rules(**rules))[1] > second


def test_a_game_that_is_not_solved_has_no_head_to_head():
    with pytest.raises(Unsolved):
        win_chances(["highest", "optimal"], preset("race"))


@pytest.mark.parametrize("first", ["listed", "roll-off"])
def test_a_simulation_has_the_exact_value_beside_its_estimate(first):
    results = simulate(
        ["random", "optimal", "highest"], Rules(tiles=6, first=first), games=1500, seed=1
    )
    assert sum(each.win_rate.exact for each in results) == pytest.approx(1)
    for value, low, high, exact in (each.win_rate for each in results):
        assert abs(value - exact) < high - low


@pytest.mark.parametrize("name", PRESETS)
def test_a_function_of_the_game_and_the_seat_plays_every_mode_and_a_seed_repeats_it(name):
    def highest(game, seat):
        return max(game.flips(seat), key=lambda flip: flip[::-1], default=None)

    own, bot = (
        simulate([p, "random"], preset(name, tiles=6), games=5, seed=2)
        for p in (highest, "highest")
    )
    for column in ("win_rate", "shut_rate", "mean_score"):
        assert [each[column] for each in own] == [each[column] for each in bot]
    assert own[0].win_rate.exact is None


def test_the_strategy_that_was_valued_exactly_is_simulated_as_it_is():
    rules = Rules(tiles=6, first="listed")
    mine, _ = simulate([fussy, "highest"], rules, games=1500, seed=1)
    assert mine.win_rate.exact == pytest.approx(win_chances([fussy, "highest"], rules)[0])
    for each in (mine.win_rate, mine.shut_rate, mine.mean_score):
        assert each.low < each.exact < each.high
    assert simulate([fussy, "random"], preset("race", tiles=6), games=5)[0].win_rate.exact is None
    with pytest.raises(IllegalAction, match=r"open and a roll of .*, the strategy chose 2\."):
        simulate([lambda game, seat: 2], games=5, seed=1)


def test_a_simulated_player_is_held_to_the_rules():
    assert simulate([lambda game, seat: None], games=3, seed=1)[0].mean_score.value > 0
    with pytest.raises(IllegalAction, match="but you rolled"):
        simulate([lambda game, seat: (1, 2, 3, 4, 5)], seed=1)
    with pytest.raises(TypeError, match=r"takes no \(game, seat\) must be a function of"):
        simulate([lambda game: None])


@pytest.mark.parametrize("goal", ["score", "shut"])
def test_the_policy_is_what_the_coach_advises(goal):
    rules, rows = Rules(tiles=7), {}
    for row in policy(rules, goal=goal):
        rows.setdefault((row["tiles"], row["throw"]), []).append(row)
    assert ((1, 2), None) in rows
    for (tiles, throw), ranked in list(rows.items())[::7]:
        advised = advise(open=tiles, roll=throw, rules=rules, goal=goal).choices
        values = {row["flip"] or row["dice"]: row["value"] for row in ranked}
        assert values == pytest.approx({each.flip or each.dice: each.value for each in advised})
        assert [row["cost"] for row in ranked] == pytest.approx(
            [abs(row["value"] - advised[0].value) for row in ranked], abs=1e-9
        )


def test_a_policy_for_a_score_to_beat_gives_the_chance_of_scoring_under_it():
    rows = {(row["tiles"], row["dice"], row["throw"]): row for row in policy(to_beat=3)[::-1]}
    assert rows[(1, 2), 1, None]["value"] == 1 / 2  # One die must show 1, 2 or 3.
    under_one, shut = policy(to_beat=1), policy(goal="shut")
    assert [row["value"] for row in under_one] == [row["value"] for row in shut]


@pytest.mark.parametrize("goal", ["score", "shut"])
@pytest.mark.parametrize("rules", [{}, {"tiles": 7, "moves": "single"}], ids=str)
@pytest.mark.parametrize(
    ("strategy", "dice"),
    [("highest", None), ("random", None), ("optimal", None), (fussy, lambda _: 2)],
)
def test_a_strategys_losses_add_up_to_its_whole_gap(strategy, dice, rules, goal):
    figure = "expected_score" if goal == "score" else "shut_chance"
    best, own = (
        odds(Rules(**rules), goal=goal),
        odds(Rules(**rules), goal=goal, strategy=strategy, dice=dice),
    )
    found = [row["loss"] for row in losses(strategy, Rules(**rules), goal=goal, dice=dice)]
    assert sum(found) == pytest.approx(abs(getattr(own, figure) - getattr(best, figure)), abs=1e-10)
    assert found == sorted(found, reverse=True)
