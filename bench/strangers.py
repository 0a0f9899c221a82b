"""What a stranger, within the limits, does to another table's actions and to its hint."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import Process as Fork
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter, sleep

from bench.load import cpu_seconds, peak_megabytes
from bench.measure import report, seconds
from bench.server import ENDLESS, fresh, large_backup
from shutthebox.engine.presets import preset
from tests.serving import Device, Process

STRANGER = "127.0.0.2"
PACE = 0.02  # seconds between the other table's actions
DEAR = preset("elimination", tiles=12, limit=100).to_dict()
DEAREST = DEAR | {"operations": "add-subtract-multiply"}


@contextmanager
def new_server() -> Iterator[Process]:
    with TemporaryDirectory() as name, Process(Path(name), "--url", "https://box.test") as server:
        server.folder = Path(name)
        yield server


@contextmanager
def meanwhile(server: Process, mischief: Callable[[Process], object]) -> Iterator[None]:
    """Runs a stranger in another process, so that it slows the server and not the timing."""
    (stranger := Fork(target=mischief, args=[server])).start()
    yield
    assert stranger.is_alive(), "The stranger has failed"
    stranger.kill()


def play(what: str, server: Process, duration: float) -> None:
    """Times each action from when it was due, so a long stall counts for all that it delays."""
    player, pid, times = Device(server), server.process.pid, []
    view, used, start = fresh(player), cpu_seconds(pid), perf_counter()
    for due in (start + PACE * number for number in range(int(duration / PACE))):
        sleep(max(0, due - perf_counter()))
        view = fresh(player) if view["over"] else player.move(view)
        times.append((perf_counter() - due) * 1000)
    report(f"{what}: an action's 99th centile", quantiles(times, n=100)[-1], "ms", most=100)
    report("  the server's use of one core", (cpu_seconds(pid) - used) / duration * 100, "%")
    report("  its peak memory", peak_megabytes(pid), "MB", most=400)


def bots() -> None:
    with new_server() as server:
        stranger = Device(server, source=STRANGER)
        for _ in range(150):
            stranger.make(*["highest"] * 40, dice="app", order="together", **ENDLESS)
        play("150 tables of 40 bots", server, 20)


def hint(device: Device, rules: dict, patience: float = 600) -> None:
    view = device.make("Ada", "Bo", **rules)
    device.http.get(f"/api/tables/{view['id']}/hint?seat=0", timeout=patience).raise_for_status()


def ask_for_dear_hints(server: Process) -> None:
    stranger = Device(server, source=STRANGER)
    for limit in range(100, 0, -1):
        Thread(target=hint, args=[stranger, DEAREST | {"limit": limit}], daemon=True).start()
        sleep(1)


def dear_rules() -> None:
    with new_server() as server:
        alone = seconds(lambda: hint(Device(server), DEAR), 1)
        report("a dear hint, alone", alone, "s")
    with new_server() as server:
        with meanwhile(server, ask_for_dear_hints):
            sleep(2)
            beside = seconds(lambda: hint(Device(server), DEAR), 1)
            report(
                "  beside a stranger's dearest, one a second", beside, "s", most=round(3 * alone, 1)
            )
            play("beside those", server, 10)
        started, used = perf_counter(), -1.0
        while (now := cpu_seconds(server.process.pid)) - used > 0.1:
            used = now
            sleep(1)
        report("  they stop, once the stranger has gone, within", perf_counter() - started, "s")


def restore_and_back_up(server: Process, largest: bytes) -> None:
    """Restores and backs up, three at a time, with new games for as long as they fit."""

    def again_and_again(device: Device) -> None:
        while True:
            for name, content in (("restore", largest), ("back_up", b"{}")):
                device.http.post(f"/page/{name}", content=content, timeout=600)

    for _ in range(3):
        Thread(target=again_and_again, args=[Device(server, source=STRANGER)]).start()


def backups() -> None:
    largest = large_backup(18_000)
    with new_server() as server, meanwhile(server, lambda _: restore_and_back_up(server, largest)):
        play(f"restoring and backing up {len(largest) / 1e6:.0f} MB, again and again", server, 90)
        stored = sum(each.stat().st_size for each in server.folder.iterdir())
        report("  on the disk", stored / 1e6, "MB", most=60)


def run() -> None:
    bots()
    dear_rules()
    backups()
