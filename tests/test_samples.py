"""What each release stored must open, whole, for good. A sample is added, and never edited."""

import json
import shutil
from pathlib import Path

import shutthebox
from shutthebox.device.calls import DEVICE, upgrade
from shutthebox.engine.recordfile import VERSION
from shutthebox.host.rows import Write
from shutthebox.server.datafile import FILE_NAME, MIGRATIONS
from shutthebox.table.formats import backup, sent_evening
from tests.phones import Phone
from tests.serving import Device, serving
from tests.terminal.conftest import Command

SAMPLES = Path(__file__).parent / "samples"


def test_there_is_a_sample_of_every_version():
    assert len(list(SAMPLES.glob("record-v*.json"))) == VERSION
    assert len(list(SAMPLES.glob("database-v*.db"))) == len(MIGRATIONS)
    assert len(list(SAMPLES.glob("backup-v*.json"))) == backup.VERSION
    assert len(list(SAMPLES.glob("evening-v*.json"))) == sent_evening.VERSION
    store = Path(shutthebox.__file__).with_name("web") / "js/transport/device/store.js"
    assert f"VERSION = {len(list(SAMPLES.glob('browser-store-v*.json')))};" in store.read_text()


def test_a_version_1_record():
    record = shutthebox.load(SAMPLES / "record-v1.json")
    assert record.game.players == ("Zoë", "Perfect bot")
    assert (len(record.actions), record.game.totals, record.game.winners) == (34, (33, 28), (1,))
    assert (record.notes["dice"], record.player_notes) == ("real", {1: {"bot": "optimal"}})


def test_a_version_1_database(tmp_path):
    shutil.copy(SAMPLES / "database-v1.db", tmp_path / FILE_NAME)
    with serving(tmp_path, bot_pause=600, lobby_life=float("inf")) as server:
        zoe, bo = Device(server, "a" * 43), Device(server, "b" * 43)
        rematch, lobby, scored = map(zoe.look, zoe.unfinished())  # It is her go in the first.
        assert (lobby["status"], lobby["rules"]["tiles"], lobby["yours"]) == ("lobby", 12, [0])
        assert (scored["dice"], scored["totals"], scored["seats"][1]["held_by"]) == (
            "score-only",
            [10, 0],
            "bot",
        )
        assert (rematch["chips"], rematch["seats"][1]["held_by"]) == ([-5, 5], "stand-in")
        assert zoe.act(rematch, flip=[3, 4])["seats"][0]["step"] == 2

        history = bo.history()
        [finished] = map(bo.look, history["games"])
        assert (finished["totals"], finished["yours"], finished["rematch"]) == (
            [42, 34],
            [1],
            rematch["id"],
        )
        assert [(each["name"], each["wins"]) for each in bo.group()["players"]] == [
            ("Zoë", 0),
            ("Bo", 1),
        ]


def test_a_version_1_terminal_save_is_played_on_with_its_bot_and_its_seed(tmp_path):
    shutil.copy(SAMPLES / "terminal-save-v1.json", tmp_path / "game.json")
    output = Command(tmp_path)("play", "--resume", "game.json", typed="5||quit")
    assert "Your roll." in output
    saved = shutthebox.load(tmp_path / "game.json")
    assert saved.actions[3:] == (shutthebox.Flip(0, [5]), shutthebox.Roll(0, [4, 2]))
    assert (saved.notes["seed"], saved.player_notes) == (7, {1: {"bot": "highest"}})


def test_a_version_2_database(tmp_path):
    shutil.copy(SAMPLES / "database-v2.db", tmp_path / FILE_NAME)
    with serving(tmp_path, lobby_life=float("inf")) as server:
        phone = Device(server, "a" * 43)
        lobby, rematch = map(phone.look, phone.unfinished())
        assert (lobby["status"], lobby["seats"][0]["name"]) == ("lobby", "Zoë")
        assert (rematch["chips"], rematch["news"]) == ([-5, 5], "You rolled 3 + 4 = 7.")
        assert rematch["seats"][0]["unnamed"]
        history = phone.history()
        assert history["games"][0]["ending"].startswith("Bo won")
        careers = [
            (each["name"], each["games"], each["chips"]) for each in phone.group()["players"]
        ]
        assert careers == [("You", 1, -5), ("Bo", 0, 5)]  # A stand-in played for Bo.


def test_a_version_1_backup(tmp_path):
    with serving(tmp_path, bot_pause=600) as server:
        phone = Device(server)
        answer = phone.page("restore", (SAMPLES / "backup-v1.json").read_bytes())
        assert answer.json().startswith("Restored 3 games.")
        long, rematch = map(phone.look, phone.unfinished())
        assert [(each["name"], each["held_by"]) for each in long["seats"]] == [
            ("Zoë", "device"),
            ("High-tile bot", "bot"),
        ]
        assert (rematch["chips"], rematch["news"]) == ([-5, 5], "You rolled 3 + 4 = 7.")
        assert phone.act(rematch, flip=[7])["actions"] == 2
        assert phone.history()["games"][0]["ending"].startswith("Bo won")


def test_a_version_2_record():
    game = shutthebox.load(SAMPLES / "record-v2.json").game
    assert (game.rules.start, game.rules.operations) == ("three-down", "add-subtract")
    assert (game.outcome, game.chips) == (("most-points", (0,)), (6, -4, -2))


def test_a_version_3_record():
    record = shutthebox.load(SAMPLES / "record-v3.json")
    assert (record.actions[0], record.game.totals) == (shutthebox.Score(0, 15), (15, 6, 0))


# Release 1.1 added keys to every format. Its samples are all of one device's day: the day's game,
# a tie and half of its play-off, a correction that holds two turns back, and a lesson.


def check_the_correction(view):
    assert (view["sheet"][0], view["held"]) == ([4, 1, 2], [[2, 1, 3], [2, 2, 4]])
    assert [each["name"] for each in view["bench"]] == ["Gus"]


def check_the_day(phone):
    lesson, corrected, play_off = map(phone.look, phone.unfinished())
    assert (lesson["sums"], lesson["seats"][0]["answering"]) == (True, True)
    check_the_correction(corrected)
    assert phone.act(corrected, left=[1])["totals"] == [5, 4, 6]
    assert (play_off["play_off"], play_off["chips"]) == (True, [1, 1])
    after = phone.at(phone.act(play_off, left=[5]), "rematch")
    assert ([each["name"] for each in after["seats"]], after["chips"]) == (
        ["Ada", "Bo", "Cy"],
        [1, -2, 1],
    )
    assert phone.league() == [("Ada", 1, 1), ("Cy", 0, 1), ("Bo", 0, -2)]
    assert phone.ask("home")["daily"] == {"status": "over", "streak": 1}
    return lesson, corrected


def test_a_database_from_release_1_1(tmp_path):
    shutil.copy(SAMPLES / "1.1/database.db", tmp_path / FILE_NAME)
    with serving(tmp_path) as server:
        lesson, corrected = check_the_day(Device(server, "a" * 43))
        assert (lesson["led"], lesson["ranking"]) == (True, False)
        assert corrected["remarks"][0]["words"] == "You corrected Zoë's round 1 from 13 to 4."


def test_a_backup_from_release_1_1(tmp_path):
    with serving(tmp_path) as server:
        phone = Device(server)
        phone.page("restore", (SAMPLES / "1.1/backup.json").read_bytes())
        check_the_day(phone)


def test_a_browser_store_from_release_1_1():
    rows, phone = (
        json.loads((SAMPLES / "1.1/browser-store.json").read_bytes()),
        Phone(device=DEVICE),
    )
    assert phone.hosting.store.commit([Write(**each) for each in upgrade(rows)])
    day, tie, play_off, corrected = map(phone.look, rows)
    assert (day["day"], tie["winners"], play_off["previous"]) == ("2026-12-25", [0, 2], tie["id"])
    check_the_correction(corrected)
    assert phone.ask("restore", (SAMPLES / "1.1/backup.json").read_bytes()).startswith(
        "Restored 1 game. 4 games were here already."
    )


# The formats that came with evenings and groups hold that same day, and a club's closed season.


def check_the_day_and_the_club(phone):
    assert check_the_day(phone)[0]["led"]
    [(since, until)] = phone.group("Zoë\u2019s club")["seasons"]
    assert phone.league("Zoë\u2019s club", since=since, until=until) == [
        ("Robert", 2, 0),
        ("Zoë", 0, 0),
    ]


def test_a_version_1_evening_as_a_file_and_as_a_link():
    phone, link = Phone(), (SAMPLES / "evening-link-v1.txt").read_text()
    in_file = phone.ask("restore", (SAMPLES / "evening-v1.json").read_bytes())["link"]
    said = [phone.ask("take_evening", text=e, to={}, same_as={})["words"] for e in (link, in_file)]
    assert said == ["1 game was added.", "It was here already."]
    assert phone.league("Zoë\u2019s club") == [("Robert", 1, 0), ("Zoë", 0, 0)]


def test_a_version_3_database(tmp_path):
    shutil.copy(SAMPLES / "database-v3.db", tmp_path / FILE_NAME)
    with serving(tmp_path) as server:
        check_the_day_and_the_club(Device(server, "a" * 43))


def test_a_version_2_backup():
    phone = Phone()
    phone.ask("restore", (SAMPLES / "backup-v2.json").read_bytes())
    check_the_day_and_the_club(phone)
    assert phone.ask("practice")["progress"] == {"stock 0": ["2026-12-25", True]}


def test_a_version_2_browser_store():
    rows, phone = json.loads((SAMPLES / "browser-store-v2.json").read_bytes()), Phone(device=DEVICE)
    assert phone.hosting.store.commit([Write(**each) for each in rows])
    check_the_day_and_the_club(phone)


def test_a_terminal_save_from_release_1_1(tmp_path):
    shutil.copy(SAMPLES / "1.1/record.json", tmp_path / "game.json")
    Command(tmp_path)("play", "--resume", "game.json", typed="1|quit")
    saved = shutthebox.load(tmp_path / "game.json")
    assert (saved.game.totals, saved.notes["not_playing"][0]["name"]) == ((5, 4, 6), "Gus")
