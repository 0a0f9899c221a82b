import json
from math import inf

import pytest

from shutthebox.engine.errors import InvalidRecord
from shutthebox.engine.recordfile import (
    MAX_BYTES,
    MAX_UPLOAD_ITEMS,
    VERSION,
    dumps,
    load,
    loads,
    loads_upload,
)
from shutthebox.engine.rules import OPTIONS
from shutthebox.engine.saving import save
from tests.games import recorded, reference

GOOD = {
    "format": "shutthebox",
    "version": 1,
    "rules": {"tiles": 9, "first": "listed"},
    "players": [{"name": "Zoë"}, {"name": "Bo"}],
    "actions": [{"seat": 0, "roll": [2, 5]}, {"seat": 0, "flip": [4, 3]}],
}


@pytest.mark.parametrize("line", reference("games"))
def test_reference_games_replay_to_their_results(line):
    game = loads(json.dumps(line["record"])).game
    assert (
        json.loads(json.dumps({key: getattr(game, key) for key in line["result"]}))
        == line["result"]
    )


def test_a_record_is_written_in_the_latest_version_with_every_rule_that_applies():
    written = json.loads(dumps(recorded()))
    assert written["version"] == VERSION
    assert set(OPTIONS) - set(written["rules"]) == {"limit", "doubles"}


@pytest.mark.parametrize("line", reference("refused"))
def test_reference_refusals_name_their_action(line):
    with pytest.raises(InvalidRecord, match=f"at action {line['refused_action']}: "):
        loads(json.dumps(line["record"]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_reads_however_an_editor_saved_it(encoding):
    text = json.dumps(GOOD, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    game = loads(text.encode(encoding)).game
    assert loads(f"\ufeff{text}").game == game
    assert (game.players, game.seats[0].open) == (("Zoë", "Bo"), (1, 2, 5, 6, 7, 8, 9))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "chess"}, '"format"'),
        ({"version": 4}, "version 4: it needs a newer"),
        ({"version": True}, '"version"'),
        ({"rules": []}, '"rules"'),
        ({"rules": {"tiles": 5}}, "tiles must be"),
        ({"players": ["Ada"]}, '"players"'),
        ({"players": [{}]}, 'each with a "name"'),
        ({"players": [{"name": 7}]}, "cannot be set up: A name must be text"),
        ({"actions": None}, '"actions"'),
        ({"actions": [7]}, "action 1"),
        ({"actions": [{"seat": 0, "roll": [1, 2], "flip": [3]}]}, "action 1"),
        ({"actions": [{"seat": False, "roll": [1, 2]}]}, "action 1: There is no seat"),
        ({"actions": [{"seat": 0, "roll": [1.0, True]}]}, "action 1: Dice must be"),
        ({"actions": [{"seat": 0, "left": [1, 1]}]}, "action 1: Tile 1 is repeated"),
        ({"extra": json.loads("[" * 99 + "]" * 99)}, "too deeply under 'extra'"),
    ],
)
def test_a_bad_record_names_the_place(change, cause):
    with pytest.raises(InvalidRecord, match=cause):
        loads(json.dumps(GOOD | change))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{\n"format": "shut', "not valid JSON .* line 2 column 11"),
        (b'{"format": "shutthebox" "version": 1}', "Expecting ',' .* column 25"),
        (b"\r\nname,score\r\nAda,7", "not valid JSON"),
        (b"\x89PNG\r\n", "save it as UTF-8"),
        ('{"players": [{"name": "Łucja"}]}'.encode("cp1250"), "save it as UTF-8"),
        (b"\n" + b"[" * 500_000, "too deeply"),
        (b'{"version": ' + b"9" * 9999 + b"}", "9999 digits"),
        (b'{"version": 1, "version": 2}', "'version' is repeated"),
        (b" " * (MAX_BYTES + 1), "16 MiB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_damaged_file_is_refused(data, cause):
    with pytest.raises(InvalidRecord, match=cause):
        loads(data)


def test_optional_keys_survive_a_save(tmp_path):
    given = GOOD | {"pub": {"name": "\ud800 Arms"}, "players": [{"name": "Ada", "hat": 7}]}
    save(loads(json.dumps(given)), tmp_path / "game.json")
    kept = json.loads(dumps(load(tmp_path / "game.json")))
    assert (kept["pub"], kept["players"]) == (given["pub"], given["players"])
    assert [each.name for each in tmp_path.iterdir()] == ["game.json"]


def test_what_is_written_is_always_valid_json():
    odd = r'{"odd": [NaN, 1e999, -Infinity, "NaN \" Infinity", "\ud800"], '
    written = dumps(loads(odd + json.dumps(GOOD)[1:])).encode()
    kept = json.loads(written, parse_constant=pytest.fail)["odd"]
    assert kept == [None, inf, -inf, 'NaN " Infinity', "\ud800"]


def test_a_record_that_stops_anywhere_is_refused():
    text = json.dumps(GOOD | {"odd": [True, -1.5e-7]}, indent=1)
    for length in range(1, len(text)):
        with pytest.raises(InvalidRecord, match="not valid JSON"):
            loads(text[:length])


def test_load_puts_the_files_name_before_the_cause(tmp_path):
    (path := tmp_path / "game.json").touch()
    with pytest.raises(InvalidRecord) as error:
        load(path)
    assert str(error.value) == f"{path}: The file is empty"


def test_an_upload_has_room_for_the_longest_game_of_99_rounds():
    turn = [{"seat": 39, "roll": [6, 6]}, {"seat": 39, "flip": [12]}] * 12
    unplayed = GOOD | {"as many actions": turn * 40 * 99}  # To replay them would take seconds.
    assert loads_upload(json.dumps(unplayed).encode()).game.players == ("Zoë", "Bo")


@pytest.mark.parametrize("item", ["[]", "{}", "0.5"])
def test_only_an_upload_is_refused_for_its_number_of_items(item):
    data = f'{{"extra": [{",".join([item] * MAX_UPLOAD_ITEMS)}], {json.dumps(GOOD)[1:]}'.encode()
    with pytest.raises(InvalidRecord, match="limit is 1,000,000 keys and values"):
        loads_upload(data)
    assert len(loads(data).notes["extra"]) == MAX_UPLOAD_ITEMS


def test_an_upload_keeps_no_more_than_a_review_reads():
    players = [{"name": "Ada", "bot": "random", "hat": "x" * 999}]
    given = GOOD | {"goal": "shut", "dice": [[]] * 999, "pub": "x" * 999, "players": players}
    record = loads_upload(json.dumps(given).encode())
    assert (record.notes, record.player_notes) == ({"goal": "shut"}, {0: {"bot": "random"}})
