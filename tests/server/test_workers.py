"""Nobody's slow job holds up anyone else. Here a job is slow because the test holds it."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from importlib import import_module
from itertools import count
from threading import Event
from time import sleep

import pytest

from shutthebox.analysis.solver.aims import aim_for, is_ready
from shutthebox.analysis.solver.progress import Stopped, check_wanted, is_wanted, on_progress
from shutthebox.engine.rules import Rules
from shutthebox.host import call, reading
from shutthebox.server import workers
from tests.server.test_looking_back import finished
from tests.serving import Device, eventually, plant, serving

KEY = "w" * 43


@pytest.fixture
def held(monkeypatch):
    """Makes a function wait until `held.set()`, and lists the calls that it has kept waiting."""
    release = Event()

    def hold(owner, name, when=lambda *_: True):
        real, calls = getattr(owner, name), []

        def waiting(*args):
            if when(*args):
                calls.append(args)
                assert release.wait(60)
            return real(*args)

        monkeypatch.setattr(owner, name, waiting)
        return calls

    release.hold = hold
    yield release
    release.set()


DEAR = {"mode": "elimination", "tiles": 12, "limit": 100, "moves": "single"}


@pytest.fixture
def endless(monkeypatch):
    """Makes 12-tile solves go on for as long as they are wanted, and lists those that are."""
    solve, running = workers.aim_for, []

    def spin(rules, *rest):
        if rules.tiles < 12:
            return solve(rules, *rest)
        running.append(rules.limit)
        try:
            while True:
                sleep(0.01)
                on_progress.get()(0.25)
                check_wanted()
        finally:
            running.remove(rules.limit)

    monkeypatch.setattr(workers, "aim_for", spin)
    monkeypatch.setattr(workers, "GRACE", 0.3)
    return running


def ask_for_a_dear_hint(device, limit):
    """Gives the open connection, on which no answer will come."""
    view = device.make("Ada", "Bo", **DEAR | {"limit": limit})
    waiting = socket.create_connection(("127.0.0.1", device.server.settings.port))
    head = f"Host: localhost\r\nCookie: {device.headers['Cookie']}\r\n\r\n"
    waiting.sendall(f"GET /api/tables/{view['id']}/hint?seat=0 HTTP/1.1\r\n{head}".encode())
    return waiting


def test_a_perfect_bots_game_is_solved_while_people_play_and_says_how_far_it_is(tmp_path, endless):
    with serving(tmp_path) as server:
        ada = Device(server)
        view = ada.make("Ada", "optimal", dice="app", **DEAR | {"limit": 96})
        eventually(lambda: ada.look(view) and ada.ask("solved_so_far", id=view["id"]) == 0.25)
        assert ada.move(view)["revision"] > view["revision"]
        assert ada.ask("solved_so_far", id=ada.make("Ada", "Bo")["id"]) is None
    eventually(lambda: not endless)


def test_a_dear_game_is_solved_only_while_someone_waits_and_one_at_a_time_for_them(
    ada, bo, endless
):
    ada.make("Ada", "Bo", **DEAR | {"limit": 97})
    with ask_for_a_dear_hint(ada, 98):
        eventually(lambda: endless == [98])
        with ask_for_a_dear_hint(ada, 99), ask_for_a_dear_hint(bo, 100):
            eventually(lambda: endless == [98, 100])
            rules = {"mode": "elimination", "limit": 46, "tiles": 10, "shut": "scores-zero"}
            view = bo.make("optimal", "Bo", dice="app", **rules)
            eventually(lambda: bo.look(view)["to_move"] == [1])
            assert bo.get(f"/api/tables/{view['id']}/hint?seat=1")["exact"]
            assert endless == [98, 100]
        eventually(lambda: endless == [98])
    eventually(lambda: not endless)


def test_a_real_solve_can_be_stopped_and_begun_again():
    rules, asked = Rules(tiles=10, rounds=3, shut="scores-zero", one_die="never"), count()

    def solve_briefly():
        is_wanted.set(lambda: next(asked) < 20)
        aim_for(rules, 2)

    with pytest.raises(Stopped):
        copy_context().run(solve_briefly)
    assert not is_ready(rules, 2, "score")
    assert aim_for(rules, 2).players == 2


def test_phones_that_return_to_a_long_game_share_one_replay_and_hold_nobody_up(server, ada, held):
    view = {
        "id": plant(
            server.settings.data,
            KEY,
            " ".join(["0=1 1=1"] * 5 + ["0:1+1 0:2 0:1+1 1:1+1 1:2 1:1+1"] * 60),
            rounds=99,
        )
    }
    replays = held.hold(reading, "unpack")
    with ThreadPoolExecutor(12) as phones:
        looks = [phones.submit(Device(server).look, view) for _ in range(12)]
        eventually(lambda: replays)
        assert ada.kept([1], [2])["over"]
        held.set()
    assert [each.result()["actions"] for each in looks] == [370] * 12
    assert len(replays) == 1


def test_an_onlooker_who_waits_behind_their_own_jobs_does_not_hold_a_table_up(server, held):
    script = " ".join(["0=1 1=1"] * 5 + ["0:1+1 0:2 0:1+1 1:1+1 1:2 1:1+1"] * 60)
    ada, onlooker = Device(server, KEY), Device(server)
    view = ada.look({"id": plant(server.settings.data, KEY, script, rounds=99)})
    jobs = held.hold(import_module("shutthebox.reports.odds"), "explore")
    with ThreadPoolExecutor(2) as requests:
        requests.submit(onlooker.ask, "odds", query={})
        eventually(lambda: jobs)
        undoing = requests.submit(onlooker.page, "undo", id=view["id"], revision=1)
        for _ in range(6):
            view = ada.move(view)
        assert not undoing.done()
        held.set()
    assert undoing.result().status_code == 403


def test_a_second_reader_is_spared_the_review(ada, bo, held):
    held.set()
    reviews, game = (
        held.hold(import_module("shutthebox.analysis.review"), "review"),
        finished(ada, [1], [2]),
    )
    assert (ada.at(game, "review"), len(reviews)) == (bo.at(game, "review"), 1)


def test_a_tap_hurries_the_bots_until_the_player_is_up(tmp_path, monkeypatch):
    monkeypatch.setattr(call, "HURRIED", 0)
    with serving(tmp_path, bot_pause=600) as server:
        ada = Device(server)
        view = ada.make("highest", "random", "Ada", dice="score-only", rounds=2, shut="scores-zero")
        ada.at(view, "hurry")
        eventually(lambda: ada.look(view)["to_move"] == [2])
