import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from shutthebox import Flip, IllegalAction, InvalidRules, Left, Record, Roll, dumps, loads
from shutthebox.table import permissions
from shutthebox.table.commands import handover, next_game, playing, seating, starting
from shutthebox.table.commands.playing import Throw
from shutthebox.table.commands.seating import Player
from shutthebox.table.formats import saved_game
from shutthebox.table.refusals import NotAllowed, NotNow
from tests.table.tables import (
    OTHER,
    PHONE,
    act,
    after,
    bots_play,
    may,
    stored_and_loaded,
    table_of,
    two_phones,
    undone,
    who,
)


def test_a_table_is_made_played_and_shown_with_no_numpy_and_no_transport():
    script = """
import random, sys
import shutthebox.device.calls
from shutthebox.table.commands import playing, seating, starting
from shutthebox.table.view.build import view
table = starting.make("d", [seating.Player("Ada"), seating.Player(bot="highest")], {})
table = playing.act(table, "d", 0, playing.Throw(0, 2), random.Random(1))
assert view(playing.play_bot(table, 1, random.Random(2)), "d")["actions"] == 2
print(*{"numpy", "fastapi", "pydantic", "sqlite3", "socket"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_command_that_is_repeated_changes_nothing():
    lobby = table_of("Ada", open=True)
    joined = seating.join(lobby, OTHER, Player("Bo"))
    started = starting.start(joined, OTHER, {"date": "today"})
    assert seating.join(joined, OTHER, Player("Bo")) is joined
    assert starting.start(started, PHONE, {}) is started
    assert started.record.notes == {"date": "today"}


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (lambda lobby: seating.join(lobby, OTHER, Player("Ada")), InvalidRules),
        (lambda lobby: seating.join(lobby, OTHER, Player(bot="random")), NotAllowed),
        (lambda lobby: seating.join(lobby, PHONE, Player(bot="psychic")), InvalidRules),
        (lambda lobby: seating.leave(lobby, OTHER, "Ada"), NotAllowed),
        (lambda lobby: starting.start(lobby, OTHER, {}), NotAllowed),
        (lambda lobby: next_game.rematch(lobby, PHONE, {}), NotNow),
        (lambda lobby: handover.hand_over(lobby, PHONE, 0, "bot"), NotNow),
        (lambda lobby: act(lobby, Roll(0, (1, 2))), NotNow),
        (lambda lobby: table_of("Ada", dice_kind="loaded"), InvalidRules),
    ],
)
def test_a_lobby_refuses(command, refusal):
    with pytest.raises(refusal):
        command(table_of("Ada", open=True))


def test_a_step_is_good_for_one_action_and_a_refused_throw_throws_no_dice():
    table, rng = table_of("Ada", dice_kind="app"), Random(1)
    thrown = playing.act(table, PHONE, 0, Throw(0, 2), rng)
    state = rng.getstate()
    with pytest.raises(NotNow, match="stale"):
        playing.act(thrown, PHONE, 0, Throw(0, 2), rng)
    assert rng.getstate() == state


@pytest.mark.parametrize(
    ("dice_kind", "move"),
    [
        ("app", Roll(0, (6, 6))),
        ("app", Left(0, ())),
        ("real", Throw(0, 2)),
        ("score-only", Throw(0, 2)),
    ],
)
def test_a_table_takes_only_its_own_kind_of_dice(dice_kind, move):
    with pytest.raises(IllegalAction, match="takes no"):
        act(table_of("Ada", dice_kind=dice_kind), move)


def test_with_the_apps_dice_only_your_own_latest_flip_comes_back():
    table = two_phones(dice_kind="app")
    flipped = after(table, "0:3+4 0:7")
    assert undone(flipped).record.actions == (Roll(0, (3, 4)),)
    assert [may(flipped, each, "undo") for each in (PHONE, OTHER, "watcher")] == [
        True,
        False,
        False,
    ]
    for script in ("0:3+4", "0:3+4 0:7 0:1+1"):
        with pytest.raises(IllegalAction, match="Only a choice of tiles"):
            undone(after(table, script))


def test_with_real_dice_an_undo_goes_back_past_bots_to_a_persons_action():
    table = after(table_of("Ada", "random"), "0=1 1:3+4 1:7")
    assert undone(table).record.actions == ()
    table = after(table_of("Ada", "Bo"), "0=1 1:3+4")
    lent = after(handover.hand_over(table, PHONE, 1, "bot"), "1:7")
    assert undone(lent).record.actions == (Left(0, [1]),)


def test_a_seat_remembers_just_which_actions_were_a_stand_ins():
    def lend(table, script):
        lent = after(handover.hand_over(table, PHONE, 0, "bot"), script)
        return handover.hand_over(lent, PHONE, 0, "me")

    def lent(table):
        return [index for index in range(9) if table.seats[0].was_lent(index)]

    table = lend(after(lend(lend(table_of("Ada"), ""), "0:4+5"), "0:9"), "0:4+4 0:8")
    assert lent(table) == [0, 2, 3]
    assert lent(act(undone(table), Flip(0, (1, 7)))) == [0, 2]


def test_a_rematch_carries_the_chips_and_a_stand_in_and_is_made_once():
    table = handover.hand_over(after(two_phones(stake=5), "0=1"), OTHER, 1, "bot")
    over = bots_play(table)
    following = next_game.rematch(over, PHONE, {})
    fixed = replace(over, evening=following.evening)
    assert following.chips == list(over.record.game.chips) != [0, 0]
    assert (following.id, following.seats[1].was_lent(0)) == (fixed.following, True)
    with pytest.raises(NotNow):
        next_game.rematch(fixed, OTHER, {})
    assert not may(fixed, PHONE, "undo")


def test_a_table_comes_back_whole_from_plain_data():
    table = handover.hand_over(after(table_of(None, "random", stake=2), "0:4+5"), PHONE, 0, "bot")
    table = handover.hand_over(after(table, "0:9"), PHONE, 0, "me")
    assert stored_and_loaded(table) == table


def test_a_record_carries_chips_between_games():
    following = next_game.rematch(after(table_of("Ada", "Bo", stake=5), "0=1 1=2"), PHONE, {})
    resumed = saved_game.from_record(loads(dumps(saved_game.to_record(following))), OTHER)
    assert (resumed.chips, resumed.record.game.chips) == ([5, -5], (0, 0))
    level = next_game.rematch(after(resumed, "0=2 1=1"), OTHER, {})
    assert saved_game.CARRIED not in dumps(saved_game.to_record(level))


@pytest.mark.parametrize("value", ["many", 7, [1], True])
def test_another_programs_key_of_the_same_name_is_kept_and_not_counted(value):
    data = json.loads(dumps(saved_game.to_record(table_of("Ada", "Bo"))))
    data["players"][0][saved_game.CARRIED] = value
    table = saved_game.from_record(loads(json.dumps(data)), PHONE)
    assert (table.chips, json.loads(dumps(saved_game.to_record(table)))) == ([0, 0], data)


def test_an_undo_leaves_the_step_of_a_player_whose_choice_is_still_the_same():
    table = after(table_of("Ada", "Bo", dice_kind="app", order="together"), "0:3+4 1:4+5 1:9")
    steps = [[each.step for each in now.seats] for now in (table, undone(table))]
    assert steps == [[1, 2], [1, 3]]


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800 \u115f", "\ufe0f", "\u0301", "\x07", "Ada\u3164"]
)
def test_a_name_that_cannot_be_seen_or_told_apart_is_refused_but_an_old_record_opens(name):
    with pytest.raises(InvalidRules, match=r"cannot be seen|cannot both"):
        table_of("Ada", name)
    with pytest.raises(InvalidRules, match=r"cannot be seen|cannot both"):
        seating.join(table_of("Ada", open=True), OTHER, Player(name))
    assert saved_game.from_record(loads(dumps(Record.new(["Ada", name]))), PHONE).names[1] == name


def test_a_symbol_is_a_name():
    assert len(table_of("❤️", "🎲", "?", "\U0001faff").names) == 4


def test_bots_may_be_hurried_only_by_the_one_device_that_they_keep_waiting():
    alone = table_of("highest", "Ada")
    assert (permissions.may_hurry(alone, PHONE), permissions.may_hurry(alone, OTHER)) == (
        True,
        False,
    )
    assert not permissions.may_hurry(bots_play(alone), PHONE)
    shared = seating.join(table_of("highest", "Ada", open=True), OTHER, Player("Bo"))
    assert not permissions.may_hurry(starting.start(shared, PHONE, {}), PHONE)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("D'Arcy", "D\u2019Arcy"),
        ("Anna", "anna"),
        ("Zo\u00eb", "ZOE\u0308"),
        ("Jo-Ann", "Jo\u2013Ann"),
    ],
)
def test_two_spellings_of_a_name_cannot_sit_at_one_table(one, other):
    with pytest.raises(InvalidRules, match="cannot both"):
        table_of(one, other)
    with pytest.raises(InvalidRules, match="cannot both"):
        seating.join(table_of(one, open=True), OTHER, Player(other))
    with pytest.raises(InvalidRules, match="here already"):
        seating.rename(table := table_of(one, "Bo"), PHONE, who(table, "Bo"), other)
    assert saved_game.from_record(Record.new(["Anna", "anna"]), PHONE).names == ["Anna", "anna"]
