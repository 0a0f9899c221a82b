"""No visitor can fill a public server's disk or its memory, or keep others waiting."""

import asyncio
import gc
import shutil
import socket
import sqlite3
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from shutthebox.host import state
from shutthebox.host.rows import Write
from shutthebox.server import limits, store, timers
from shutthebox.server.datafile import FILE_NAME
from shutthebox.server.fairness import Turns
from shutthebox.server.store import Store
from shutthebox.server.writing import Conflict
from tests.phones import Hosting, Phone
from tests.serving import Device, eventually, next_view, serving

NEW_TABLE = {"players": [{"name": "Ada"}]}


def backup_of(games):
    phone = Phone()
    for _ in range(games):
        phone.kept([1], [2])
    return phone.back_up()


def test_on_a_low_disk_nothing_new_is_taken_but_games_go_on(server, ada, monkeypatch):
    view, backup = ada.make("Ada", dice="score-only"), backup_of(1)
    low = SimpleNamespace(total=10**9, free=limits.DISK_KEPT_FOR_PLAY - 1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: low)
        for refused in (ada.page("make", **NEW_TABLE), ada.page("restore", backup)):
            assert refused.status_code == 503
            assert "disk is nearly full" in refused.json()["detail"]
        assert ada.act(view, left=[1])["over"]
        assert len(ada.history()["games"]) == 1
    assert ada.ask("restore", backup) == "Restored 1 game."


def test_an_address_can_store_only_so_much_and_the_last_is_for_play(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STORED_AT_ONCE", 30_000)
    monkeypatch.setattr(limits, "STORED_BY_PLAY_ALONE", 10_000)
    with serving(tmp_path, url="https://box.test") as server:
        ada = Device(server)
        view = ada.make("Ada", dice="score-only")
        answers = [Device(server).page("make", **NEW_TABLE) for _ in range(30)]
        assert 5 < [each.status_code for each in answers].index(429) < 20
        assert "stored all that it may" in answers[-1].json()["detail"]
        assert ada.page("restore", backup_of(1)).status_code == 429
        assert ada.act(view, left=[1])["over"]
        elsewhere = Device(server, headers={"X-Forwarded-For": "203.0.113.9"})
        assert elsewhere.make("Bo")["status"] == "playing"


def test_a_shared_server_restores_only_so_much_for_one_device(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RESTORED_BY_A_DEVICE", 10_000)
    with serving(tmp_path, url="https://box.test") as server:
        ada = Device(server)
        assert [ada.page("restore", backup_of(4)).status_code for _ in range(2)] == [200, 413]
        assert len(ada.history()["games"]) == 4
    with serving(tmp_path) as own:
        assert Device(own, ada.key).ask("restore", backup_of(4)) == "Restored 4 games."


def test_large_files_and_replies_go_through_whole(ada, monkeypatch):
    monkeypatch.setattr(limits, "LARGE", 1000)
    monkeypatch.setattr("shutthebox.server.routes.LARGE", 1000)
    monkeypatch.setattr(store, "PIECE", 7)
    assert ada.ask("restore", backup_of(150)) == "Restored 150 games."
    assert Phone().ask("restore", ada.back_up()) == "Restored 150 games."
    assert len(ada.make("Ada")["seats"]) == 1


@pytest.mark.parametrize("ending", ["conflict", "crash"])
def test_a_commit_in_pieces_is_seen_whole_or_not_at_all(tmp_path, ending):
    writes = [Write(f"row {n}", "new", ["all"], guarded=True) for n in range(3 * store.PIECE)]

    def stored():
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
            return db.execute("SELECT count(*) FROM rows").fetchone()[0]

    async def fail(rows):
        await rows.commit([Write("old", "old")])
        if ending == "conflict":
            with pytest.raises(Conflict):
                await rows.commit([*writes, Write("old", "changed", revision=5, guarded=True)])
            return
        committing = asyncio.create_task(rows.commit(writes))
        while stored() == 1:
            await asyncio.sleep(0)
        committing.cancel()
        with pytest.raises(Conflict):  # If this were stored, it would be cleared away later.
            await rows.commit([Write("row 0", "another's")])
        assert rows.load(["row 0"], ["all"]) == ({"row 0": None}, {"all": []})

    async def try_again(rows):
        await rows.recover()
        assert stored() == 1
        await rows.commit(writes)
        assert len(rows.load(tags=["all"])[0]) == len(writes)

    for work in (fail, try_again):
        with closing(Store(tmp_path)) as rows:
            asyncio.run(work(rows))


def test_an_address_with_much_to_do_takes_turns_with_one_that_has_little():
    turns, served = Turns(), []

    async def work(address):
        await turns.wait(address)
        served.append(address)

    async def crowd():
        await asyncio.gather(*map(work, ["greedy"] * 50 + ["modest"] * 2))

    asyncio.run(crowd())
    assert (served[:4], len(served)) == (["greedy", "modest"] * 2, 52)


def test_bots_that_nobody_watches_share_one_slow_lane(tmp_path, monkeypatch):
    monkeypatch.setattr(timers, "_UNWATCHED_SHARE", 1e-9)  # After one move, it rests for ever.
    with serving(tmp_path, heartbeat=0.05, bot_pause=0.3) as server:
        ada = Device(server)
        views = [ada.make("highest", "random", dice="app", rounds=99) for _ in range(3)]

        def revisions():
            rows, _ = server.driver.store.load([f"table {each['id']}" for each in views])
            return [each.revision for each in rows.values()]

        eventually(lambda: sum(revisions()) > 3)
        before = revisions()
        eventually(lambda: ada.look(views[0])["actions"] > 3)
        assert revisions()[1:] == before[1:]


def test_an_address_has_only_so_many_requests_in_hand(server, ada, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_IN_HAND", 1)
    with socket.create_connection(("127.0.0.1", server.settings.port)) as slow:
        slow.sendall(b"POST /page/home HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n")
        eventually(lambda: ada.page("home").status_code == 429)
        assert ada.http.get("/").status_code == 200
    eventually(lambda: ada.page("home").status_code == 200)


def test_endless_headers_end_the_connection(server):
    sent = 0
    with socket.create_connection(("127.0.0.1", server.settings.port)) as talker, suppress(OSError):
        talker.sendall(b"GET / HTTP/1.1\r\n")
        while sent < 10**8:
            sent += talker.send(b"Chatter: " + b"x" * 10_000 + b"\r\n")
    assert sent < 10**8


def test_a_flood_of_requests_sent_ahead_ends_the_connection(server):
    answers = b""
    with socket.create_connection(("127.0.0.1", server.settings.port)) as talker, suppress(OSError):
        talker.sendall(b"GET /health HTTP/1.1\r\n\r\n" * 100)
        while answers.count(b"HTTP/1.1") < 100 and (more := talker.recv(10_000)):
            answers += more
    assert answers.count(b"HTTP/1.1") < 100


def test_a_stranger_has_only_so_many_connections(server, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 0)
    monkeypatch.setattr(limits, "may_be_a_proxy", lambda _: False)
    address = "127.0.0.1", server.settings.port
    with socket.create_connection(address, 20) as refused, suppress(ConnectionResetError):
        assert refused.recv(1) == b""


def test_memory_does_not_grow_with_the_number_of_tables_or_of_onlookers(monkeypatch):
    monkeypatch.setattr(state, "CACHE_BYTES", 50_000)
    hosting = Hosting()
    views = [Phone(hosting).make("Ada", "Bo") for _ in range(100)]
    for _ in range(100):
        Phone(hosting).look(views[-1])
    for cache in (hosting.host.tables, hosting.host._views):
        assert len(cache._used | cache._unused) < 30
    assert Phone(hosting).look(views[0])["id"] == views[0]["id"]


def test_requests_and_sockets_leave_nothing_for_the_garbage_collector(server, ada):
    view = ada.make("Ada", "Bo", dice="app")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        with ada.watch(view) as live:
            next_view(live)
        for _ in range(2):
            ada.page("act", id=view["id"], seat=0, step=0, throw=2)
            ada.page("restore", b"nonsense")
        eventually(lambda: not server.driver.watchers.of(view["id"]))
        gc.collect()
        kinds = {f"{type(each).__module__}.{type(each).__name__}" for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not [each for each in kinds if each.startswith(("shutthebox.server", "uvicorn"))]
