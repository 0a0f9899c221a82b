from dataclasses import replace

import pytest

from shutthebox import InvalidRules, Rules, dumps, loads
from shutthebox.table.commands import handover, next_game, seating, starting
from shutthebox.table.commands.seating import Player
from shutthebox.table.formats import saved_game
from shutthebox.table.refusals import NotAllowed, NotNow
from shutthebox.table.view.build import view
from tests import phones
from tests.games import NAMES
from tests.table.tables import (
    OTHER,
    PHONE,
    after,
    stored_and_loaded,
    table_of,
    two_phones,
    who,
)


def next_of(table, kind="rematch"):
    if kind == "play-off":
        return stored_and_loaded(next_game.play_off(table, None, PHONE, {}))
    return stored_and_loaded(next_game.rematch(table, PHONE, {}, kind == "lobby"))


def tally(table):
    return phones.tally(view(table, PHONE))


def pub(script="0=1 1=2 2=3", **rules):
    return after(two_phones("Cy", dice_kind="score-only", stake=5, **rules), script)


def test_chips_follow_a_name_through_a_game_sat_out_and_the_phone_need_not_scan_again():
    second = starting.start(seating.leave(next_of(pub(), "lobby"), PHONE, "Bo"), PHONE, {})
    lobby = next_of(after(second, "0=9 1=1"), "lobby")
    assert (lobby.names, tally(lobby)) == (["Ada", "Cy"], {"Ada": 5, "Cy": 0, "Bo": -5})
    dealt = seating.deal_in(lobby, PHONE, who(lobby, "Bo"))
    assert (dealt.seats_of(OTHER), dealt.chips) == ([2], [5, 0, -5])
    retyped = seating.join(lobby, "new phone", Player("BO"))
    assert (retyped.seats_of("new phone"), retyped.chips, retyped.bench) == ([2], [5, 0, -5], [])


def test_the_chips_of_those_sitting_out_last_through_a_saved_game():
    second = starting.start(seating.leave(next_of(pub(), "lobby"), PHONE, "Bo"), PHONE, {})
    resumed = saved_game.from_record(loads(dumps(saved_game.to_record(second))), "new")
    assert tally(resumed) == tally(second) == {"Ada": 10, "Cy": -5, "Bo": -5}


@pytest.mark.parametrize("value", [7, "x", [1], [{"name": "Ada"}], [[1, 9, {}, 0]], {"a": 1}])
def test_another_programs_keys_of_the_same_names_are_kept_and_not_used(value):
    record = replace(
        pub("0=1").record, notes={"dice": "app", saved_game.BENCH: value, saved_game.HELD: value}
    )
    table = saved_game.from_record(record, PHONE)
    assert (table.bench, table.held, saved_game.to_record(table).notes) == ([], (), record.notes)


def test_a_latecomer_is_dealt_into_the_next_game_and_one_who_left_is_not():
    table = seating.arrive(handover.hand_over(pub("0=1"), OTHER, 1, "home"), "late", "Di")
    with pytest.raises(InvalidRules, match="here already"):
        seating.arrive(table, "later", "Di")
    with pytest.raises(NotAllowed):
        seating.arrive(table_of("Ada"), "stranger", "Di")
    following = next_of(after(table, "2=2"))
    assert (following.names, following.seats_of("late")) == (["Ada", "Cy", "Di"], [2])
    assert tally(following) == {"Ada": 10, "Bo": -5, "Cy": -5, "Di": 0}


def test_a_rematch_that_is_short_of_players_waits_and_one_with_too_many_keeps_the_rest_waiting():
    table = two_phones(mode="long")
    assert next_of(handover.hand_over(table, OTHER, 1, "home")).status == "lobby"
    following = next_of(handover.end(seating.arrive(table, "late", "Di"), PHONE))
    assert (following.names, view(following, "late")["bench"][0]["sitting_out"]) == (
        NAMES[:2],
        False,
    )


def test_the_rules_change_between_games_and_not_during_one():
    lobby = starting.change_rules(next_of(pub(), "lobby"), OTHER, Rules(tiles=12), "app", True)
    started = starting.start(lobby, PHONE, {})
    assert (started.record.game.rules.tiles, started.dice_kind) == (12, "app")
    assert started.chips == [10, -5, -5]
    with pytest.raises(NotNow):
        starting.change_rules(started, PHONE, Rules(), "app", True)


def test_a_play_off_is_one_round_for_no_chips_and_then_everyone_is_back_as_before():
    tie = pub("0=9 1=1 2=1 0=9 1=1 2=1", rounds=2, tiles=10)
    play_off = next_of(tie, "play-off")
    assert (play_off.names, play_off.rules) == (["Bo", "Cy"], Rules(tiles=10, first="listed"))
    again = next_of(after(play_off, "0=2 1=2"), "play-off")
    back = next_of(after(again, "0=1 1=2"))
    assert (back.names, back.rules, back.chips) == (tie.names, tie.rules, tie.chips)
    with pytest.raises(NotNow, match="no tie"):
        next_of(pub(), "play-off")


def test_a_name_is_corrected_by_its_player_or_the_maker_and_nothing_else_changes():
    table = pub("0=1 1=2")
    renamed = stored_and_loaded(seating.rename(table, OTHER, who(table, "Bo"), " Beau "))
    assert (renamed.record.game.players[1], renamed.actions) == ("Beau", table.actions)
    assert "Beau scored 2." in view(renamed, PHONE)["news"]
    with pytest.raises(NotAllowed):
        seating.rename(table, OTHER, who(table, "Cy"), "Si")
    with pytest.raises(InvalidRules, match="here already"):
        seating.rename(table, PHONE, who(table, "Bo"), "Cy")


def test_someone_who_is_sitting_out_deals_themselves_in_and_nobody_else():
    lobby = seating.leave(seating.leave(next_of(pub(), "lobby"), OTHER, "Bo"), "Cy", "Cy")
    for table in (lobby, starting.start(lobby, PHONE, {})):
        dealt = seating.deal_in(table, OTHER, who(table, "Bo"))
        assert [each.name for each in dealt.bench if each.sitting_out] == ["Cy"]
        with pytest.raises(NotAllowed):
            seating.deal_in(table, OTHER, who(table, "Cy"))


def test_whoever_asks_for_the_rematch_has_their_seat_back_from_a_bot():
    table = handover.end(handover.hand_over(two_phones(), PHONE, 1, "bot"), PHONE)
    for device, holder in [(OTHER, "device"), (PHONE, "stand-in")]:
        assert view(next_game.rematch(table, device, {}), PHONE)["seats"][1]["held_by"] == holder


def test_nobody_can_be_renamed_into_someone_who_is_sitting_out():
    lobby = seating.arrive(seating.leave(next_of(pub(), "lobby"), PHONE, "Bo"), PHONE, "Bp")
    over = after(starting.start(lobby, PHONE, {}), "0=5 1=6 2=1")
    with pytest.raises(InvalidRules, match="Bo is here already"):
        seating.rename(over, PHONE, who(over, "Bp"), "bo")


def test_a_name_that_never_played_and_sits_out_is_free_to_take():
    lobby = seating.leave(table_of("Ada", "Bo", "Bp", open=True), PHONE, "Bo")
    assert tally(seating.rename(lobby, PHONE, who(lobby, "Bp"), "Bo")) == {"Ada": 0, "Bo": 0}


@pytest.mark.parametrize(("device", "name"), [(PHONE, "Ada"), (PHONE, "ADA"), ("late", "ada")])
def test_adding_a_second_player_with_one_name_says_so(device, name):
    for table in (pub("0=1"), next_of(pub(), "lobby")):
        with pytest.raises(InvalidRules, match="Ada is here already"):
            seating.arrive(table, device, name)


def test_a_person_who_sits_out_a_play_off_or_a_game_is_the_same_person_afterwards():
    tie = pub("0=9 1=1 2=1")
    back = next_of(after(next_of(tie, "play-off"), "0=1 1=2"))
    assert list(back.seat_of) == list(tie.seat_of)
