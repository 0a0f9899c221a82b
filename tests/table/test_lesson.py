from itertools import product
from random import Random

import pytest

from shutthebox import Flip, IllegalAction, Roll, Rules, dumps, loads, preset
from shutthebox.engine.rules import OPTIONS
from shutthebox.table.attendance import Attendance
from shutthebox.table.commands import handover, next_game, playing, seating, starting, sums, undoing
from shutthebox.table.commands.seating import Player
from shutthebox.table.refusals import NotAllowed, NotNow
from shutthebox.table.view.build import view
from tests.games import actions
from tests.table.tables import (
    OTHER,
    PHONE,
    act,
    after,
    may,
    stored_and_loaded,
    table_of,
    two_phones,
    undone,
    who,
)

TEACHER = "teacher"
STUCK = "0:1+1 0:2 0:1+1"


def lobby(*names):
    table = starting.make(TEACHER, [], {}, preset("lesson"), open=True, led=True)
    for name in names:
        table = seating.join(table, name, Player(name))
    return stored_and_loaded(table)


def lesson(script="", *names):
    return after(starting.start(lobby(*(names or ("Ada", "Bo"))), TEACHER, {}), script)


@pytest.mark.parametrize(
    ("table", "command"),
    [
        (lobby("Ada", "Bo"), lambda table, by: starting.start(table, by, {})),
        (lobby("Ada"), lambda table, by: seating.join(table, by, Player(bot="random"))),
        (lobby("Ada", "Bo"), lambda table, by: seating.leave(table, by, "Bo")),
        (lobby("Ada"), lambda table, by: starting.change_rules(table, by, Rules(), "app", True)),
        (lesson(), lambda table, by: seating.rename(table, by, who(table, "Ada"), "Poo")),
        (lesson(), lambda table, by: handover.hand_over(table, by, 0, "bot")),
        (lesson(), lambda table, by: handover.hand_over(table, by, 1, "gone")),
        (lesson(), lambda table, by: sums.switch(table, by, sums=True)),
        (lesson(), handover.end),
        (handover.end(lesson(), TEACHER), lambda table, by: next_game.rematch(table, by, {})),
    ],
)
def test_only_the_teacher_runs_a_class(table, command):
    with pytest.raises(NotAllowed):
        command(table, "Ada")
    assert command(table, TEACHER) != table


def test_no_wait_lets_a_pupil_replace_another():
    table, attendance = lesson(" ".join([STUCK] * 5)), Attendance(0, 4, 60)
    attendance.notice(table, "Ada", 0)
    presence = attendance.presence(table, "Ada", 600, at_server=True)
    assert (presence.waited_for, view(table, "Ada", presence=presence)["may"]) == (
        (),
        ["join"],
    )


@pytest.mark.parametrize("names", [["Ada"], ["Ada", "Bo"]])
def test_a_late_pupil_joins_the_game_in_progress_and_its_record_stays_legal(names):
    table = seating.join(lesson(f"{STUCK} 0:3+4", *names), "late", Player("Cy"))
    late = len(names)
    played = after(stored_and_loaded(table), f"{late}:6+6 0:7")
    assert loads(dumps(played.record)).game == played.record.game
    assert view(played, TEACHER)["sheet"][0] == (43, *[None] * late)
    rolled_off = table_of("Ada", "Bo", open=True, order="own-pace", first="roll-off")
    with pytest.raises(NotNow):
        seating.join(starting.start(rolled_off, PHONE, {}), "late", Player("Cy"))


def test_the_next_game_has_the_same_class_and_the_same_switches():
    table = sums.switch(lesson(STUCK), TEACHER, sums=True, ranking=False)
    following = next_game.rematch(handover.end(table, TEACHER), TEACHER, {})
    assert (following.names, following.seats_of("Bo")) == (["Ada", "Bo"], [1])
    assert (following.evening.led, following.evening.sums, following.evening.ranking) == (
        True,
        True,
        False,
    )


def test_those_who_were_cut_short_are_ranked_by_their_average_turn():
    table = handover.end(
        lesson(f"{STUCK} {STUCK} 1:1+2 1:3 1:1+1 1:2 1:1+1 1:1+1 1:2 1:1+1"), TEACHER
    )
    assert [seat["place"] for seat in view(table, TEACHER)["seats"]] == [2, 1]


def doing_sums(script="", *names, **rules):
    return sums.switch(after(table_of(*(names or ("Ada", "Bo")), **rules), script), PHONE, True)


def admit(table, seat=0):
    return sums.admit_stuck(table, PHONE, seat, table.seats[seat].step)


def test_nothing_gives_away_that_a_child_is_stuck_until_they_say_so():
    table = doing_sums("0:1+1 0:2")
    stuck = stored_and_loaded(act(table, Roll(0, (1, 1))))
    seen, other = (view(each, PHONE) for each in (stuck, act(table, Roll(0, (1, 2)))))
    for key in ("to_move", "totals", "sheet", "stage", "over", "may"):
        assert seen[key] == other[key]
    differing = {key for key, value in seen["seats"][0].items() if other["seats"][0][key] != value}
    assert differing == {"dice", "flips"}
    with pytest.raises(NotNow):
        act(stuck, Roll(0, (3, 4)))
    assert admit(stuck).actions == after(table, "0:1+1").actions
    assert (undone(stuck).seats[0].stuck_on, undone(stuck).actions) == ((), table.actions)


@pytest.mark.parametrize(
    "command",
    [
        lambda table: sums.switch(table, PHONE, sums=False),
        lambda table: handover.end(table, PHONE),
        lambda table: handover.hand_over(table, PHONE, 0, "bot"),
        lambda table: handover.hand_over(table, PHONE, 0, "home"),
    ],
)
def test_a_throw_that_was_waiting_for_its_answer_is_never_lost(command):
    stuck = act(doing_sums("0:1+1 0:2"), Roll(0, (1, 1)))
    assert command(stuck).record.game.totals == (43, 0)


def test_the_apps_dice_cannot_be_thrown_again_by_undoing_a_stuck_throw():
    table = doing_sums("0:4+5 0:9 0:4+4 0:8 0:3+4 0:7 0:6+6 0:1,5,6 0:3+4 0:3,4", dice_kind="app")
    stuck = playing.act(table, PHONE, table.seats[0].step, playing.Throw(0, 2), Random(0))
    assert (len(stuck.seats[0].stuck_on), may(stuck, PHONE, "undo")) == (2, False)


@pytest.mark.parametrize(
    ("rules", "tiles", "words"),
    [
        ({}, (3, 5), "3 and 5 make 8. Count the dots again."),
        ({}, (8,), "That tile is 8. Count the dots again."),
        ({}, (), "Look again: you can do it with one tile."),
        ({"moves": "two"}, (1, 2, 4), "1, 2 and 4 make 7. Good adding, but there is a rule. Shut"),
        ({"operations": "add-subtract"}, (4,), "That tile is 4. Two dice"),
    ],
)
def test_a_wrong_try_gets_a_kind_and_specific_answer(rules, tiles, words):
    assert str(sums.reply(doing_sums("0:2+5", **rules), PHONE, 0, tiles)).startswith(words)


@pytest.mark.parametrize(
    ("moves", "operations"), list(product(OPTIONS["moves"].values, OPTIONS["operations"].values))
)
def test_just_the_legal_flips_are_right_and_the_other_ways_are_all_the_rest(moves, operations):
    table = doing_sums("0:2+5", tiles=6, moves=moves, operations=operations)
    flips = table.record.game.flips(0)
    for mask in range(64):
        tiles = tuple(tile for tile in range(1, 7) if mask >> tile - 1 & 1)
        assert (str(sums.reply(table, PHONE, 0, tiles)) == "That is right!") == (tiles in flips)
    for flip in flips:
        ways = view(act(table, Flip(0, flip)), PHONE)["seats"][0]["other_ways"]
        assert {flip, *ways} == {each for each in flips if sum(each) == sum(flip)}
    with pytest.raises(IllegalAction, match="not stuck"):
        admit(table)


def test_a_throw_still_to_be_answered_outlasts_storing_but_not_its_game():
    stuck = act(doing_sums("0:1+1 0:2"), Roll(0, (1, 1)))
    assert admit(stored_and_loaded(stuck)).actions == admit(stuck).actions
    following = next_game.rematch(handover.hand_over(stuck, PHONE, 1, "gone"), PHONE, {})
    assert following.seats[0].stuck_on == ()


def test_at_own_pace_a_wrong_entry_is_taken_back_whatever_the_others_have_done_since():
    table = after(two_phones(order="own-pace", rounds=2), "1:4+5 1:9 1:1+2")
    seen = table.revision
    table = after(table, "0:3+4 0:7")
    mended = undoing.undo(table, OTHER, seen)
    assert list(mended.actions) == list(actions("1:4+5 1:9 0:3+4 0:7"))
    assert mended.seats[0].step == table.seats[0].step
    assert stored_and_loaded(mended) == mended
    with pytest.raises(NotNow, match="stale"):
        undoing.undo(mended, OTHER, seen)


def test_at_own_pace_the_apps_dice_still_cannot_be_thrown_again():
    table = after(two_phones(order="own-pace", dice_kind="app"), "1:4+5 1:9 0:3+4")
    assert [may(table, each, "undo") for each in (PHONE, OTHER)] == [False, True]
    assert not may(undone(table, OTHER), OTHER, "undo")


@pytest.mark.parametrize("left", ["0=1,2", "0="])
def test_a_turn_entered_whole_shows_nothing_of_the_flips_that_a_stand_in_made_before(left):
    table = doing_sums("", "Ada", dice_kind="score-only", tiles=6, rounds=3, shut="scores-zero")
    lent = after(handover.hand_over(table, PHONE, 0, "bot"), "0:6+5 0:5,6 0:6+4 0:1,2,3,4")
    [seat] = view(after(handover.hand_over(lent, PHONE, 0, "me"), left), PHONE)["seats"]
    assert (seat["flipped"], seat["other_ways"], seat["dice"]) == ((), [], ())
