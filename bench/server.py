"""The cost of one action, however much is stored, and of looking back."""

import json
import re
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import sample
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from bench.engine import played
from bench.measure import report, seconds
from shutthebox.engine.recordfile import dumps
from shutthebox.engine.rules import Rules
from shutthebox.server.datafile import FILE_NAME
from shutthebox.table.formats import saved_game
from tests.phones import Phone
from tests.serving import Device, Process, keep

ENDLESS = {"rounds": 99, "shut": "scores-zero"}


def action_times(
    device: Device, view: dict, go_on: Callable[[int], bool] = lambda done: done < 400
) -> list[float]:
    times: list[float] = []
    while go_on(len(times)) and not view["over"]:
        sleep(0.005)  # to stay within the rate limit
        started = perf_counter()
        view = device.move(view)
        times.append((perf_counter() - started) * 1000)
    return times


def fresh(device: Device) -> dict:
    return device.make("P0", "P1", dice="app", **ENDLESS)


def at_move(device: Device, folder: Path, moves: int) -> dict:
    """Puts a table of eight, which has made so many moves, straight into the database."""
    record = played(8, Rules(first="listed", **ENDLESS), most=moves)
    table = saved_game.from_record(record, sha256(device.key.encode()).hexdigest()[:32])
    return device.look({"id": keep(folder, table)})


def multiply(folder: Path, ids: list[str], copies: int, tag: str) -> None:
    """Stores copies of some evenings of one game. `tag` is an SQL expression for who has them."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute("CREATE TEMP TABLE copies (old, new)")
        db.executemany(
            "INSERT INTO copies VALUES (?, hex(randomblob(11)))", [(e,) for e in ids] * copies
        )
        copied = "replace(text, old, new)"
        for kind in ("table", "entry", "evening"):
            source = f"FROM copies JOIN rows ON key='{kind} ' || old ORDER BY new"
            db.execute(f"INSERT INTO rows SELECT '{kind} ' || new, revision, {copied} {source}")
        db.execute(
            f"INSERT INTO tags SELECT {tag}, 'entry ' || new "
            "FROM copies JOIN tags ON key='entry ' || old"
        )


def large_backup(games: int, groups: int = 1) -> bytes:
    """Makes a backup of two-player games, five to an evening. Each group has other people."""
    phone = Phone()
    for _ in range(20):
        view = phone.make("Ada", "Bo", dice="app", stake=1, first="roll-off")
        for game in range(5):
            view = phone.at(view, "rematch") if game else view
            while not view["over"]:
                view = phone.move(view)
    file = json.loads(phone.back_up())
    text = json.dumps(file["evenings"])
    copies = (
        re.sub(r'"([\w-]{18})[\w-]{4}"', rf'"\g<1>{n:04}"', text).replace(
            '"Ada"', f'"Ada {n % groups}"'
        )
        for n in range(games // 100)
    )
    file["evenings"] = [each for copy in copies for each in json.loads(copy)]
    return json.dumps(file, separators=(",", ":")).encode()


def leagues(server: Process) -> None:
    """Opens a league of 500 games on a device that has no others, and on one with nine more."""
    devices = {"alone": Device(server), "among 5,000 in ten groups": Device(server)}
    for device, count in zip(devices.values(), (1, 10), strict=True):
        device.ask("restore", large_backup(500 * count, count))
    ids = {what: device.ask("groups")[0]["id"] for what, device in devices.items()}
    times: dict[str, list[float]] = {what: [] for what in devices}
    for _ in range(7):
        server.crash_and_restart()  # so that nothing has been counted yet
        Device(server).ask("groups")
        for what, device in sample(list(devices.items()), 2):
            started = perf_counter()
            assert device.ask("league", group=ids[what])["league"]["games"] == 500
            times[what].append((perf_counter() - started) * 1000)
    for what in devices:
        report(f"a league of 500 games, {what}", median(times[what]), "ms")


def through_an_evening(device: Device) -> None:
    """Times ten turns and ten corrections, in the first games of an evening and the last."""
    view, games = device.make("Ada", "Bo", dice="score-only", rounds=5, stake=1), []
    for game in range(104):
        times = {"action": [], "correction": []}
        for turn in range(10):
            sleep(0.01)  # to stay within the rate limit
            started = perf_counter()
            view = device.act(view, left=[1 + turn % 2])
            times["action"].append(perf_counter() - started)
            if game < 5 or game >= 99:
                started, fields = perf_counter(), {"round": 1, "seat": 0, "left": [3 + turn % 2]}
                view = device.send(view, "correct", revision=view["revision"], **fields)
                times["correction"].append(perf_counter() - started)
        games.append(times)
        view = device.send(view, "rematch")
    for what in ("action", "correction"):
        for which, some in [("first", games[:5]), ("hundredth", games[99:])]:
            taken = median(time for times in some for time in times[what])
            report(f"  a kept score's {what}, about the {which} game", taken * 1000, "ms", most=10)


def finished(device: Device, **rules: object) -> str:
    view = device.make("Ada", "Bo", dice="app", **rules)
    while not view["over"]:
        view = device.move(view)
    return view["id"]


def meanwhile(what: str, player: Device, work: Callable[[], object]) -> None:
    view = fresh(player)
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        times = action_times(player, view, lambda done: not job.done())
        job.result()
    report(f"  an action during {what}: 99th centile", quantiles(times, n=100)[-1], "ms", most=100)


def run() -> None:
    with TemporaryDirectory() as name, Process(Path(name)) as server:
        folder, ada, bo = Path(name), Device(server), Device(server)
        report("an action: median", median(action_times(bo, fresh(bo))), "ms", most=10)
        for moves in (10, 5000):
            times = action_times(bo, at_move(bo, folder, moves))
            report(f"  eight players, from move {moves:,}", median(times), "ms", most=10)

        through_an_evening(bo)

        match = {"id": finished(bo, rounds=5, shut="scores-zero")}
        server.crash_and_restart()
        bo.at(bo.make("Ada", "Bo", rounds=5, shut="scores-zero"), "review")
        report(
            "review of five rounds",
            seconds(lambda: bo.at(match, "review"), 1) * 1000,
            "ms",
            most=200,
        )
        large = dumps(played(40, Rules(**ENDLESS)))
        meanwhile(
            "a review of 40 x 99 turns",
            bo,
            lambda: ada.ask("review_file", large),
        )

        games = [finished(ada) for _ in range(20)]
        ada.history()
        multiply(folder, games, 499, "tag")
        first = seconds(lambda: ada.ask("history"), 1)
        assert ada.ask("history")["pages"] == 1000
        history = seconds(lambda: ada.ask("history"))
        report("history of 10,000 games", history * 1000, "ms", most=200)
        report("  the first time, before they have been counted", first * 1000, "ms", most=200)
        meanwhile("that", bo, lambda: [ada.ask("history") for _ in range(15)])

        cy, backup = Device(server), large_backup(5000)
        report("restoring 5,000 games", seconds(lambda: cy.ask("restore", backup), 1), "s")
        report("  History straight afterwards", seconds(lambda: cy.ask("history"), 1), "s", most=2)
        report("  putting them in a group", seconds(lambda: cy.ask("groups"), 1), "s")
        assert cy.ask("groups")[0]["games"] == 5000
        leagues(server)

        multiply(folder, games, 4500, "hex(randomblob(16))")
        times = action_times(bo, fresh(bo))
        report("an action, with 100,000 games stored: median", median(times), "ms", most=10)
        report("  a restart with them", seconds(server.crash_and_restart, 1), "s")
