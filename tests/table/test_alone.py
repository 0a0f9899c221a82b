"""The result card, the day's game, the stakes of a throw, and practice."""

import re
from hashlib import sha256
from random import Random

import pytest

from shutthebox import Flip, InvalidRules, Record, Roll, Rules, advise, dumps, loads, odds, review
from shutthebox.engine import box
from shutthebox.engine.dice import FACES
from shutthebox.table import backup, daily, evening, handover, playing, practice, saved, seating
from shutthebox.table.card import card
from shutthebox.table.history.overview import overview
from shutthebox.table.playing import Throw
from shutthebox.table.refusals import NotAllowed
from shutthebox.table.report import report
from shutthebox.table.seating import Player
from shutthebox.table.stakes import stakes
from shutthebox.table.stored import Stored
from shutthebox.table.view import view
from tests.games import actions
from tests.table.tables import PHONE, act, after, stored_and_loaded, table_of, undone
from tests.table.test_history import past

DAY = "2026-12-25"
TWO_LEFT = "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7 0:5+6 0:5,6 0:4+4 0:1,3,4"
TWO, FORTY_THREE = f"{TWO_LEFT} 0:5+", "0:1+1 0:2 0:1+1"
SLIP = "0:4+4 0:1,3,4 0:1+2"


def alone(script, **rules):
    return after(table_of("Ada", **rules), script)


def card_of(table, *earlier, tries=()):
    return card(table, review(table.record), past(*earlier), tries)


def test_the_card_says_how_a_score_compares_without_flattering_it():
    words = str(card_of(alone(TWO))["compared"])
    count, out_of = map(int, re.findall(r"\d+", words))
    beaten = sum(chance for score, chance in odds().distribution.items() if score > 2)
    assert words == "Better than 4 turns in 5 of perfect play."
    assert count / out_of <= beaten < count / out_of + 0.1
    assert str(card_of(alone(FORTY_THREE))["compared"]) == "Perfect play averages 11.0."


def test_a_personal_best_has_to_beat_an_earlier_game_under_the_same_rules():
    two, other_rules = alone(TWO), alone(FORTY_THREE, tiles=10)
    given_up = handover.hand_over(alone(""), PHONE, 0, "gone")
    bests = [
        card_of(two, *earlier)["personal_best"]
        for earlier in ([], [other_rules], [two], [alone(FORTY_THREE), given_up])
    ]
    assert bests == [False, False, False, True]


def test_the_card_counts_the_best_moves_and_points_to_the_first_that_was_not():
    found = card_of(alone("0:4+5 0:9 0:4+4 0:1,3,4 0:1+2"))
    assert (str(found["moves"]), found["first_mistake"]) == ("1 of 2 best moves", 4)


def test_a_lone_players_history_is_about_playing_well():
    [found] = overview(past(alone(SLIP), alone("0:4+5 0:9 0:1+1 0:2 0:1+1")))["alone"]
    assert (found["best"], found["average"], found["trend"]) == (34, 35.5, [0, 1])
    assert found["perfect"] == pytest.approx(odds().expected_score, abs=1e-3)


@pytest.mark.parametrize(
    ("tiles", "count", "rules", "words"),
    [
        ((2,), 1, {}, "You need a 2: 1 in 6"),
        ((8,), 2, {}, "You need an 8: 5 in 36"),
        ((2, 7), 2, {}, "You need a 2, 7 or 9: 11 in 36"),
        ((4,), 2, {"moves": "single"}, "Your chance to go on: 7 in 18"),
        ((1,), 2, {"one_die": "never"}, "No throw can fit now"),
        ((1, 2, 3), 1, {}, "None"),
        ((1, 2, 8, 9), 2, {}, "None"),
    ],
)
def test_the_stakes_of_a_late_throw(tiles, count, rules, words):
    assert str(stakes(Rules(**rules), tiles, count)) == words


def test_the_stakes_are_a_hint():
    shown = [
        view(after(table_of("Ada", hints=hints), TWO_LEFT), PHONE)["seats"][0]["stakes"]
        for hints in (True, False)
    ]
    assert shown == ["You need a 2: 1 in 6", ""]


def day_played(choose, day=DAY, most=999):
    table = seating.make_daily(PHONE, Player(unnamed=True), day, {})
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


def test_the_days_game_has_no_help_even_after_a_backup_or_a_save_and_its_rematch_is_ordinary():
    table = day_played(lambda choices: choices[0], most=2)
    [restored] = backup.restore(backup.dumps([Stored.of(table, 1)]).encode(), PHONE, []).added
    assert restored.id.startswith(daily.id_prefix(DAY))
    for each in (table, restored.replay(), saved.from_record(loads(dumps(table.record)), PHONE)):
        for command in (
            undone,
            lambda table: playing.hint(table, PHONE, 0),
            lambda table: table.reviewable(),
            lambda table: handover.hand_over(table, PHONE, 0, "bot"),
            lambda table: handover.hand_over(table, PHONE, 0, "gone"),
            lambda table: handover.end(table, PHONE),
        ):
            with pytest.raises(NotAllowed):
                command(each)
    _, following = evening.rematch(day_played(lambda choices: choices[0]), PHONE, {})
    assert (following.day, following.hints) == (None, True)


@pytest.mark.parametrize("day", ["2026-13-01", "20261225", "2026-1-5", "", "2026-W52-5"])
def test_a_day_must_be_a_plain_date(day):
    with pytest.raises(InvalidRules, match="written like"):
        seating.make_daily(PHONE, Player("Ada"), day, {})


def test_the_days_card_marks_choices_and_not_luck_and_shares_no_throw():
    perfect, poor = (day_played(lambda choices, n=n: choices[n]) for n in (0, -1))
    best = card_of(perfect, tries=[(perfect.id, True), ("daily-2026-12-24-x", True)])
    total, [made] = perfect.record.game.totals[0], map(len, review(perfect.record).decisions)
    assert [(each["mark"], each["score"] - each["perfect"]) for each in best["boxes"]] == [
        ("best", 0)
    ] * 5
    assert str(best["share"]).splitlines() == [
        f"Shut the Box · {DAY}",
        "🟩" * 5,
        f"{total}, against the perfect bot's {total}",
        f"{made} of {made} best moves",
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
    ],
)
def test_a_streak(finished, today, status, streak):
    tries = [(f"daily-2026-12-{day}-x", True) for day in finished] + [("daily-2026-12-28-x", False)]
    assert daily.progress(tries, f"2026-12-{today}") == {"status": status, "streak": streak}


def test_practice_begins_with_your_own_mistakes_under_their_own_rules():
    rivals = after(table_of("Ada", "Bo"), "0=5,7 " + SLIP.replace("0:", "1:"))
    games = past(alone(SLIP), alone(SLIP), rivals)
    listed = [practice.syllabus(some)["mistakes"] for some in (games, games[:2])]
    assert [(each["id"], each["action"]) for [each] in listed] == [("3", 3), ("2", 2)]
    assert [each["id"] for each in practice.syllabus(games, {"1": [0], "3": [0]})["mistakes"]] == [
        "1"
    ]
    puzzle = practice.from_game(rivals.record, 3)
    assert (str(puzzle["situation"]), str(puzzle["label"])) == (
        "Classic · 12 to beat",
        "Chance to win",
    )


def survivors(tiles, count):
    throws = [(a, b)[:count] for a in FACES for b in FACES]
    return sum(bool(box.flips(Rules(), tiles, dice)) for dice in throws)


def test_in_every_stock_position_the_obvious_flip_is_wrong_and_every_reason_is_true():
    count, gaps, kinds = practice.syllabus([])["stock"], [], set()
    for number in range(count):
        puzzle = practice.from_stock(number)
        choices, tiles = puzzle["choices"], puzzle["open"]
        obvious = max(choices, key=lambda each: each["flip"][::-1])
        assert (choices[0]["right"], obvious["right"]) == (True, False)
        good, bad = (box.without(tiles, each["flip"]) for each in (choices[0], obvious))
        gaps.append(odds(open=bad).expected_score - odds(open=good).expected_score)
        more, fewer = (
            max(survivors(left, n) for n in box.dice_allowed(Rules(), left)) for left in (good, bad)
        )
        reason = str(obvious["reason"])
        kinds.add(reason.split()[0])
        if "36 throws" in reason:
            assert (f" {more} of the 36" in reason, reason.endswith(f" {fewer}.")) == (True, True)
        assert reason.startswith("Flipping") == (more > fewer)
    assert (kinds, min(gaps) >= 0.05) == ({"Flipping", "Expected"}, True)
    assert sum(gaps[:10]) > 2 * sum(gaps[-10:])


def test_an_equally_good_answer_is_right():
    lost_anyway = after(table_of("Ada", "Bo", shut="scores-zero", one_die="never", rounds=2), "0=")
    record = after(lost_anyway, "1=5,6,7,8,9 0= 1:4+5 1:9").record
    assert all(each["right"] for each in practice.from_game(record, 5)["choices"])


def test_practice_judges_a_flip_by_the_aim_that_held_before_anyone_left():
    table = after(table_of("Ada", "Bo", "Cy"), "0:3+1 0:4 0:4+6 0:1,9 2! 0:1+1 0:2 0:1+1 1=9")
    assert practice.syllabus(past(table))["mistakes"] == []
    assert practice.from_game(table.record, 4)["choices"][0]["flip"] == (1, 9)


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
