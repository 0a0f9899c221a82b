"""The result card, the day's game, and the stakes of a throw."""

from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from shutthebox import Flip, InvalidRules, Record, Roll, Rules, advise, dumps, loads, odds, review
from shutthebox.reports.card import card
from shutthebox.reports.history.overview import overview
from shutthebox.reports.review import report
from shutthebox.table import daily, permissions
from shutthebox.table.commands import handover, next_game, playing, starting
from shutthebox.table.commands.playing import Throw
from shutthebox.table.commands.seating import Player
from shutthebox.table.formats import saved_game
from shutthebox.table.refusals import NotAllowed, enforce
from shutthebox.table.table import Stamp
from shutthebox.table.view.build import view
from shutthebox.table.view.captions import throws_needed
from tests.games import actions
from tests.reports.test_history import past
from tests.table.tables import (
    PHONE,
    act,
    after,
    report_of,
    stored_and_loaded,
    table_of,
    undone,
)

DAY = "2026-12-25"
TWO_LEFT = "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7 0:5+6 0:5,6 0:4+4 0:1,3,4"
TWO, FORTY_THREE = f"{TWO_LEFT} 0:5+", "0:1+1 0:2 0:1+1"
SLIP = "0:4+4 0:1,3,4 0:1+2"


def alone(script, **rules):
    return after(table_of("Ada", **rules), script)


def card_of(table, *earlier, tries=()):
    table = replace(table, stamp=Stamp(played=1e9))
    return card(table, review(table.record), past(*earlier), tries)


def test_the_card_says_how_a_score_compares_without_flattering_it():
    good = "A good score: even perfect play averages 11.0."
    assert str(card_of(alone(TWO))["compared"]) == good
    assert str(card_of(alone(FORTY_THREE))["compared"]) == "Perfect play averages 11.0."


def test_a_personal_best_has_to_beat_an_earlier_game_under_the_same_rules():
    two, other_rules = alone(TWO), alone(FORTY_THREE, tiles=10)
    given_up = handover.hand_over(alone(""), PHONE, 0, "gone")
    bests = [
        card_of(two, *earlier)["personal_best"]
        for earlier in ([], [other_rules], [two], [alone(FORTY_THREE), given_up])
    ]
    assert bests == [False, False, False, True]


def test_the_card_counts_the_choices_that_could_have_been_better():
    found = card_of(alone("0:4+5 0:9 0:4+4 0:1,3,4 0:1+2"))
    assert str(found["moves"]) == "1 choice could have been better."


def test_a_lone_players_history_is_about_playing_well():
    [found] = overview(past(alone(SLIP), alone("0:4+5 0:9 0:1+1 0:2 0:1+1")), PHONE)["alone"]
    assert (found["best"], found["average"], found["trend"]) == (34, 35.5, [0, 1])
    assert found["perfect"] == pytest.approx(odds().expected_score, abs=1e-3)


@pytest.mark.parametrize(
    ("tiles", "count", "rules", "words"),
    [
        ((2,), 1, {}, "You need a 2: 1 in 6"),
        ((8,), 2, {}, "You need an 8: 5 in 36"),
        ((2, 7), 2, {}, "You need a 2, 7 or 9: 11 in 36"),
        ((4,), 2, {"moves": "single"}, "Your chance to go on: 7 in 18"),
        ((1,), 2, {"one_die": "never"}, "No roll can fit now"),
        ((1, 2, 3), 1, {}, "None"),
        ((1, 2, 8, 9), 2, {}, "None"),
    ],
)
def test_the_stakes_of_a_late_throw(tiles, count, rules, words):
    assert str(throws_needed(Rules(**rules), tiles, count)) == words


def test_the_stakes_are_a_hint():
    shown = [
        view(after(table_of("Ada", hints=hints), TWO_LEFT), PHONE)["seats"][0]["needed"]
        for hints in (True, False)
    ]
    assert shown == ["You need a 2: 1 in 6", ""]


def day_played(choose, day=DAY, most=999):
    table = starting.make_daily(PHONE, Player(unnamed=True), day, {})
    while table.to_move and len(table.actions) < most:
        choice = choose(advise(table.record.game).choices)
        move = Flip(0, choice.flip) if choice.flip else Throw(0, choice.dice)
        table = act(stored_and_loaded(table), move)
    return table


@pytest.mark.parametrize("day", [DAY, "2027-01-01", "2028-02-29"])
def test_the_days_dice_follow_from_the_date_the_round_and_the_throw(day):
    table, made = day_played(Random(1).choice, day), [0] * 6
    for game, action, _ in table.record.steps():
        if isinstance(action, Roll):
            made[game.round] += 1
            x = int(sha256(f"{day}/{game.round}/{made[game.round]}".encode()).hexdigest(), 16)
            assert action.dice == (x % 6 + 1, x // 6 % 6 + 1)[: len(action.dice)]
    assert all(made[1:])


def test_the_days_game_has_no_help_even_after_a_save_and_its_rematch_is_ordinary():
    table = day_played(lambda choices: choices[0], most=2)
    for each in (table, saved_game.from_record(loads(dumps(saved_game.to_record(table))), PHONE)):
        for command in (
            undone,
            lambda table: enforce(permissions.why_not_hint(table, PHONE, 0)),
            lambda table: enforce(permissions.why_not_review(table)),
            lambda table: handover.hand_over(table, PHONE, 0, "bot"),
            lambda table: handover.hand_over(table, PHONE, 0, "gone"),
            lambda table: handover.end(table, PHONE),
        ):
            with pytest.raises(NotAllowed):
                command(each)
    following = next_game.rematch(day_played(lambda choices: choices[0]), PHONE, {})
    assert (following.day, following.hints) == (None, True)


@pytest.mark.parametrize("day", ["2026-13-01", "20261225", "2026-1-5", "", "2026-W52-5"])
def test_a_day_must_be_a_plain_date(day):
    with pytest.raises(InvalidRules, match="written like"):
        starting.make_daily(PHONE, Player("Ada"), day, {})


def test_the_days_card_marks_choices_and_not_luck_and_shares_no_throw():
    perfect, poor = (day_played(lambda choices, n=n: choices[n]) for n in (0, -1))
    best = card_of(perfect, tries=[daily.Try(day, True, True) for day in (DAY, "2026-12-24")])
    total = perfect.record.game.totals[0]
    assert [(each["mark"], each["score"] - each["perfect"]) for each in best["boxes"]] == [
        ("best", 0)
    ] * 5
    assert str(best["share"]).splitlines() == [
        "Shut the Box · 25 December 2026",
        "🟩" * 5,
        f"{total}, against the perfect bot's {total}",
        "Every choice was the best.",
        "2 days in a row",
    ]
    worst = card_of(poor)["boxes"]
    assert [each["perfect"] for each in worst] == [each["score"] for each in best["boxes"]]
    assert "off" in [each["mark"] for each in worst]


@pytest.mark.parametrize(
    ("finished", "today", "status", "streak"),
    [
        ([23, 24, 25], 25, "over", 3),
        ([23, 24], 25, "new", 2),  # It is still to be played.
        ([22, 23], 25, "new", 0),  # A day was missed.
        ([22, 24, 25], 25, "over", 2),
        ([24, 25, 26], 25, "over", 3),  # after a flight west
        ([27], 28, "playing", 1),
        ([26, 27], 29, "new", 2),  # That of the 28th was under way at midnight.
        ([26, 27, 29], 29, "over", 3),
        ([26, 27], 30, "new", 0),
    ],
)
def test_a_streak(finished, today, status, streak):
    tries = [daily.Try(f"2026-12-{day}", day != 28, True) for day in [*finished, 28]]
    assert daily.progress(tries, f"2026-12-{today}") == {"status": status, "streak": streak}


@pytest.mark.parametrize(("rounds", "label"), [(1, "this turn"), (3, "in this game")])
def test_a_chance_to_shut_says_whether_it_is_for_the_turn_or_the_game(rounds, label):
    record = Record.new(["Ada"], Rules(rounds=rounds), goal="shut").play(*actions(SLIP))
    [mistake] = report(record, review(record))["mistakes"]
    assert (
        str(mistake["odds"]["label"])
        == str(mistake["puzzle"]["label"])
        == f"Chance to shut {label}"
    )
    assert ("rounds still to come" in advise(record.first(1)).words) == (rounds > 1)


def test_a_days_game_is_never_won_even_if_a_box_is_shut():
    table = day_played(lambda choices: choices[0], "2026-12-02")
    assert table.record.game.winners == (0,)
    history, seen = overview(past(table), PHONE), view(table, PHONE)
    assert (seen["winners"], past(table)[0].lines[0].won) == ((), False)
    for ending in (seen["ending"], history["games"][0]["ending"], report_of(table)["ending"]):
        assert "won" not in str(ending)


@pytest.mark.parametrize(("today", "counts"), [(DAY, True), ("2026-12-26", False)])
def test_a_days_game_counts_for_a_streak_only_if_its_first_throw_was_on_its_day(today, counts):
    table = starting.make_daily(PHONE, Player("Ada"), DAY, {})
    table = playing.act(table, PHONE, 0, Throw(0, 2), None, today=today)
    table = playing.act(table, PHONE, 1, Flip(0, [6]), None, today="2026-12-26")
    resumed = saved_game.from_record(loads(dumps(saved_game.to_record(table))), PHONE)
    assert (table.on_its_day, resumed.on_its_day) == (counts, counts)
    assert daily.days_in_a_row([daily.Try(DAY, True, table.on_its_day)], DAY) == counts
