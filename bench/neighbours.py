"""What someone else's slow job does to a device's hint, bot and History."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from bench.engine import played
from bench.load import peak_megabytes
from bench.measure import report, seconds
from bench.server import ENDLESS, finished
from shutthebox.engine.presets import preset
from shutthebox.engine.recordfile import MAX_BYTES, MAX_UPLOAD_ITEMS
from shutthebox.engine.rules import Rules
from shutthebox.server.settings import Settings
from shutthebox.table.formats import saved_game
from tests.serving import Device, Process, keep

LIMITS = count(30)  # Each gives a game that the server has yet to solve.


def hint(device: Device) -> float:
    view = device.make("Ada", "Bo", mode="elimination", limit=next(LIMITS) % 16 + 30)
    return seconds(lambda: device.get(f"/api/tables/{view['id']}/hint?seat=0"), 1)


def bot(device: Device) -> float:
    """Times the perfect bot's first throw, less the pause that it always takes."""
    started = perf_counter()
    view = device.make("optimal", "Bo", dice="app", rounds=next(LIMITS) % 4 + 2)
    while not device.look(view)["actions"]:
        sleep(0.02)
    return perf_counter() - started - Settings.bot_pause


def history(device: Device) -> float:
    finished(device)
    return seconds(lambda: device.ask("history"), 1)


def beside(what: str, folder: Path, job: Callable[[Process], object]) -> None:
    """Times ordinary requests beside a slow job, on a new server that has solved nothing."""
    slowest = dict.fromkeys([hint, bot, history], 0.0)
    with Process(folder) as server, ThreadPoolExecutor(1) as pool:
        device, running = Device(server), pool.submit(seconds, lambda: job(server), 1)
        while True:
            for probe in slowest:
                slowest[probe] = max(slowest[probe], probe(device))
            if running.done():
                break
        report(what, running.result(), "s")
        for probe, taken in slowest.items():
            report(f"  beside it, the slowest {probe.__name__}", taken, "s", most=1)
        report("  the server's peak memory", peak_megabytes(server.process.pid), "MB", most=400)


def solve(server: Process) -> None:
    device = Device(server)
    view = device.make("Ada", "Bo", **preset("elimination", tiles=12, limit=100).to_dict())
    device.http.get(f"/api/tables/{view['id']}/hint?seat=0", timeout=300).raise_for_status()


def together(phones: int, name: str, id: str) -> Callable[[Process], object]:
    def ask(server: Process) -> None:
        with ThreadPoolExecutor(phones) as pool:
            list(
                pool.map(
                    lambda device: device.ask(name, id=id), [Device(server) for _ in range(phones)]
                )
            )

    return ask


def upload(throws: int, status: int) -> Callable[[Process], object]:
    """Uploads a record of tied roll-off throws, padded to the largest size allowed."""
    ties = [{"seat": n % 2, "roll": [1, 1]} for n in range(throws)]
    players = [{"name": "Ada"}, {"name": "Bo"}]
    record = {"format": "shutthebox", "version": 1, "players": players, "actions": ties}
    data = json.dumps(record, separators=(",", ":")).encode().ljust(MAX_BYTES)

    def send(server: Process) -> None:
        answer = Device(server).http.post("/page/review_file", content=data, timeout=300)
        assert answer.status_code == status, answer.text

    return send


def run() -> None:
    with TemporaryDirectory() as name:
        folder, long = Path(name), played(40, Rules(first="listed", **ENDLESS))
        id = keep(folder, replace(saved_game.from_record(long, "nobody"), hints=False))
        beside("solving 12-tile elimination to 100", folder, solve)
        beside("40 phones return to one long game", folder, together(40, "look", id))
        reviews = together(2, "review", id)
        beside("two reviews of 40 players and 99 rounds", folder, reviews)
        beside("refusing 16 MiB of tied throws", folder, upload(MAX_BYTES // 25, 422))
        beside("reviewing as many as are let in", folder, upload(MAX_UPLOAD_ITEMS // 7 - 9, 200))
