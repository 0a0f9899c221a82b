import asyncio
import itertools
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from threading import Timer

import httpx
import pytest

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.rows import Write
from shutthebox.server.datafile import FILE_NAME
from shutthebox.server.store import Store
from shutthebox.server.writing import Conflict
from tests.host.store_contract import check_store
from tests.host.test_backup import SAMPLES
from tests.phones import MemoryStore
from tests.serving import Device, Process, eventually, plant, serving

KEY = "k" * 43


def sql(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)


def test_writes_are_durable(tmp_path):
    with closing(Store(tmp_path)) as store:
        settings = [
            store.database._connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["wal", 2]


def test_a_failed_write_is_a_503_and_changes_nothing(tmp_path):
    with serving(tmp_path) as server:
        ada = Device(server)
        view = ada.make("Ada")
        sql(
            tmp_path,
            "CREATE TRIGGER full BEFORE UPDATE ON rows WHEN old.key GLOB 'entry *' "
            "BEGIN SELECT RAISE(FAIL, 'x'); END",
        )
        assert "nothing has changed" in ada.act(view, status=503, roll=[1, 2])["detail"]
        assert ada.look(view) == view
        assert server.driver.store.load([key := f"table {view['id']}"])[0][key].revision == 1
        sql(tmp_path, "DROP TRIGGER full")
        assert ada.act(view, roll=[1, 2])["revision"] == 2


def test_a_server_cannot_overwrite_what_another_program_has_stored(tmp_path):
    with serving(tmp_path) as server:
        ada = Device(server)
        view = ada.make("Ada")
        moved_on = """replace(text, '"person"', '"step":1,"person"')"""
        sql(tmp_path, f"UPDATE rows SET revision=7, text={moved_on} WHERE key GLOB 'table *'")
        ada.act(view, status=409, roll=[6, 6])
        assert (ada.look(view)["revision"], ada.look(view)["actions"]) == (7, 0)


def scribble(folder):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda folder: sql(folder, "PRAGMA user_version=99"), "needs a newer shutthebox"),
        (lambda folder: sql(folder, "PRAGMA application_id=1"), "another program"),
        (lambda folder: (folder / FILE_NAME).write_bytes(b"not a database" * 99), "damaged"),
        (scribble, "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_and_left_untouched(tmp_path, harm, cause):
    plant(tmp_path, KEY, "0:3+4")
    harm(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(ShutTheBoxError, match=cause):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_busy_port_gets_a_sentence(server, tmp_path):
    command = [*Process(tmp_path).command, "--port", str(server.settings.port)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"Port {server.settings.port} is busy" in result.stderr


def test_no_answered_action_is_lost_however_often_the_server_is_killed(tmp_path):
    rng = Random(1)
    with Process(tmp_path) as server:
        ada = Device(server)
        view = ada.make("Ada", "Bo", dice="app", rounds=99, shut="scores-zero")
        bots = ada.make("highest", "random", rounds=9, shut="scores-zero")
        answered = {}
        for _ in range(4):
            found = ada.look(view)
            assert view["actions"] <= found["actions"] <= view["actions"] + 1
            view = found
            with suppress(httpx.TransportError):
                for count in itertools.count():
                    if count == 2:
                        Timer(rng.uniform(0, 0.1), server.process.kill).start()
                    seat = view["to_move"][0]
                    view = ada.move(view)
                    answered[view["actions"]] = view["seats"][seat]
            server.crash_and_restart()
            assert ada.key not in server.output
        actions = ada.get(f"/api/tables/{view['id']}/record")["actions"]
        assert len(answered) > 4
        for number, seat in answered.items():
            action = actions[number - 1]
            assert action.get("roll", action.get("flip")) == (seat["flipped"] or seat["dice"])
        before = ada.look(bots)["actions"]
        eventually(lambda: ada.look(bots)["actions"] > before)


def test_one_bad_write_does_not_fail_those_that_share_its_commit(tmp_path):
    async def both(store):
        writes = ([Write(key, "", None, revision, True)] for key, revision in [("a", 5), ("b", 1)])
        return await asyncio.gather(*map(store.commit, writes), return_exceptions=True)

    with closing(Store(tmp_path)) as store, ThreadPoolExecutor(1) as thread:
        refused, stored = thread.submit(asyncio.run, both(store)).result()
        assert (type(refused), stored, store.load(["a", "b"])[0]) == (
            Conflict,
            None,
            {"a": None, "b": (1, "")},
        )


class OnDisk:
    """The server's store, as the contract asks for one."""

    def __init__(self, store):
        self.load, self._store = store.load, store

    def commit(self, writes):
        with ThreadPoolExecutor(1) as thread, suppress(Conflict):
            return thread.submit(asyncio.run, self._store.commit(writes)).result() is None
        return False


def test_the_servers_store_and_the_tests_own_keep_the_contract(tmp_path):
    check_store(MemoryStore())
    with closing(Store(tmp_path)) as store:
        check_store(OnDisk(store))


def test_a_kill_in_the_middle_of_an_upgrade_leaves_the_database_to_be_upgraded_again(tmp_path):
    shutil.copy(SAMPLES / "1.1/database.db", tmp_path / FILE_NAME)
    script = """
import os, pathlib, sys
from shutthebox.server import store, writing
take_steps = writing.take_steps
writing.take_steps = lambda *given: (take_steps(*given), os._exit(9))
store.Store(pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    with serving(tmp_path) as server:
        assert len(Device(server, "a" * 43).unfinished()) == 3
