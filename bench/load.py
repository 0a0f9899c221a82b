"""Many tables at once, on loopback, with the limits on and every write durable."""

import asyncio
import gc
import json
import os
import resource
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from websockets.asyncio.client import connect

from bench.measure import report
from shutthebox.server.datafile import FILE_NAME
from shutthebox.server.guard import COOKIE
from tests.serving import Process

TABLES = 500


class Phone:
    """A bare client, which leaves as much of the machine as it can to the server."""

    def __init__(self, port: int, number: int) -> None:
        self.port, self.source = port, (f"127.0.1.{1 + number % 100}", 0)
        self.cookie = f"{COOKIE}={secrets.token_urlsafe(32)}"

    async def dial(self) -> None:
        streams = await asyncio.open_connection("127.0.0.1", self.port, local_addr=self.source)
        self.reader, self.writer = streams

    async def post(self, route: str, **body: object) -> dict:
        data = json.dumps(body)
        self.writer.write(
            f"POST /api/tables{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        assert head.startswith(b"HTTP/1.1 20"), answer
        return json.loads(answer)

    async def watch(self, view: dict) -> None:
        url = f"ws://127.0.0.1:{self.port}/api/tables/{view['id']}/live"
        headers = {"Cookie": self.cookie}
        self.socket = await connect(
            url, additional_headers=headers, local_addr=self.source, proxy=None, ping_interval=None
        )

    async def see(self, revision: int) -> float:
        while json.loads(await self.socket.recv()).get("revision", -1) < revision:
            pass
        return perf_counter()


class Pair:
    """Two phones at one table."""

    async def sit(self, port: int, number: int) -> None:
        self.phones = ada, bo = Phone(port, 2 * number), Phone(port, 2 * number + 1)
        await asyncio.gather(ada.dial(), bo.dial())
        # Games of one to five rounds, so that all along some are ending, and being rematched.
        rules = {"rounds": 1 + number % 5, "shut": "scores-zero"}
        lobby = await ada.post("", rules=rules, players=[{"name": "Ada"}], open=True)
        await bo.post(f"/{lobby['id']}/seats", name="Bo")
        await self._watch(await ada.post(f"/{lobby['id']}/start"))

    async def _watch(self, view: dict) -> None:
        self.view = view
        await asyncio.gather(*(phone.watch(view) for phone in self.phones))

    async def act(self) -> float:
        """Sends an action, and gives the time until the other phone sees it."""
        view = self.view
        number = view["to_move"][0]
        seat, mover, other = view["seats"][number], self.phones[number], self.phones[1 - number]
        action = {"flip": seat["flips"][0]} if seat["flips"] else {"throw": 2}
        sent = perf_counter()
        self.view, seen, _ = await asyncio.gather(
            mover.post(f"/{view['id']}/actions", seat=number, step=seat["step"], **action),
            other.see(view["revision"] + 1),
            mover.see(view["revision"] + 1),
        )
        if self.view["over"]:
            following = await mover.post(f"/{view['id']}/rematch")
            await asyncio.gather(*(phone.socket.close() for phone in self.phones))
            await self._watch(following)
        return seen - sent


async def drive(pairs: list[Pair], rate: float, duration: float) -> list[float]:
    """Has each table act `rate` times a second, or at once if it has fallen behind."""
    start, times = perf_counter(), []

    async def play(pair: Pair, due: float) -> None:
        while max(due, perf_counter()) < start + duration:
            await asyncio.sleep(due - perf_counter())
            times.append(await asyncio.wait_for(pair.act(), 30) * 1000)
            due += 1 / rate

    offsets = (number / len(pairs) / rate for number in range(len(pairs)))
    await asyncio.gather(*(play(pair, start + at) for pair, at in zip(pairs, offsets, strict=True)))
    return times


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


async def measure(server: Process, folder: Path) -> None:
    pairs, pid, answered = [Pair() for _ in range(TABLES)], server.process.pid, 0
    for number, pair in enumerate(pairs):
        await pair.sit(server.port, number)
    gc.disable()  # A pause of this process's own would be timed as the server's.
    for rate, duration in [(1, 60), (1.25, 10), (1.5, 10), (2, 10), (3, 10)]:
        used = cpu_seconds(pid), process_time()
        times = await drive(pairs, rate, duration)
        answered += len(times)
        centiles, target = quantiles(times, n=100), rate == 1
        report(
            f"{TABLES} tables, {rate} a second each: actions a second", len(times) / duration, ""
        )
        report("  until the other phone sees it: median", centiles[49], "ms")
        report("  99th centile", centiles[98], "ms", most=100)
        report("  the server's use of one core", (cpu_seconds(pid) - used[0]) / duration * 100, "%")
        report("  the clients' use of one core", (process_time() - used[1]) / duration * 100, "%")
        if target:
            report("  the server's peak memory", peak_megabytes(pid), "MB", most=300)
        if len(times) < 0.95 * TABLES * rate * duration:
            break
    report("the most actions a second carried", len(times) / duration, "", least=1500)
    gc.enable()
    server.process.kill()
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        texts = db.execute("SELECT text FROM rows WHERE key GLOB 'table *' OR key GLOB 'page *'")
        stored = sum(text.count(";") for (text,) in texts)
    report("answered actions missing after a kill", answered - stored, "", most=0)
    for pair in pairs:
        for phone in pair.phones:
            phone.writer.close()


def run() -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with TemporaryDirectory() as name, Process(Path(name)) as server:
        asyncio.run(measure(server, Path(name)))
