"""Stopping, backing up, restoring, and a disk that will not do."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.messages import Caller
from shutthebox.server import datafile
from shutthebox.server.datafile import FILE_NAME
from shutthebox.server.store import Store
from tests.phones import Hosting
from tests.serving import Device, Process, eventually, plant, serving


def run(*arguments, **settings):
    command = [sys.executable, "-m", "shutthebox", *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=os.environ | settings
    )


def names_at(view, store):
    return Hosting(store).outcome("whole_table", {"id": view["id"]}, Caller("")).reply.names


def alone_in(folder, file):
    folder.mkdir()
    shutil.copy(file, folder / FILE_NAME)
    return Store(folder)


def test_closing_the_window_leaves_every_game_in_the_one_file(tmp_path):
    with Process(tmp_path) as server:
        view = Device(server).make("Ada")
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(30) == 0
    assert {path.name for path in tmp_path.iterdir()} == {FILE_NAME, "server.lock"}
    assert names_at(view, alone_in(tmp_path / "copy", tmp_path / FILE_NAME)) == ["Ada"]


def test_an_idle_server_has_every_game_in_the_one_file(tmp_path):
    with Process(tmp_path) as server:
        view = Device(server).make("Ada")
        eventually(lambda: not (tmp_path / f"{FILE_NAME}-wal").stat().st_size)
    assert names_at(view, alone_in(tmp_path / "copy", tmp_path / FILE_NAME)) == ["Ada"]


def test_a_backup_of_a_running_server_is_restored_as_the_manual_says(tmp_path):
    data, manual = tmp_path / "games", Path("docs/hosting.md").read_text()
    restore = re.search(r"```shell\n(cd games\n.*?)```", manual, re.DOTALL)[1]
    with Process(data) as server:
        ada = Device(server)
        view = ada.act(ada.make("Ada"), roll=[3, 4])
        for _ in range(2):  # The second replaces the first.
            assert "Copied 1 game" in run("backup", tmp_path / "copy.db", "--data", data).stdout
        later = ada.make("Bo")
        server.__exit__()
        subprocess.run(["sh", "-ec", restore], cwd=tmp_path, check=True)
        server.__enter__()
        assert ada.look(view) == view
        ada.get(f"/api/tables/{later['id']}", 404)
    assert {path.name for path in tmp_path.iterdir()} == {"games", "copy.db"}
    assert names_at(later, Store(data / "replaced")) == ["Bo"]


def test_a_backup_replaces_nothing_but_a_backup(tmp_path):
    with pytest.raises(ShutTheBoxError, match="nothing to back up"):
        datafile.back_up(tmp_path, tmp_path / "copy.db")
    plant(tmp_path, "k" * 43)
    (tmp_path / "notes.txt").write_text("precious")
    for name in (FILE_NAME, "notes.txt"):
        with pytest.raises(ShutTheBoxError, match="is no backup"):
            datafile.back_up(tmp_path, tmp_path / name)
    with pytest.raises(ShutTheBoxError, match="no folder"):
        datafile.back_up(tmp_path, tmp_path / "nowhere" / "copy.db")


def test_a_second_server_says_where_the_first_is_and_a_bare_command_opens_it(tmp_path):
    browser, data = tmp_path / "browser", tmp_path / "shutthebox"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"')
    browser.chmod(0o755)
    with Process(data) as first:
        second = run("serve", "--data", data, "--port", "0")
        assert (second.returncode, first.address in second.stderr) == (1, True)
        assert run(XDG_DATA_HOME=str(tmp_path), BROWSER=str(browser)).returncode == 0
        assert (tmp_path / "opened").read_text().strip() == first.address
        first.crash_and_restart()


@pytest.mark.parametrize(
    ("limit", "words"), [("max_page_count=1", "the disk is full"), ("query_only=ON", "read-only")]
)
def test_a_write_that_the_disk_refuses_names_the_cause(tmp_path, limit, words):
    with serving(tmp_path) as server:
        server.driver.store.database._connection.execute(f"PRAGMA {limit}")
        names = [{"name": f"Player {number}" * 4} for number in range(40)]
        assert words in Device(server).post("/api/tables", 503, players=names)["detail"]


@pytest.mark.parametrize(
    ("code", "free", "writable", "words"),
    [
        (sqlite3.SQLITE_IOERR_SHMSIZE, 0, True, "the disk is full"),
        (sqlite3.SQLITE_CANTOPEN, 1e9, False, "read-only"),
        (sqlite3.SQLITE_READONLY_DIRECTORY, 1e9, False, "read-only"),
        (sqlite3.SQLITE_BUSY, 1e9, True, "another program"),
        (sqlite3.SQLITE_IOERR, 1e9, True, "as SQLite put it"),
    ],
)
def test_a_disk_that_fails_at_the_start_is_not_called_damage(
    tmp_path, monkeypatch, code, free, writable, words
):
    def fail(*_, **__):
        error = sqlite3.OperationalError("as SQLite put it")
        error.sqlite_errorcode = code
        raise error

    plant(tmp_path, "k" * 43)
    monkeypatch.setattr(sqlite3, "connect", fail)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    monkeypatch.setattr(os, "access", lambda *_: writable)
    with pytest.raises(ShutTheBoxError, match=words) as refusal:
        Store(tmp_path)
    assert "damaged" not in str(refusal.value)


def test_all_works_where_a_read_only_open_fails(tmp_path, monkeypatch):
    def like_apples(path, **options):
        if "mode=ro" in str(path):
            raise sqlite3.OperationalError("unable to open database file")
        return connect(path, **options)

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", like_apples)
    with serving(tmp_path) as server:
        view = {"id": plant(tmp_path, "k" * 43, "0:3+4")}
        assert Device(server).look(view)["actions"] == 1
        assert datafile.back_up(tmp_path, tmp_path / "copy.db") == 1


def test_a_file_that_opens_only_for_reading_is_refused_at_the_start(tmp_path, monkeypatch):
    plant(tmp_path, "k" * 43)
    connect, read_only = sqlite3.connect, f"{(tmp_path / FILE_NAME).as_uri()}?mode=ro"
    monkeypatch.setattr(
        sqlite3, "connect", lambda _, **how: connect(read_only, **how | {"uri": True})
    )
    with pytest.raises(ShutTheBoxError, match="read-only"):
        Store(tmp_path)
