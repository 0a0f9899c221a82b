"""Tournament, best-of, race, own pace, and leaving any game."""

import pytest

from shutthebox import IllegalAction
from shutthebox.engine import story
from shutthebox.engine.modes import mode_of
from tests.games import played

SHUT_EVENS = "{0}:6+6 {0}:2,4,6"


def test_a_tournament_plays_out_the_round_in_which_someone_reaches_the_limit():
    rules = {"mode": "tournament", "limit": 10}
    assert str(story.stage(played("0=9 1=2 0=1", **rules))).startswith("Last round")
    assert played("0=9 1=2 0=1 1=9", **rules).outcome == ("lowest", (0,))


def test_a_leavers_total_ends_no_tournament():
    assert not played("0=9,8 0! 1=1 2=1", 3, mode="tournament", limit=10).over


def test_best_of_ends_once_the_lead_cannot_be_caught_whatever_the_totals():
    game = played("0=9,8,7 1=1 0=1 1=2 0=3 1=3 0=1 1=2 0=1 1=2", mode="best-of", rounds=6)
    assert (game.outcome, game.totals) == (("most-points", (0,)), (30, 10))
    assert [mode_of(game.rules).shown_score(game, seat) for seat in (0, 1)] == [4, 2]


def test_in_a_race_a_miss_only_passes_the_dice():
    game = played("0:1+1 0:2 0:1+1 1:1+2", mode="race", start="evens", tiles=6, stake=3)
    assert (game.to_move, game.seats[0].open, game.totals) == ((0,), (4, 6), (0, 0))
    won = played("0:1+2 1:6+6 1:2,4,6", mode="race", start="evens", tiles=6, stake=3)
    assert (won.outcome, won.chips) == (("shut", (1,)), (-3, 3))


def test_at_own_pace_nobody_waits_and_being_first_wins_nothing():
    rules = {"order": "own-pace", "rounds": 2, "start": "evens", "tiles": 6, "stake": 1}
    ahead = played(f"1:1+2 {SHUT_EVENS.format(1)}", 3, **rules)
    assert (ahead.over, ahead.to_move, ahead.totals) == (False, (0, 2), (0, 12, 0))
    game = played(f"1:1+2 {SHUT_EVENS.format(1)} {SHUT_EVENS.format(0)} 2:1+2 2:1+2", 3, **rules)
    assert (game.outcome, game.chips) == (("shut", (0, 1)), (1, 1, -2))


def test_a_leaver_counts_for_nothing_and_pays_only_a_stake_that_was_in_the_pot():
    game = played("0=1 0! 1=5 2=6 3=7 3! 1=5 2=6", 4, rounds=2, stake=1)
    assert (game.winners, game.chips) == ((1,), (-1, 4, -2, -1))
    assert mode_of(game.rules).places(game) == [3, 1, 2, 3]


def test_the_last_player_in_wins_at_once_and_a_lone_leaver_leaves_no_winner():
    assert played("0:3+4 0!", mode="long").outcome == ("walkover", (1,))
    assert played("0!", 1).outcome == ("given-up", ())


@pytest.mark.parametrize(
    ("script", "rules", "cause"),
    [
        ("0!", {"first": "roll-off"}, "until the roll-off"),
        ("1! 1!", {}, "Bo has left"),
        ("0=9 0!", {"mode": "elimination", "limit": 5}, "Ada is out already"),
        ("0=1,4", {"start": "three-down"}, "1 starts shut"),
        ("0:5+3 0:7", {"operations": "add-subtract-multiply"}, "you rolled 8, 2 or 15"),
    ],
)
def test_an_illegal_action_says_why(script, rules, cause):
    with pytest.raises(IllegalAction, match=cause):
        played(script, 3, **rules)


def test_a_difference_adds_its_flips_to_the_totals():
    flips = played("0:5+2", operations="add-subtract").flips(0)
    assert flips == ((7,), (3,), (1, 6), (2, 5), (3, 4), (1, 2), (1, 2, 4))
