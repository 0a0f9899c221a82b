"""The WebSocket: a view on connecting and after each change, and heartbeats in between."""

import asyncio
from collections import Counter
from contextlib import suppress
from time import time

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.messages import Caller
from shutthebox.server import limits
from shutthebox.server.driver import Driver
from shutthebox.server.errors import HttpError, response_to, too_fast
from shutthebox.server.watchers import Watcher
from shutthebox.table.table import Table
from shutthebox.text.message import t


class Sockets:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._by_address: Counter[str] = Counter()

    async def watch(self, socket: WebSocket) -> None:
        driver, caller, address = self._driver, socket.scope["caller"], socket.scope["address"]
        try:
            table = await driver.table(socket.path_params["id"])
            self._check_space(table, caller.device, address)
        except ShutTheBoxError as error:
            await socket.send_denial_response(response_to(error, caller.catalogue))
            return
        watcher, attendance = (
            Watcher(caller.device, table),
            driver.host.attendance(table.id, time()),
        )
        driver.watchers.add(watcher)
        attendance.connected[caller.device] += 1
        self._by_address[address] += 1
        tasks: list[asyncio.Task[None]] = []
        try:
            await socket.accept()
            tasks += map(
                asyncio.create_task, [self._send(socket, watcher, caller), _listen(socket)]
            )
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

    async def _send(self, socket: WebSocket, watcher: Watcher, caller: Caller) -> None:
        """Ends if the client stops reading. Nobody waits on this task, so that slows nobody."""
        host, heartbeat = self._driver.host, self._driver.settings.heartbeat
        with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
            while True:
                if not watcher.unsent:
                    watcher.ready.clear()
                    timer = asyncio.get_running_loop().call_later(heartbeat, watcher.ready.set)
                    await watcher.ready.wait()
                    timer.cancel()
                if watcher.unsent:
                    news = to_json(host.view(watcher.unsent.popleft(), caller, time()))
                else:
                    news = to_json(
                        {"heartbeat": True, **host.heartbeat(watcher.latest, caller, time())}
                    )
                async with asyncio.timeout(2 * heartbeat):
                    await socket.send_text(news.decode())


async def _listen(socket: WebSocket) -> None:
    """A client has nothing to say here. A little is ignored, and a flood ends the socket."""
    chatter = limits.Rate(limits.TOO_MANY_REQUESTS, burst=100, per_second=5)
    with suppress(HttpError):
        while (await socket.receive())["type"] != "websocket.disconnect":
            chatter.spend("")
