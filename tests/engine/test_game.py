from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutthebox.engine import recordfile, story
from shutthebox.engine.actions import Flip, Left, Roll
from shutthebox.engine.errors import IllegalAction
from tests.games import any_action, new_records, played

SHUT_SIX = ["6+5", "5,6", "6+4", "1,2,3,4"]


@pytest.mark.parametrize(
    ("script", "rules", "cause"),
    [
        ("0:3+4 0:3,5", {}, "3 and 5 make 8, but you rolled 7"),
        ("0:3+4 0:7 0:3+4 0:7", {}, "7 is already shut"),
        ("0:3+3 0:3,3", {}, "Tile 3 is repeated"),
        ("0:5+5 0:10", {}, "no tile 10"),
        ("0:3+4 0:", {}, "at least one tile"),
        ("0:3+4 0:1,2,4", {"moves": "two"}, "one or two tiles"),
        ("0:3+4 0:3+4", {}, "must choose tiles before"),
        ("0:7", {}, "must roll before"),
        ("0:4+", {}, "two dice"),
        ("0:4+4", {"tiles": 6, "force_one_die": True}, "one die"),
        ("0:7+1", {}, "1 to 6, not 7"),
        ("1:3+4", {}, "Bo cannot play now: the game is waiting for Ada"),
        ("2:3+4", {}, "no seat 2"),
        ("0= 1=1", {}, "The game is over"),
        ("0:3+4 0:7 0=1", {}, "only before its first roll"),
        ("0#46", {}, "No tiles in this box would score 46"),
        ("0#-1", {}, "would score -1"),
        ("0#3", {"start": "three-down"}, "would score 3"),
        ("0#51", {"scoring": "digits"}, "would score 51"),
        ("0#10", {"scoring": "count"}, "would score 10"),
        ("0:3+4 0:7 0#1", {}, "only before its first roll"),
        ("0#1", {"mode": "race"}, "when mode is race"),
        ("0=1", {"order": "throws"}, "when order is throws"),
        ("0=1", {"first": "roll-off"}, "roll-off"),
        ("0:1+2 0:1,2 0:1+1 0:1+1 1:1+2 1:3", {"mode": "long", "doubles": "off"}, "waiting for Bo"),
        ("0:1+2 0:1,2 0:1+1 1:1+2 1:3", {"mode": "long", "doubles": "off"}, "3 is already open"),
    ],
)
def test_an_illegal_action_says_why(script, rules, cause):
    with pytest.raises(IllegalAction, match=cause):
        played(script, **rules)


def test_those_tied_in_the_roll_off_throw_again_and_play_wraps_round():
    game = played("0:1+2 1:4+5 2:6+3", 3, first="roll-off")
    assert (game.to_move, str(story.news(game)[-1])) == ((1,), "Bo and Cy tied, and roll again.")
    assert game.play(Roll(1, (1, 1))).play(Roll(2, (1, 2))).order == (2, 0, 1)


def test_shutting_the_box_takes_a_double_stake():
    game = played("0=1 1=", 3, stake=5, rounds=3)
    assert (game.outcome, game.chips) == (("shut", (1,)), (-10, 20, -10))
    assert list(map(str, story.news_and_ending(game))) == [
        "Bo shut the box!",
        "Bo scored 0.",
        "Bo took 20 chips.",
        "Bo won by shutting the box.",
    ]


def test_odd_chips_go_to_the_takers_earliest_in_playing_order():
    game = played("0:1+1 1:1+1 2:6+6 2=4 0=4 1=9", 3, stake=5, first="roll-off")
    assert (game.winners, game.chips) == ((0, 2), (2, -5, 3))


def test_a_lone_player_wins_only_by_shutting_the_box_in_any_round():
    assert played("0=1 0=2", 1, rounds=2).outcome == ("played-out", ())
    assert played("0= 0=2", 1, rounds=2, shut="scores-zero").outcome == ("shut", (0,))


def test_the_last_player_in_wins_in_the_middle_of_a_round():
    game = played("0=9 1=1,9 2=8 0=1", 3, mode="elimination", limit=10, stake=2)
    assert (game.outcome, game.chips) == (("last-in", (2,)), (-2, -2, 4))


def test_everyone_who_shuts_the_box_in_one_joint_throw_shares_the_win():
    script = " ".join(f"{seat}:{step}" for step in SHUT_SIX for seat in (1, 0))
    assert played(script, tiles=6, order="together").outcome == ("shut", (0, 1))


def test_when_the_last_players_go_out_together_the_lowest_total_wins():
    script = "0:1+1 0:2 1:1+2 1:1,2 0:1+1"
    rules = {"mode": "elimination", "order": "together", "limit": 5}
    assert not played(script, **rules).over
    assert played(f"{script} 1:1+1", **rules).outcome == ("all-out", (1,))


@pytest.mark.parametrize(("doubles", "next_up"), [("extra-turn", 0), ("rethrow", 1), ("off", 1)])
def test_an_early_double_earns_only_an_extra_turn(doubles, next_up):
    game = played("0:1+1 0:2 0:1+2 0:3 0:1+2", mode="long", doubles=doubles)
    assert game.to_move == (next_up,)


def test_an_opener_who_finds_nothing_shut_has_not_won():
    game = played("0:6+6 1:3+", mode="long", tiles=6, moves="faces", doubles="off")
    assert (game.over, game.to_move) == (False, (0,))


def accepts(game, action):
    try:
        game.play(action)
    except IllegalAction:
        return False
    return True


@settings(max_examples=160)
@given(new_records(), st.integers(0, 10**6))
def test_any_rules_play_to_the_end(record, seed):
    rng = Random(seed)
    game, actions = record.game, []
    some_flips = [tiles for size in range(5) for tiles in combinations(range(1, 13), size)]
    while not game.over and len(actions) < 1500:  # some long games last for hours
        for seat in range(len(game.seats)) if len(actions) < 150 else ():
            for dice in [(3,), (2, 5)]:
                assert accepts(game, Roll(seat, dice)) == (len(dice) in game.throws(seat))
            for tiles in [
                *game.flips(seat),
                *rng.sample(some_flips[:80], 3),
                rng.choice(some_flips),
            ]:
                assert accepts(game, Flip(seat, tiles)) == (tiles in game.flips(seat))
        seat = game.to_move[0]
        whole = Left(seat, game.seats[seat].open[:2])
        actions.append(
            whole
            if rng.random() < 0.2 and accepts(game, whole)
            else any_action(game, rng, seed % 2 / 30)
        )
        game = game.play(actions[-1])
        assert sum(game.chips) == 0
        assert game.over != bool(game.to_move)
        assert all(str(each).endswith((".", "!")) for each in story.news_and_ending(game))
    assert game.over or game.rules.mode == "long"
    assert recordfile.loads(recordfile.dumps(record.play(*actions))).game == game
