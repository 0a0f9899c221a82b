"""The WebSocket: a view on connecting and after each change, and heartbeats in between."""

import asyncio
from collections import Counter
from contextlib import suppress
from time import monotonic, time

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server import limits
from shutthebox.server.driver import Driver
from shutthebox.server.errors import HttpError, response_to, too_fast
from shutthebox.server.fairness import Visit
from shutthebox.server.watchers import Watcher
from shutthebox.table.table import Table
from shutthebox.text.message import t


class Sockets:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._by_address: Counter[str] = Counter()

    async def watch(self, socket: WebSocket) -> None:
        driver, visit = self._driver, socket.scope["visit"]
        caller, address = visit.caller, visit.address
        try:
            table = await driver.table(socket.path_params["id"], visit)
            self._check_space(table, caller.device, address)
        except ShutTheBoxError as error:
            await socket.send_denial_response(response_to(error, caller.catalogue))
            return
        watcher = Watcher(caller.device, table)
        attendance = driver.host.attendance(table.id, time())
        driver.watchers.add(watcher)
        attendance.connected[caller.device] += 1
        self._by_address[address] += 1
        tasks: list[asyncio.Task[None]] = []
        try:
            await socket.accept()
            jobs = self._send(socket, watcher, visit), self._keep_time(watcher), _listen(socket)
            tasks += map(asyncio.create_task, jobs)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            driver.watchers.remove(watcher)
            attendance.notice(watcher.latest, caller.device, time())
            for counts, key in ((attendance.connected, caller.device), (self._by_address, address)):
                counts[key] -= 1
                if not counts[key]:
                    del counts[key]

    def _check_space(self, table: Table, device: str, address: str) -> None:
        watchers = self._driver.watchers.of(table.id)
        own = sum(each.device == device for each in watchers)
        reserved = table.seats_of(device) and own < limits.SOCKETS_PER_SEATED_DEVICE
        if len(watchers) >= limits.SOCKETS_PER_TABLE and not reserved:
            raise too_fast(t("Too many are watching this table"), wait=30)
        if self._by_address[address] >= limits.SOCKETS_PER_ADDRESS:
            raise too_fast(t("Too many sockets are open from this address"), wait=30)

    async def _send(self, socket: WebSocket, watcher: Watcher, visit: Visit) -> None:
        """Sends a socket its queued views, or a heartbeat if it is woken with none queued.

        Nobody waits on this task, so a client that reads slowly slows nobody else.
        """
        host, caller = self._driver.host, visit.caller
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._driver.turns.wait(visit.address)
                if watcher.unsent:
                    news = to_json(host.view(watcher.unsent.popleft(), caller, time()))
                else:
                    news = to_json(
                        {"heartbeat": True, **host.heartbeat(watcher.latest, caller, time())}
                    )
                await socket.send_text(news.decode())
                watcher.last_sent = monotonic()
                if not watcher.unsent:
                    watcher.ready.clear()
                    await watcher.ready.wait()

    async def _keep_time(self, watcher: Watcher) -> None:
        """Asks for a heartbeat when there has been no news. It ends if the client stops reading."""
        heartbeat = self._driver.settings.heartbeat
        while (quiet := monotonic() - watcher.last_sent) < 3 * heartbeat:
            if quiet >= heartbeat:
                watcher.ready.set()
            await asyncio.sleep(heartbeat - quiet % heartbeat)


async def _listen(socket: WebSocket) -> None:
    """Reads a socket until it closes. Messages are ignored, but a flood of them ends the socket."""
    chatter = limits.Rate(limits.TOO_MANY_REQUESTS, burst=100, per_second=5)
    with suppress(HttpError):
        while (await socket.receive())["type"] != "websocket.disconnect":
            chatter.spend("")
