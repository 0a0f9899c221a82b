from random import Random

import pytest
from hypothesis import given, settings

from shutthebox import advise
from shutthebox.analysis.bots import bot_action
from shutthebox.analysis.coach import advise_box
from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine.actions import Flip
from shutthebox.engine.rules import Rules
from tests.games import new_records, played

TWO_DICE = Rules(one_die="never")


def ranking(advice):
    return [choice.flip or choice.dice for choice in advice.choices]


def test_the_best_flip_depends_on_the_goal():
    assert ranking(advise_box(TWO_DICE, (1, 4, 5, 8), (4, 5), "shut")) == [(1, 8), (4, 5)]
    assert ranking(advise_box(TWO_DICE, (1, 4, 5, 8), (4, 5), "score")) == [(4, 5), (1, 8)]


@pytest.mark.parametrize("goal", ["score", "shut"])
def test_the_highest_tile_is_not_always_best(goal):
    assert ranking(advise_box(TWO_DICE, (2, 4, 5, 7, 8), (4, 5), goal)) == [(4, 5), (2, 7)]


def test_the_coach_plays_for_the_score_to_beat():
    down_to_1458 = "1:4+5 1:9 1:3+4 1:7 1:5+6 1:2,3,6 1:4+5"
    assert advise(played(f"0=1 {down_to_1458}", one_die="never")).words.startswith(
        "Shut 4 and 5: you win 18% of the time, against 13% with 1 and 8."
    )
    needs_a_shut = played(f"0= {down_to_1458}", one_die="never", shut="scores-zero")
    assert ranking(advise(needs_a_shut))[0] == (1, 8)


def test_a_player_who_cannot_win_plays_for_a_low_score():
    hopeless = advise(played("0= 1=7,8,9 0= 1:6+3", rounds=2, shut="scores-zero"))
    assert {choice.value for choice in hopeless.choices} == {0}
    assert ranking(hopeless) == ranking(advise(played("0:6+3", 1)))


def test_an_unsolved_game_says_so():
    advice = advise(played("0:3+4", order="throws"))
    assert (advice.measure, advice.exact) == ("expected_score", False)
    assert "not solved exactly" in advice.words


def test_the_highest_bot_takes_the_highest_tile_and_then_the_next():
    game = played("0:6+3 0:9 0:4+4 0:8 0:6+6")
    assert bot_action(game, 0, "highest", Random()) == Flip(0, (5, 7))


@settings(max_examples=25)
@given(new_records())
def test_bots_play_and_the_coach_speaks_under_any_rules(record):
    game = record.game
    game = game.new(game.players[:3], Rules(**game.rules.to_dict() | {"tiles": 6}))
    rng = Random(0)
    while not game.over and rng.random() > 0.02:
        seat = game.next_seat
        assert set(ranking(advise(game))) == {*game.flips(seat), *game.throws(seat)}
        game = game.play(bot_action(game, seat, rng.choice(STRATEGIES), rng))
