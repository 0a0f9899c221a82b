"""Everything that one server holds: its store, its limits, and the rooms now in use."""

import asyncio
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from time import monotonic, time
from typing import Any

from starlette.requests import HTTPConnection

from shutthebox.server.guard import Caller
from shutthebox.server.history import Summary, summarise
from shutthebox.server.limits import Rates
from shutthebox.server.refusal import Refusal
from shutthebox.server.room import Room
from shutthebox.server.settings import Settings
from shutthebox.server.store import Store
from shutthebox.server.table import Table
from shutthebox.server.thinking import Thinking


class House:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.data)
        self.rates = Rates()
        self.thinking = Thinking()
        self.sockets: Counter[str] = Counter()  # by address
        self.rooms: dict[str, Room] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    async def room(self, table_id: str, caller: Caller) -> Room:
        room = self.rooms.get(table_id) or self.open_room(await self.table(table_id))
        room.greet(caller.device)
        return room

    async def table(self, table_id: str) -> Table:
        """A table to read, which need not come into memory for that."""
        if room := self.rooms.get(table_id):
            return room.table
        if table := await asyncio.to_thread(self.store.load, table_id):
            return table
        raise Refusal(404, "There is no such table")

    def open_room(self, table: Table) -> Room:
        if table.id not in self.rooms:  # Two requests may have loaded it side by side.
            self.rooms[table.id] = Room(
                table, self.settings, self.store, self.thinking, self._summarise_later
            )
        return self.rooms[table.id]

    async def summarise(self, table: Table) -> Summary:
        record = table.playing()
        await self.thinking.solved(record)
        lent = [seat for seat, chair in enumerate(table.chairs) if chair.lent_at is not None]
        summary = await self.thinking.studies.run(lambda: summarise(record, lent))
        with suppress(Refusal):  # It can be worked out again.
            await self.store.save_summary(table, summary)
        return summary

    def _summarise_later(self, table: Table) -> None:
        self.in_background(self.summarise(table))

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def keep_tidy(self) -> None:
        while True:
            for table_id, room in list(self.rooms.items()):
                idle = self.settings.idle / (10 if room.table.status == "over" else 1)
                if not room.watchers and monotonic() - room.used > idle:
                    self.rooms.pop(table_id).close()
            in_use = [id for id, room in self.rooms.items() if room.table.status == "lobby"]
            with suppress(Refusal):
                await self.store.delete_lobbies(time() - self.settings.lobby_life, but=in_use)
            await asyncio.sleep(self.settings.idle / 10)

    def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        for task in self._tasks:
            task.cancel()
        self.store.close()


def visit(connection: HTTPConnection) -> tuple[House, Caller]:
    return connection.app.state.house, connection.scope["caller"]
