import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from shutthebox import InvalidRecord
from shutthebox.engine import recordfile
from shutthebox.table.refusals import NotAllowed, NotNow
from tests.host.random_evenings import OFTEN, RandomEvening, tables_in
from tests.host.test_evening import THREE, days_game
from tests.phones import TODAY, Hosting, Phone, person, tally

SAMPLES = Path(__file__).parents[1] / "samples"


def moved(phone):
    """A phone on another host, to which this one's backup has been restored."""
    other = Phone(Hosting())
    phone.ask("groups")  # Its evenings are put in their groups first.
    other.hosting.now = phone.hosting.now + 0.5
    other.ask("restore", phone.back_up())
    return other


def swap(one, other):
    files = one.back_up(), other.back_up()
    return one.ask("restore", files[1]), other.ask("restore", files[0])


def latest(phone):
    return phone.look(
        max(phone.unfinished() + phone.ask("history")["games"], key=lambda each: each["played"])
    )


def screens(phone):
    """The data of every screen, with each table's id replaced by the order in which it turns up."""
    groups, history, home = phone.ask("groups"), phone.history(), phone.ask("home")
    found = [home, history, phone.ask("practice"), groups]
    for group in ({"group": each["id"]} for each in groups):
        found += [league := phone.ask("league", **group), phone.ask("spreadsheet", **group)]
        found += [phone.ask("rivals", name=each["name"], **group) for each in league["players"]]
    for game in home["unfinished"] + history["games"]:
        view = phone.look(game)
        remarks = [each["words"] for each in view["remarks"]]
        found.append(view | {"revision": 0, "remarks": remarks})
        found += [phone.at(game, "record")] if view["status"] != "lobby" else []
        found += [phone.at(game, "card")] if view["over"] and len(view["seats"]) == 1 else []
    # An evening has its first table's id only where it was begun.
    ids, text = (
        {},
        re.sub(r'"evening": ".*"|"id": ".*",(?=\s*"began")', "", json.dumps(found, indent=1)),
    )
    text = re.sub(r'"(id|group)": "[\w-]{11}"', "", text)  # Each phone makes its groups' ids.
    return re.sub(
        r'"[\w-]{22}"', lambda id: ids.setdefault(id[0], str(len(ids))), text
    ).splitlines()


ON_ONE_PHONE = OFTEN | {"restore": 0}


@pytest.mark.parametrize("seed", range(8))
def test_after_a_backup_and_a_restore_every_screen_is_the_same_and_again_changes_nothing(seed, ada):
    evening = RandomEvening(seed, [ada])
    for _ in range(300):
        evening.step()
    other = moved(ada)
    assert screens(other) == screens(ada)
    before = deepcopy([each.hosting.store.rows for each in (ada, other)])
    swap(ada, other)
    assert [each.hosting.store.rows for each in (ada, other)] == before


@pytest.mark.parametrize("seed", range(12))
def test_restoring_two_devices_into_each_other_loses_nothing_and_they_then_agree(seed, ada):
    evening = RandomEvening(seed, [ada])
    for _ in range(120):
        evening.step(weights=ON_ONE_PHONE | {"remove": 0})
    other, played = moved(ada), []
    for phone in (ada, other):
        apart = RandomEvening(f"{seed} {phone is ada}", [phone], [latest(phone)])
        for _ in range(60):
            apart.step(weights=ON_ONE_PHONE | {"remove": 0, "undo": 0, "correct": 0, "go_back": 0})
        played += [(each.origin, each.actions) for each in tables_in(phone.hosting) if each.actions]
    swap(ada, other)
    for phone in (ada, other):
        kept = tables_in(phone.hosting)
        for origin, actions in played:
            assert any(e.origin == origin and e.actions[: len(actions)] == actions for e in kept)
        assert all(sum(tally(phone.look({"id": each.id})).values()) == 0 for each in kept)
    ours, theirs = (sum(each["games"] for each in phone.leagues()) for phone in (ada, other))
    assert ours == theirs


def test_an_evening_stays_one_evening_with_its_waiting_lobby(ada):
    first = ada.kept([1], [2], [3], names=THREE, stake=2)
    lobby = ada.at(ada.score(ada.at(first, "rematch"), [2], [1], [3]), "rematch", lobby=True)
    ada.at(lobby, "leave", name="Cy")
    other = moved(ada)
    second, first = other.ask("history")["games"]
    with pytest.raises(NotNow, match="stands"):
        other.correct(first, 1, 0, 9)
    other.correct(second, 1, 1, 9)
    assert tally(other.look(other.unfinished()[0])) == {"Ada": 8, "Bo": -4, "Cy": -4}


def test_a_class_stays_a_class_with_its_seats_free_and_a_backup_names_no_device(ada, bo):
    view = ada.make(open=True, led=True, order="own-pace")
    bo.at(view, "join", name="Bo")
    bo.act(bo.look(ada.at(view, "start")), roll=[1, 2])
    assert not {ada.device, bo.device} & set(re.findall(r"\w+", ada.back_up().decode()))
    teacher = moved(ada)
    pupil, view = teacher.another(), latest(teacher)
    assert (view["led"], view["yours"], pupil.look(view)["seats"][0]["dice"]) == (True, [], [])
    assert pupil.at(view, "join", name="bo", newcomer=True)["seats"][0]["dice"] == [1, 2]


def test_practice_and_a_streak_come_along_even_if_the_days_game_was_removed(ada):
    ada.at(days_game(ada), "remove")
    ada.at(ada.kept([1], [2]), "remove")
    ada.ask("practised", progress={"stock 3": [TODAY, True]})
    other = moved(ada)
    assert other.ask("home")["daily"] == {"status": "over", "streak": 1}
    assert other.ask("practice")["progress"] == {"stock 3": [TODAY, True]}
    assert (other.ask("history")["games"], b"Bo" in ada.back_up()) == ([], False)


def test_a_removed_game_comes_back_from_an_earlier_backup(ada):
    game, file = ada.kept([1], [2]), ada.back_up()
    ada.at(game, "remove")
    assert (ada.ask("restore", file), latest(ada)["id"]) == ("Restored 1 game.", game["id"])


def test_restoring_again_brings_an_early_end_and_a_rename_to_the_same_table(ada):
    view = ada.kept([1], names=THREE)
    other = moved(ada)
    old = latest(other)
    ada.at(ada.at(view, "end"), "rename", person=person(view, "Bo"), to="Beau")
    assert swap(ada, other) == ("1 game was here already.", "Restored 1 game.")
    assert (other.look(old)["over"], other.look(old)["seats"][1]["name"]) == (True, "Beau")
    assert (other.unfinished(), other.league()) == ([], ada.league())
    with pytest.raises(NotNow):
        other.act(old, left=[2])


def test_a_correction_replaces_what_it_corrected_and_two_different_ones_are_both_kept(ada):
    view = ada.kept([1], [2], [3], rounds=2)
    other = moved(ada)
    ada.score(ada.correct(view, 1, 0, 4), [1])
    swap(ada, other)
    assert (other.unfinished(), latest(other)["sheet"]) == ([], [[4, 2], [3, 1]])
    ada.correct(view, 1, 0, 5)
    other.correct(latest(other), 1, 0, 6)
    assert all("both forms of it are kept" in words for words in swap(ada, other))
    for phone in (ada, other):
        assert sorted(phone.look(each)["totals"] for each in phone.ask("history")["games"]) == [
            [8, 3],
            [9, 3],
        ]
    assert swap(ada, other) == ("2 games were here already.",) * 2


def test_a_game_played_on_one_device_joins_a_correction_made_on_the_other(ada):
    first = ada.kept([1], [2], stake=3)
    other = moved(ada)
    ada.correct(first, 1, 0, 9)
    other.score(other.at(latest(other), "rematch"), [2], [1])
    swap(ada, other)
    assert ada.league() == other.league() == [("Bo", 2, 6), ("Ada", 0, -6)]
    assert latest(ada)["chips"] == latest(other)["chips"] == [-6, 6]


def test_a_file_can_neither_take_a_seat_nor_overwrite_a_game_that_others_share(ada, bo):
    view = ada.make("Ada", open=True, dice="score-only")
    bo.at(view, "join", name="Bo")
    view = ada.at(view, "start")
    other = moved(bo)
    other.score(latest(other), [9])
    bo.ask("restore", other.back_up())
    assert (ada.look(view)["actions"], len(bo.unfinished())) == (0, 2)
    with pytest.raises(NotAllowed):
        bo.act(view, left=[1])


def test_a_backup_too_large_to_restore_is_written_in_parts_that_are_not(ada, monkeypatch):
    view = ada.kept([1], [2], stake=1)
    for _ in range(40):
        view = ada.score(ada.at(view, "rematch"), [1], [2])
    monkeypatch.setattr(recordfile, "MAX_UPLOAD_ITEMS", 600)
    other, parts = Phone(), ada.ask("back_up")
    for text in parts:
        other.ask("restore", text.encode())
    assert (len(parts) > 2, screens(other)) == (True, screens(ada))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG", "cannot be read as text"),
        (b"[]", "neither a Shut the Box backup nor a saved game"),
        (b'{"format": "shutthebox-backup", "version": 3}', "needs a newer"),
        (b'{"format": "shutthebox-backup", "version": 2, "evenings": [{', "not valid JSON"),
    ],
)
def test_a_file_that_is_no_backup_says_what_it_is(ada, data, cause):
    with pytest.raises(InvalidRecord, match=cause):
        ada.ask("restore", data)


def test_one_games_record_is_left_for_the_review_to_open(ada):
    assert ada.ask("restore", b'{"format": "shutthebox"}') is None


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


LONG = "x" * 5000
DAMAGE = [None, -1, 10**400, float("nan"), True, "", "0 flip 9", "\ud800", [[]], {"a": 1}, LONG]


@pytest.mark.parametrize("sample", ["1.1/backup.json", "backup-v2.json"])
def test_any_damage_is_refused_in_words_or_else_leaves_games_that_work_and_no_long_text(sample):
    whole = json.loads((SAMPLES / sample).read_bytes())
    key, refused = "games" if whole["version"] == 1 else "evenings", 0
    for file in (whole | {key: [each]} for each in whole[key][1:]):
        for *path, last in filter(None, places(file)):
            for wrong in DAMAGE:
                inner = damaged = deepcopy(file)
                for step in path:
                    inner = inner[step]
                inner[last], phone = wrong, Phone()
                try:
                    phone.ask("restore", json.dumps(damaged).encode())
                except InvalidRecord:
                    refused += not phone.hosting.store.rows
                    continue
                for each in phone.unfinished() + phone.ask("history")["games"]:
                    assert sum(tally(phone.look(each)).values()) == 0
                assert LONG.encode() not in phone.back_up()
                moved(phone)
    assert refused > 1000
