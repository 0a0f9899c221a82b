import pytest

from shutthebox import Left, Roll
from shutthebox.table.attendance import Attendance
from shutthebox.table.commands import next_game, playing
from shutthebox.table.commands.handover import end, hand_over
from shutthebox.table.refusals import NotAllowed, NotNow
from shutthebox.table.view.build import view
from tests.table.tables import (
    OTHER,
    PHONE,
    act,
    after,
    last_remark,
    may,
    stored_and_loaded,
    two_phones,
    undone,
    who,
)


def attending(table, device, now, connected=(PHONE, OTHER)):
    attendance = Attendance(now=0, away_after=4, patience=60)
    attendance.notice(table, "nobody", 0)
    attendance.connected.update(connected)
    return view(table, device, presence=attendance.presence(table, device, now))


@pytest.mark.parametrize("connected", [(), (PHONE,)])
def test_any_player_may_replace_a_seat_that_has_kept_the_table_a_minute_connected_or_not(connected):
    table = two_phones()
    before, later = (attending(table, OTHER, now, connected) for now in (59, 61))
    assert (before["replaceable"], "end" in before["may"]) == ([], False)
    assert (later["replaceable"], "end" in later["may"]) == ([0], True)
    assert (later["away"], later["maker_here"]) == ([] if connected else [0], bool(connected))
    assert attending(table, "watcher", 61, connected)["replaceable"] == []


def test_where_all_play_at_once_nobody_holds_up_a_player_who_has_a_move():
    table = two_phones(order="together")
    assert attending(table, OTHER, 61)["replaceable"] == []
    assert attending(after(table, "1:3+4 1:7"), OTHER, 61)["replaceable"] == [0]


def test_any_player_enters_the_kept_score_of_a_phone_that_has_died():
    table = two_phones(dice_kind="score-only")
    assert attending(table, OTHER, 5)["enterable"] == []
    assert attending(table, "watcher", 5, ())["enterable"] == []
    assert attending(two_phones(), OTHER, 5, ())["enterable"] == []
    enterable = attending(table, OTHER, 5, ())["enterable"]
    entered = playing.act(table, OTHER, 0, Left(0, [9]), None, enterable)
    assert (entered.to_move, last_remark(entered)) == ((1,), "Bo entered Ada's turn.")


def test_the_maker_need_not_wait_and_a_guest_must():
    table = two_phones("Cy", dice_kind="app")
    for to in ("bot", "free", "gone", "home"):
        with pytest.raises(NotAllowed):
            hand_over(table, OTHER, 2, to)
    for device, seat, replaceable in [(OTHER, 1, ()), (PHONE, 1, ()), ("Cy", 1, [1])]:
        left = hand_over(table, device, seat, "gone", replaceable)
        assert left.record.game.seats[seat].gone
        assert hand_over(left, device, seat, "gone", replaceable) is left
        back = undone(left, PHONE if device != OTHER else OTHER)
        assert may(left, OTHER, "undo") == (device == OTHER)
        assert (back.record.game, back.players[1].sitting_out) == (table.record.game, False)
    assert last_remark(left) == "Cy took Bo out of the game."


def test_a_seat_that_was_taken_over_is_given_back_and_its_player_knows_meanwhile():
    taken = hand_over(hand_over(two_phones(), PHONE, 1, "free"), PHONE, 1, "me")
    assert (view(taken, OTHER)["lost"], view(taken, PHONE)["offers"][who(taken, "Bo")][0]) == (
        [1],
        "back",
    )
    with pytest.raises(NotAllowed):
        hand_over(taken, OTHER, 1, "back")
    returned = hand_over(stored_and_loaded(taken), PHONE, 1, "back")
    assert (view(returned, OTHER)["yours"], view(returned, OTHER)["lost"]) == ([1], [])
    lent = hand_over(returned, PHONE, 1, "bot")
    assert last_remark(lent) == "Ada handed Bo's seat to a bot."
    assert view(hand_over(lent, PHONE, 1, "back"), PHONE)["seats"][1]["held_by"] == "device"


@pytest.mark.parametrize(
    "rules",
    [{}, {"mode": "best-of"}, {"mode": "tournament", "limit": 9}],
    ids=str,
)
def test_someone_who_has_played_their_last_turn_just_goes_and_can_still_win(rules):
    table = after(two_phones("Cy", dice_kind="score-only", **rules), "0=9 1=1")
    home = hand_over(table, OTHER, 1, "home")
    over = after(home, "2=5")
    assert (home.actions, over.record.game.winners) == (table.actions, (1,))
    assert next_game.rematch(over, PHONE, {}).names == ["Ada", "Cy"]
    assert hand_over(table, "Cy", 2, "home").record.game.seats[2].gone


def test_someone_who_goes_home_in_the_roll_off_is_not_waited_for():
    table = after(two_phones("Cy", first="roll-off"), "0:6+6")
    fewer = hand_over(table, PHONE, 1, "home")
    assert (fewer.names, fewer.actions, fewer.to_move) == (["Ada", "Cy"], (), (0,))
    assert (view(fewer, OTHER)["benched"], fewer.seats[0].step > 1) == ([0], True)
    assert hand_over(two_phones(mode="long", first="roll-off"), PHONE, 1, "home").ended_early


def test_an_ended_game_is_over_with_no_winner_and_keeps_all_that_was_played():
    table = after(two_phones(rounds=2, stake=3), "0=1 1=2 0:3+4")
    with pytest.raises(NotAllowed):
        end(table, OTHER)
    ended = stored_and_loaded(end(table, OTHER, [0]))
    seen = view(ended, PHONE)
    assert (seen["over"], seen["winners"], seen["to_move"], seen["chips"]) == (
        True,
        (),
        (),
        (3, -3),
    )
    assert (seen["seats"][0]["flips"], ended.actions) == ((), table.actions)
    assert end(ended, PHONE) is ended
    for command in (undone, lambda each: act(each, Roll(0, (1, 1)))):
        with pytest.raises(NotNow, match="has been ended"):
            command(ended)
    following = next_game.rematch(ended, OTHER, {})
    assert (following.status, following.chips) == ("playing", [3, -3])
