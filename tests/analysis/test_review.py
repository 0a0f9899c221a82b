from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutthebox import Flip, Leave, Roll, advise, throw
from shutthebox.analysis.bots import bot_action
from shutthebox.analysis.measures import COUNTED
from shutthebox.analysis.odds import odds
from shutthebox.analysis.review import review
from shutthebox.analysis.verdict import basis, explain, verdicts
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from tests.games import new_records, played_at_random, recorded

KINDS = [
    (1, {}, "score"),
    (1, {"rounds": 2}, "shut"),
    (3, {"first": "roll-off"}, "score"),
    (2, {"rounds": 2}, "score"),
    (2, {"mode": "long"}, "score"),
    (3, {"order": "throws"}, "score"),
]


def by_bots(players, rules, goal, strategy, seed):
    record, rng = (
        replace(recorded("", players, tiles=6, **rules), notes={"goal": goal}),
        Random(seed),
    )
    while not record.game.over:
        record = record.play(bot_action(record.game, record.game.next_seat, strategy, rng, goal))
    return record


@settings(max_examples=60)
@given(new_records(), st.integers(0, 150), st.sampled_from(["score", "shut"]))
def test_the_books_balance_under_any_rules_finished_or_not(start, length, goal):
    rules = replace(start.game.rules, tiles=min(start.game.rules.tiles, 7))
    record = played_at_random(
        replace(Record.new(start.game.players, rules), notes={"goal": goal}),
        Random(length),
        length,
        length % 2 / 40,
    )
    judged = review(record)
    for seat, account in enumerate(judged.players):
        assert abs(account.start + account.luck + account.choices - account.result) < 1e-9
        if judged.measure == review(record.first(0)).measure and judged.measure in COUNTED:
            costs = sum(each.cost for each in judged.mistakes if each.seat == seat)
            assert abs(account.choices) == pytest.approx(costs, abs=1e-6)
    for name, verdict in zip(record.game.players, verdicts(judged, record), strict=True):
        assert name in str(verdict)
    costs = [mistake.cost for mistake in judged.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert all(cost > 0 for cost in costs)


@pytest.mark.parametrize(("players", "rules", "goal"), KINDS, ids=str)
def test_optimal_bots_make_no_mistakes(players, rules, goal):
    for seed in range(20):
        judged = review(by_bots(players, rules, goal, "optimal", seed))
        assert judged.mistakes == ()
        assert [each.choices for each in judged.players] == pytest.approx([0] * players, abs=1e-9)


@pytest.mark.parametrize(("players", "rules", "goal"), KINDS, ids=str)
def test_luck_averages_to_nothing(players, rules, goal):
    games = (by_bots(players, rules, goal, "random", seed) for seed in range(400))
    luck = [review(game).players[0].luck for game in games]
    assert abs(fmean(luck)) < 3.5 * stdev(luck) / len(luck) ** 0.5


def test_the_number_of_dice_is_judged():
    record = replace(
        recorded("0:6+6 0:2,4,6 0:4+4 0:3,5 0:2+2", 1, tiles=6), notes={"goal": "shut"}
    )
    judged = review(record)
    worst = judged.mistakes[0]
    assert (worst.action, worst.best.dice, worst.cost) == (5, 1, pytest.approx(1 / 6))
    assert str(explain(worst, record.game)) == (
        "Only 1 was open. Ada chose to roll two dice. "
        "It was better to roll one die, by 17 shut boxes in 100 games. "
        "Rule of thumb: Roll one die once your tiles add up to 6 or less."
    )


def test_whole_turns_and_the_roll_off_are_luck():
    judged = review(recorded("0:6+6 1:1+1 0=1 1=2", first="roll-off"))
    assert [tuple(each) for each in judged.players] == [
        pytest.approx((0.5, 0.5, 0, 1)),
        pytest.approx((0.5, -0.5, 0, 0)),
    ]


def said(record):
    return list(map(str, verdicts(review(record), record)))


def test_each_player_is_named_unless_they_gave_no_name():
    record = recorded("0:4+5 0:9 0:6+6")
    luck = "lucky: the dice were worth 19 wins in 100 games. Every choice was the best."
    assert said(record)[0] == f"Ada was {luck}"
    assert str(verdicts(review(record), record, you=0)[0]) == f"You were {luck}"


def test_a_kept_score_is_not_called_faultless_or_lucky():
    for script in ("0=1 1=2", "0:4+5 0:9 0:1+1 0:2 0:1+1 1=2 0=1"):
        words = said(recorded(script, rounds=2))[0]
        assert words == "Where only Ada's score was kept, luck and choices cannot be told apart."


def test_an_unsolved_game_counts_each_turn_begun_and_an_unfinished_one_as_it_stands():
    judged = review(recorded("0:4+5 0:9", 3, order="throws"))
    assert "not solved exactly" in str(basis(judged))
    assert judged.players[0].start == pytest.approx(odds().expected_score)
    assert judged.players[0].result == pytest.approx(odds(Rules(tiles=8)).expected_score)
    assert judged.players[1] == (0, 0, 0, 0)


@settings(max_examples=150)
@given(new_records(most_tiles=7), st.integers(), st.sampled_from(["score", "shut"]))
def test_in_every_mode_following_the_hints_is_never_a_mistake_whoever_leaves(start, seed, goal):
    record, rng = replace(start, notes={"goal": goal}), Random(seed)
    while not (game := record.game).over and len(record.actions) < 80:
        seat, still_in = (
            rng.choice(game.to_move),
            [n for n, each in enumerate(game.seats) if not (each.out or each.gone)],
        )
        best = advise(record, seat).choices[0]
        hinted = Flip(seat, best.flip) if best.flip else Roll(seat, throw(best.dice, rng))
        leaves = not game.contenders and rng.random() < 0.05
        record = record.play(Leave(rng.choice(still_in)) if leaves else hinted)
    judged = review(record)
    assert judged.mistakes == ()
    for account in judged.players:
        assert account.start + account.luck + account.choices == pytest.approx(account.result)
        assert judged.measure not in COUNTED or account.choices == pytest.approx(0, abs=1e-6)


def test_a_choice_is_judged_by_the_aim_that_held_when_it_was_made():
    hinted = recorded("0:3+1 0:4 0:4+6 0:1,9 2!", 3)
    assert advise(hinted.first(3)).choices[0].flip == (1, 9)
    assert review(hinted).mistakes == ()
    record = recorded("0:3+4 0:1,2,4 2! 0:4+4 0:3,5", 3)
    judged = review(record)
    before, since = sorted(judged.mistakes, key=lambda each: each.action)
    assert (before.measure, since.measure) == ("win_chance", "expected_score")
    assert before.cost == review(record.first(2)).mistakes[0].cost
    assert "Before anyone left, one choice cost" in said(record)[0]


def test_a_game_that_ends_when_someone_leaves_is_judged_by_the_chance_of_winning_throughout():
    judged = review(recorded("0:3+4 0:1,2,4 1!"))
    assert (judged.measure, judged.exact, judged.players[0].result) == ("win_chance", True, 1)
