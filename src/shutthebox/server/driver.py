"""The server's driver of the host: it loads what is needed, commits, and then delivers."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from time import time
from typing import Any
from weakref import WeakValueDictionary

from pydantic_core import from_json

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.cache import Cache
from shutthebox.host.declaring import Request
from shutthebox.host.host import Host, every_request
from shutthebox.host.messages import Later, Loaded, Needs, Outcome
from shutthebox.host.rows import Row
from shutthebox.host.state import CACHE_BYTES
from shutthebox.server import limits
from shutthebox.server.fairness import Queue, Turns, Visit
from shutthebox.server.room import Room, size_of
from shutthebox.server.settings import Settings
from shutthebox.server.store import Store
from shutthebox.server.timers import NOBODY, Timers
from shutthebox.server.watchers import Watchers
from shutthebox.server.workers import Workers, in_thread, queue_for
from shutthebox.server.writing import Conflict
from shutthebox.table.table import Table

_ON_THE_LOOP = 0.004  # seconds. Longer work goes to a thread, so that it holds nobody up.
_LONGEST_ID = 100  # No table has a longer id, so a longer one is not cached as missing.


class Driver:
    def __init__(self, settings: Settings, rates: limits.Rates) -> None:
        self.settings, self.requests = settings, every_request()
        self.host = Host(settings, settings.shared_address, from_json)
        self.store, self._room = Store(settings.data), Room(settings, rates)
        self.workers, self.watchers, self.turns = Workers(), Watchers(), Turns()
        self._timers = Timers(self.host, self._ask_later)
        self._loads, self._large = Queue(4, 2), Queue(limits.LARGE_AT_ONCE, 1)
        # The rows of the tables in use. None stands for a row that is known to be missing.
        self._rows: Cache[Row | None] = Cache(CACHE_BYTES, lambda row: size_of(row) or 200)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._chores: list[asyncio.Task[None]] = []

    async def ask(
        self,
        request: Request,
        fields: Any,
        visit: Visit,
        file: bytes = b"",
        encode: Callable[[Any], bytes] | None = None,
    ) -> Outcome:
        """Answers a request, once its writes are stored.

        The host is asked again until it needs nothing more and its writes meet no conflict.
        `encode` turns the reply into bytes on the thread that did the work, so that a large reply
        does not hold up the event loop.
        """
        id = fields.get("id") if request.internal else await self._table_named(fields, visit)
        lock = self._lock(id) if id and request.writes else nullcontext()

        def nothing_loaded() -> Loaded:
            if self._rows.full:
                self._rows.sweep()
            return Loaded(self._rows if id else {}, seconds=_ON_THE_LOOP, file=file)

        def attempt() -> Outcome | Needs:
            result = self.host.answer(request.name, fields, visit.caller, loaded, time())
            if encode and isinstance(result, Outcome):
                result.reply = encode(result.reply)
            return result

        loaded, size = nothing_loaded(), 0
        while True:
            quick = loaded.seconds <= _ON_THE_LOOP
            if quick:
                await self.turns.wait(visit.address)
            # The table is locked last and only briefly, so that play goes on during any wait.
            async with nullcontext() if quick else self.workers.place(loaded.seconds, visit), lock:
                result = attempt() if quick else await in_thread(attempt)
                if isinstance(result, Outcome):
                    size = len(result.reply) if encode and not result.writes else 0
                    if size <= limits.LARGE or visit.large:
                        if await self._commit(request, result, loaded, visit):
                            return result
                        loaded = nothing_loaded()  # Another request got in first.
            if isinstance(result, Needs):
                size += await self._get_ready(result, loaded, visit)
            if size > limits.LARGE and not visit.large:
                del result
                loaded = nothing_loaded()  # Nothing large is kept while the request waits.
                await self.admit_as_large(visit)

    async def _table_named(self, fields: Any, visit: Visit) -> str | None:
        """Gives the id of the table that a request names, after bringing that table into memory."""
        id = fields.get("id") if isinstance(fields, dict) else None
        if not isinstance(id, str) or len(id) > _LONGEST_ID:
            return None
        if id not in self.host.tables:
            with suppress(ShutTheBoxError):  # The request itself will say what is wrong.
                await self.table(id, visit)
        return id

    async def table(self, id: str, visit: Visit) -> Table:
        table: Table = (await self.ask(self.requests["whole_table"], {"id": id}, visit)).reply
        return table

    async def admit_as_large(self, visit: Visit) -> None:
        await visit.places.enter_async_context(self._large.place(visit))
        visit.large = True

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.get(table_id) or self._locks.setdefault(table_id, asyncio.Lock())

    async def _get_ready(self, needs: Needs, loaded: Loaded, visit: Visit) -> int:
        """Gets what the host needs, and gives how many more bytes the request holds for that."""

        def load() -> int:
            rows, tagged = self.store.load(needs.keys, needs.tags)
            loaded.tagged |= tagged
            for key, row in rows.items():
                loaded.rows.setdefault(key, row)  # A commit may have cached a newer row meanwhile.
            return sum(map(size_of, rows.values()))

        if needs.solve:
            await self.workers.solve(needs.solve, visit)
        elif needs.seconds:
            loaded.seconds = queue_for(needs.seconds)
        else:
            async with self._loads.place(visit):
                size = await asyncio.to_thread(load)
            return 0 if loaded.rows is self._rows else size
        return 0

    async def _commit(
        self, request: Request, outcome: Outcome, loaded: Loaded, visit: Visit
    ) -> bool:
        """Stores an outcome, and then tells watchers and sets timers. Gives False on a conflict."""
        if writes := outcome.writes:
            try:
                with self._room.taken(request, writes, loaded, visit.address):
                    await self.store.commit(writes)
            except Conflict:
                for each in writes:
                    self._rows.discard(each.key)
                return False
        for key, text, _, revision, _ in writes:
            self._rows[key] = None if text is None else Row(revision, text)
        for told in outcome.told:
            self.watchers.tell(told)
        for later in outcome.later:
            self._timers.schedule(later, visit)
        return True

    async def _ask_later(self, later: Later, visit: Visit) -> None:
        if not (later.optional and self.workers.is_busy_solving(visit)):
            await self.ask(self.requests[later.name], {"id": later.id}, visit)

    # Starting and stopping

    def start(self) -> None:
        self._chores = [
            asyncio.create_task(self._keep_tidy()),
            asyncio.create_task(self.store.database.checkpoint_when_idle()),
        ]

    async def _keep_tidy(self) -> None:
        while True:
            self._rows.sweep()
            for table_id in self.watchers.tables():
                self.host.attendance(table_id, time())  # Using it keeps it in memory.
            try:
                await self.store.recover()
                await self.ask(self.requests["delete_old_lobbies"], {}, Visit(NOBODY, large=True))
            except ShutTheBoxError as error:
                logging.warning("Old tables could not be cleared away: %s", error)
            except Exception:
                logging.exception("Old tables could not be cleared away")
            await asyncio.sleep(self.settings.idle / 10)

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        self._timers.close()
        self.store.close()
