"""What a programmer meets at the library's door."""

from itertools import count
from random import Random
from typing import get_args

import pandas
import pytest

import shutthebox as stb
from shutthebox.analysis.library import Bot
from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine.presets import PRESETS, PresetName
from shutthebox.engine.record import GOALS, Goal


def test_the_types_name_just_what_there_is():
    assert [get_args(each) for each in (PresetName, Bot, Goal)] == [
        (*PRESETS,),
        (*STRATEGIES,),
        (*GOALS,),
    ]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: stb.odds("x"), "rules must be"),
        (lambda: stb.odds(open=5), "open must be"),
        (lambda: stb.odds(goal=["shut"]), "goal must be"),
        (lambda: stb.odds(strategy=5), "strategy must be"),
        (lambda: stb.odds(strategy=lambda game, seat: 1), "strategy must be a function of"),
        (lambda: stb.odds(strategy=lambda *_: 1, dice=2), "dice must be a function of"),
        (lambda: stb.win_chances(2, "match"), "rules must be"),
        (lambda: stb.win_chances("optimal"), "players must be"),
        (lambda: stb.win_chances(None), "players"),
        (lambda: stb.simulate("optimal"), "players must be"),
        (lambda: stb.simulate(["optimal"], games=1e3), "games must be"),
        (lambda: stb.simulate(["optimal"], games=0), "games must be"),
        (lambda: stb.policy(to_beat="9"), "to_beat must be"),
        (lambda: stb.losses(stb.Rules()), "strategy must be"),
        (lambda: stb.advise("x"), "game must be"),
        (lambda: stb.advise(stb.Game.new(), open=[1]), "a game has its own"),
        (lambda: stb.advise(open="145"), "Tiles must be"),
        (lambda: stb.review(stb.Game.new()), "record must be"),
        (lambda: stb.dumps(stb.Game.new()), "record must be"),
        (lambda: stb.save(stb.Record.new(), 5), "path must be"),
        (lambda: stb.load(None), "path must be"),
        (lambda: stb.loads({}), "data must be"),
        (lambda: stb.throw(2.0), "count must be"),
        (lambda: stb.throw(2, 7), "rng must be"),
        (lambda: stb.preset(["match"]), "preset must be"),
        (lambda: stb.Game.new(None), "players must be"),
        (lambda: stb.Record.new().first("2"), "count must be"),
        (lambda: stb.Rules.from_dict(None), "chosen must be"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, words):
    with pytest.raises((TypeError, stb.ShutTheBoxError), match=words):
        call()


def test_advise_takes_a_position_or_a_record_with_its_goal():
    best = [stb.advise(open=[1, 4, 5, 8], roll=9, goal=goal).choices[0].flip for goal in GOALS]
    assert best == [(4, 5), (1, 8)]
    record = stb.Record.new(goal="shut").play(stb.Roll(0, [4, 5]))
    assert stb.advise(record) == stb.advise(roll=[4, 5], goal="shut") != stb.advise(record.game)
    assert stb.advise(record, goal="score") == stb.advise(record.game)


def test_in_a_notebook_things_are_pictured_and_names_are_text():
    record = stb.Record.new(["<img src=x>", "B&o"], stb.Rules(first="listed"))
    record = record.play(stb.Roll(0, [2, 5]), stb.Flip(0, [7]))
    for html in (record._repr_html_(), record.play(stb.Leave(1)).game._repr_html_()):
        assert ("<img" in html, "&lt;img src=x&gt;" in html, "B&amp;o" in html) == (
            False,
            True,
            True,
        )
        assert (html.count("</s>"), "⚁⚄" in html) == (1, True)
    assert "<td>3 and 4</td>" in stb.advise(roll=7)._repr_html_()
    assert "<td>0</td><td>9.67%</td>" in stb.odds(exact=True)._repr_html_()


def unsteady_strategies():
    rng, calls, seen = Random(1), count(), [(1, 1)]

    def at_random(tiles, throw, flips):
        return rng.choice(flips)

    def seldom_at_random(tiles, throw, flips):
        return rng.choice(flips) if rng.random() < 0.05 else flips[0]

    def in_rotation(tiles, throw, flips):
        return flips[next(calls) % len(flips)]

    def by_the_last_throw(tiles, throw, flips):
        seen.extend([throw] * (throw != seen[-1]))
        return flips[sum(seen[-2:][0]) % len(flips)]

    return [at_random, seldom_at_random, in_rotation, by_the_last_throw]


@pytest.mark.parametrize("strategy", unsteady_strategies())
def test_a_strategy_that_is_random_or_keeps_state_is_simulated_and_has_no_exact_figures(strategy):
    for call in (
        lambda: stb.odds(strategy=strategy),
        lambda: stb.losses(strategy),
        lambda: stb.win_chances([strategy, "optimal"]),
        lambda: stb.win_chances(["highest", strategy], stb.preset("long", tiles=7)),
    ):
        with pytest.raises(stb.Unsolved, match=f"^{strategy.__name__} .* random or keeps state"):
            call()
    [alone] = stb.simulate([strategy], games=20, seed=1)
    mine, bots = stb.simulate([strategy, "highest"], games=20, seed=1)
    exact = {row[name] for row in (alone, mine) for name in row if name.endswith("_exact")}
    assert exact == {bots.win_rate.exact} == {None}
    assert bots.mean_score.exact == stb.odds(strategy="highest").expected_score


def test_chance_is_found_out_in_the_smallest_position_and_in_the_choice_of_dice():
    rng = Random(1)
    for _ in range(50):
        with pytest.raises(stb.Unsolved):
            stb.odds(open=[1, 2, 3], strategy=lambda tiles, throw, flips: rng.choice(flips))
        with pytest.raises(stb.Unsolved):
            stb.odds(
                open=[2], strategy=lambda *given: given[2][0], dice=lambda _: rng.randint(1, 2)
            )


def test_simulate_never_guesses_which_kind_of_function_it_has():
    def last(tiles, throw, flips=()):
        return flips[-1] if flips else None

    with pytest.raises(TypeError, match=r"last could be a function of \(game, seat\) or of"):
        stb.simulate([last], games=1)


@pytest.mark.parametrize("name", ["race", "long"])
def test_a_game_without_scores_has_no_mean_score(name):
    played = stb.simulate(["highest", "random"], stb.preset(name, tiles=6), games=3, seed=1)
    assert [each.mean_score for each in played] == [None, None]


@pytest.mark.parametrize("goal", GOALS)
def test_advise_refuses_a_seat_or_a_goal_that_could_have_no_effect(goal):
    with pytest.raises(TypeError, match="seat is for a game"):
        stb.advise(open=[1, 2], seat=7)
    for given in ({"game": stb.Game.new(["Ada", "Bo"])}, {"rules": stb.preset("race")}):
        with pytest.raises(stb.InvalidRules, match="for a lone player"):
            stb.advise(**given, goal=goal)


def test_a_fair_match_gives_each_the_start_equally_often():
    first, _ = stb.win_chances(["thumb", "optimal"])
    _, second = stb.win_chances(["optimal", "thumb"])
    share = (first + second) / 2
    assert stb.win_chances(["thumb", "optimal"], fair=True) == pytest.approx([share, 1 - share])
    assert stb.win_chances(4, fair=True) == [0.25] * 4


def test_a_simulation_goes_into_a_data_frame_as_plain_columns_and_shows_in_a_notebook():
    played = stb.simulate(["thumb", lambda tiles, throw, flips: flips[-1]], games=30, seed=1)
    frame = pandas.DataFrame(played)
    assert list(frame["bot"]) == ["thumb", "<lambda>"]
    assert set(map(str, frame.drop(columns="bot").dtypes)) == {"float64"}
    assert list(frame["win_rate_low"]) == [each.win_rate.low for each in played]
    assert "Player 2: &lt;lambda&gt;" in played._repr_html_()


def test_a_policy_can_be_that_of_any_strategy():
    small = stb.Rules(tiles=6)
    rows = stb.policy(small, strategy=lambda tiles, throw, flips: flips[-1], dice=lambda tiles: 1)
    opening = [(e["dice"], e["flip"]) for e in rows if len(e["tiles"]) == 6]
    assert (opening[0], opening[6]) == ((1, None), (1, (1, 2, 3)))
    assert stb.policy(small, strategy="random") == stb.policy(small)
    assert not any(row["cost"] for row in stb.policy(small, strategy="optimal"))
