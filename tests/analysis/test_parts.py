"""Where the whole game is not solved, the coach plays for a part of it, and says which."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from shutthebox import Flip, Roll, Rules, advise, odds, review
from shutthebox.analysis.simulate import simulate
from shutthebox.engine.dice import THROWS
from tests.games import played, played_at_random, recorded


@pytest.mark.parametrize(
    ("script", "rules", "measure", "words"),
    [
        ("0=1 1=2 2=3", {"mode": "best-of", "rounds": 3}, "round_chance", "to win the round"),
        ("", {"mode": "best-of", "first": "roll-off"}, "round_chance", "to win the round"),
        ("", {"mode": "best-of", "order": "together"}, "expected_score", "a low score"),
        ("", {"mode": "race"}, "expected_throws", "the fewest rolls"),
        ("1!", {"mode": "race", "order": "throws"}, "expected_throws", "the fewest rolls"),
        ("", {"mode": "tournament"}, "expected_score", "a low score"),
        ("", {"order": "own-pace"}, "expected_score", "a low score"),
        ("1!", {}, "expected_score", "a low score"),
    ],
)
def test_it_says_what_it_plays_for(script, rules, measure, words):
    record = recorded(script, 3, **rules)
    advice, judged = advise(record.game), review(record)
    assert (advice.measure, advice.exact) == (judged.measure, judged.exact) == (measure, False)
    assert advice.words.endswith(f"{words}.")


def test_a_later_round_of_best_of_is_played_like_a_game_of_one_round():
    turn = "0=3,9 1:4+5 1:9 1:6+2"
    later = advise(played(f"0=9,8 1=1 2=5 {turn}", 3, mode="best-of", rounds=5))
    assert later.choices == advise(played(turn, 3)).choices


def test_the_review_of_best_of_adds_up_to_the_rounds_won():
    judged = review(recorded("0=1 1=2 0=3 1=3 0=1 1=2", mode="best-of", rounds=3))
    assert [each.result for each in judged.players] == [2.5, 0.5]


@pytest.mark.parametrize(
    "rules", [{}, {"one_die": "never", "operations": "add-subtract"}, {"start": "odds"}], ids=str
)
def test_in_a_race_each_choice_is_worth_its_throw_and_what_the_engine_says_follows(rules):
    def throws(game):
        """For seat 0, with the dice in its hands."""
        return 0 if game.over else advise(replace(game, to_move=(0,)), 0).choices[0].value

    start = recorded(mode="race", **rules)
    for game, action, _ in played_at_random(start, Random(2), 80).steps():
        for choice in advise(game).choices if action.seat == 0 else ():
            if choice.flip:
                assert choice.value == pytest.approx(throws(game.play(Flip(0, choice.flip))))
                continue
            after = (
                n * throws(game.play(Roll(0, dice))) for dice, n in THROWS[choice.dice].items()
            )
            assert choice.value == pytest.approx(1 + sum(after) / 36)


def test_random_play_is_valued_exactly_where_a_throw_has_dozens_of_flips():
    rules = Rules(tiles=10, operations="add-subtract-multiply")
    exact = odds(rules, strategy="random", exact=True)
    assert sum(exact.distribution.values()) == Fraction(1)
    estimate = simulate(rules, ["random"], 20_000, seed=1)[0].mean_score
    assert estimate.low < exact.expected_score < estimate.high


@pytest.mark.parametrize("mode", ["tournament", "best-of", "race"])
def test_the_perfect_bot_beats_the_random_one(mode):
    perfect, _ = simulate(Rules(mode=mode), ["optimal", "random"], 150, seed=1)
    assert perfect.win_rate.low > 0.5
