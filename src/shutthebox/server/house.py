"""Everything that one server holds: its store, its limits, and the rooms now in use."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import suppress
from time import monotonic, time

from starlette.requests import HTTPConnection

from shutthebox.server.guard import Caller
from shutthebox.server.history.summary import Summary, summarise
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
        self._ended: asyncio.Queue[str] = asyncio.Queue()
        self._chores: list[asyncio.Task[None]] = []

    def open(self) -> None:
        self._chores = [
            asyncio.create_task(self._keep_tidy()),
            asyncio.create_task(self._keep_summarising()),
        ]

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
                table, self.settings, self.store, self.thinking, self._ended.put_nowait
            )
        return self.rooms[table.id]

    async def summarise(self, table_id: str) -> Summary | None:
        """None if the game's end has been undone."""
        if (table := await self.table(table_id)).status != "over":
            return None
        record = table.playing()
        await self.thinking.solved(record)
        lent = [seat for seat, chair in enumerate(table.chairs) if chair.lent_at is not None]
        summary = await self.thinking.studies.run(lambda: summarise(record, lent))
        with suppress(Refusal):  # It can be worked out again.
            await self.store.save_summary(table, summary)
        return summary

    async def _keep_summarising(self) -> None:
        """Works through the games that have ended, with rests, so that play comes first."""
        while True:
            table_id = await self._ended.get()
            started = monotonic()
            with suppress(Refusal, sqlite3.Error):
                await self.summarise(table_id)
            await asyncio.sleep(min(1, 10 * (monotonic() - started)))

    async def _keep_tidy(self) -> None:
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
        for chore in self._chores:
            chore.cancel()
        self.store.close()


def visit(connection: HTTPConnection) -> tuple[House, Caller]:
    return connection.app.state.house, connection.scope["caller"]
