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

_ON_THE_LOOP = 0.004  # seconds of work that may hold up everything else
_LONGEST_ID = 100  # A longer one is no table's, and is not worth remembering as missing.


class Driver:
    def __init__(self, settings: Settings, rates: limits.Rates) -> None:
        self.settings, self.requests = settings, every_request()
        self.host = Host(settings, settings.shared_address, from_json)
        self.store, self._room = Store(settings.data), Room(settings, rates)
        self.workers, self.watchers, self.turns = Workers(), Watchers(), Turns()
        self._timers = Timers(self.host, self._ask_later)
        self._loads, self._large = Queue(4, 2), Queue(limits.LARGE_AT_ONCE, 1)
        # Those of the tables in use.
        self._rows: Cache[Row | None] = Cache(CACHE_BYTES, lambda row: size_of(row) or 200)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def ask(
        self,
        request: Request,
        fields: Any,
        visit: Visit,
        file: bytes = b"",
        encode: Callable[[Any], bytes] | None = None,
    ) -> Outcome:
        """Answers a request, once its writes are stored. It `encode`s the reply where it worked."""
        id = fields.get("id") if request.internal else await self._table_named(fields, visit)
        lock = self._lock(id) if id and request.writes else nullcontext()

        def afresh() -> Loaded:
            if self._rows.full:
                self._rows.sweep()
            return Loaded(self._rows if id else {}, seconds=_ON_THE_LOOP, file=file)

        def attempt() -> Outcome | Needs:
            result = self.host.answer(request.name, fields, visit.caller, loaded, time())
            if encode and isinstance(result, Outcome):
                result.reply = encode(result.reply)
            return result

        loaded, size = afresh(), 0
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
                        loaded = afresh()  # Another request got in first.
            if isinstance(result, Needs):
                size += await self._get_ready(result, loaded, visit)
            if size > limits.LARGE and not visit.large:
                del result
                loaded = afresh()  # Nothing large is kept while it waits.
                await self.admit_as_large(visit)

    async def _table_named(self, fields: Any, visit: Visit) -> str | None:
        """Gives the id of the table that a request is about, once that is in memory."""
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
                loaded.rows.setdefault(key, row)  # If it is there now, a commit has put it there.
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
        self._timers.start(self._keep_tidy())
        self._timers.start(self.store.database.checkpoint_when_idle())

    async def _keep_tidy(self) -> None:
        while True:
            self._rows.sweep()
            for table_id in self.watchers.tables():
                self.host.attendance(table_id, time())
            try:
                await self.store.recover()
                await self.ask(self.requests["delete_old_lobbies"], {}, Visit(NOBODY, large=True))
            except ShutTheBoxError as error:
                logging.warning("Old tables could not be cleared away: %s", error)
            except Exception:
                logging.exception("Old tables could not be cleared away")
            await asyncio.sleep(self.settings.idle / 10)

    def close(self) -> None:
        self._timers.close()
        self.store.close()
