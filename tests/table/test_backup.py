import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from shutthebox import InvalidRecord, dumps
from shutthebox.table import backup, evening, handover, saved, seating
from shutthebox.table.seating import Player
from shutthebox.table.stored import Stored
from tests.games import new_records, played_at_random
from tests.table.tables import OTHER, PHONE, after, summary_of, table_of


def moved(games, here=()):
    return backup.restore(backup.dumps(games).encode(), OTHER, here)


@settings(max_examples=40)
@given(new_records())
def test_any_game_comes_back_whole_and_a_second_time_adds_nothing(record):
    table = saved.from_record(played_at_random(record, Random(0), 80, 0.02), PHONE)
    games = [Stored.of(table, 5.5)]
    [copy] = moved(games).added
    assert dumps(copy.replay().record) == dumps(table.record)
    assert (copy.played, copy.finished, copy.origin) == (5.5, games[0].finished, table.id)
    assert moved(games, [copy]) == moved([copy], games) == ([], [], 1)


def test_a_game_from_several_phones_keeps_its_stand_in_and_names_no_device():
    lobby = seating.join(table_of(None, open=True, stake=2), "a-friends-phone", Player("Bo"))
    lent = handover.hand_over(seating.start(lobby, PHONE, {}), PHONE, 0, "bot")
    table = after(handover.hand_over(after(lent, "0=1"), PHONE, 0, "me"), "1=2")
    assert "phone" not in backup.dumps([Stored.of(table, 1)])
    copy = moved([Stored.of(table, 1)]).added[0].replay()
    assert (summary_of(copy), copy.seats_of(OTHER), copy.id != table.id) == (
        summary_of(table),
        [0, 1],
        True,
    )


def test_a_game_played_on_elsewhere_takes_over_and_one_played_on_in_both_places_is_kept_twice():
    table = after(table_of("Ada"), "0:3+4")
    begun, seven, both = (
        Stored.of(after(table, script), n) for n, script in enumerate(["", "0:7", "0:3,4"])
    )
    assert moved([seven], [begun]).superseded == [table.id]
    assert moved([begun], [seven]).added == []
    [second], superseded, _ = moved([both], [seven])
    assert (superseded, moved([both], [seven, second]).added) == ([], [])
    assert len({each.id for each in moved([second, seven]).added}) == 2


def test_a_removed_game_is_left_out_of_a_backup_and_comes_back_from_an_earlier_one():
    game = Stored.of(table_of("Ada"), 1)
    [copy] = moved([game]).added
    assert moved([game._replace(hidden=True)]).added == []
    assert moved([game], [copy._replace(hidden=True)]).added[0].id != copy.id


def test_a_restored_games_rematch_is_a_game_of_its_own():
    [copy] = moved([Stored.of(after(table_of("Ada"), "0=1"), 1)]).added
    following = Stored.of(evening.rematch(copy.replay(), OTHER, {})[1], 2)
    assert len(moved([copy, following]).added) == 2 == len({copy.origin, following.origin})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG", "cannot be read as text"),
        (b"[]", "not a Shut the Box backup"),
        (b'{"format": "shutthebox"}', "one game's record"),
        (b'{"format": "shutthebox-backup", "version": 2}', "needs a newer"),
        (b'{"format": "shutthebox-backup", "version": 1, "games": [{', "not valid JSON"),
    ],
)
def test_a_file_that_is_no_backup_says_what_it_is(data, cause):
    with pytest.raises(InvalidRecord, match=cause):
        backup.restore(data, PHONE, [])


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def test_any_damage_is_refused_in_words_or_else_leaves_a_game_that_works():
    table = after(table_of("Ada", "highest"), "0=1 1=2")
    occupant = replace(table.occupants[0], lent_since=1, lent_before=((0, 1),), carried=0)
    whole = json.loads(backup.dumps([Stored.of(table.with_occupant(0, occupant), 1)]))
    refused = 0
    for *path, last in filter(None, places(whole)):
        for wrong in (
            None,
            -1,
            10**400,
            float("nan"),
            True,
            "",
            "0 flip 9",
            "\ud800",
            [[]],
            {"a": 1},
        ):
            inner = file = deepcopy(whole)
            for key in path:
                inner = inner[key]
            inner[last] = wrong
            try:
                added = backup.restore(json.dumps(file).encode(), PHONE, []).added
            except InvalidRecord as error:
                refused += bool(str(error))
                continue
            for game in added:
                json.loads(backup.dumps([game]), parse_constant=pytest.fail)
                assert game.status != "over" or summary_of(game.replay())
    assert refused > 150


def test_a_game_is_not_dropped_because_its_other_form_was_touched_later():
    table = after(table_of("Ada"), "0:3+4")
    finished = Stored.of(after(table, "0:3,4 0:1+1 0:2 0:1+1"), 1)
    for script in ("0:3,4", "0:7"):
        assert len(moved([finished], [Stored.of(after(table, script), 2)]).added) == 1


def test_a_corrected_result_takes_the_place_of_the_wrong_one():
    table = table_of("Ada")
    wrong, right = Stored.of(after(table, "0=1"), 1), Stored.of(after(table, "0=2"), 2, finished=1)
    assert (moved([wrong], [right]).added, moved([right], [wrong]).superseded) == ([], [table.id])
