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
from shutthebox.server.workers import Workers, queue_for
from shutthebox.server.writing import Conflict
from shutthebox.table.table import Table

_ON_THE_LOOP = 0.004  # seconds of work that may hold up everything else
_LONGEST_ID = 100  # A longer one is no table's, and is not worth remembering as missing.


class _TooLarge(Exception):
    """An attempt has used much memory, and must start again with a place among the large ones."""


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
        id = fields.get("id") if isinstance(fields, dict) else None
        id = id if isinstance(id, str) and len(id) <= _LONGEST_ID else None
        lock = self._lock(id) if id and request.writes else nullcontext()
        if self._rows.full:
            self._rows.sweep()
        if id and id not in self.host.tables and not request.internal:
            with suppress(ShutTheBoxError):  # The request itself will say what is wrong.
                await self.table(id, visit)

        def afresh() -> Loaded:
            return Loaded(self._rows if id else {}, seconds=_ON_THE_LOOP, file=file)

        def attempt() -> Outcome | Needs:
            result = self.host.answer(request.name, fields, visit.caller, loaded, time())
            if encode and isinstance(result, Outcome):
                result.reply = encode(result.reply)
                if len(result.reply) > limits.LARGE and not (visit.large or result.writes):
                    raise _TooLarge
            return result

        loaded = afresh()
        while True:
            try:
                async with lock:
                    result = await self._attempt_until_done(attempt, loaded, visit)
                    if isinstance(result, Outcome):
                        await self._commit(request, result, loaded, visit)
                        return result
                assert result.solve  # The table is let go of meanwhile, so that play goes on.
                await self.workers.solve(result.solve, visit)
                continue
            except Conflict:  # Another request got in first.
                too_large = False
            except _TooLarge:
                too_large = True
            loaded = afresh()
            if too_large:
                await self.admit_as_large(visit)

    async def table(self, id: str, visit: Visit) -> Table:
        """Gives a table as it is now. Those who come to it together share one replay."""
        async with self._lock(id):
            table: Table = (await self.ask(self.requests["whole_table"], {"id": id}, visit)).reply
            return table

    async def admit_as_large(self, visit: Visit) -> None:
        await visit.places.enter_async_context(self._large.place(visit))
        visit.large = True

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.get(table_id) or self._locks.setdefault(table_id, asyncio.Lock())

    async def _attempt_until_done(
        self, attempt: Callable[[], Outcome | Needs], loaded: Loaded, visit: Visit
    ) -> Outcome | Needs:
        """Gets ready whatever the host needs, other than a game solved."""
        size = 0
        while True:
            if loaded.seconds <= _ON_THE_LOOP:
                await self.turns.wait(visit.address)
                result = attempt()
            else:
                result = await self.workers.run(attempt, loaded.seconds, visit)
            if isinstance(result, Outcome) or result.solve:
                return result
            if result.seconds:
                loaded.seconds = queue_for(result.seconds)
                continue
            async with self._loads.place(visit):
                size += await self._load(result, loaded)
            if size > limits.LARGE and loaded.rows is not self._rows and not visit.large:
                raise _TooLarge

    async def _load(self, needs: Needs, loaded: Loaded) -> int:
        """Adds rows to what is loaded, and gives their size."""

        def load() -> int:
            rows, tagged = self.store.load(needs.keys, needs.tags)
            loaded.tagged |= tagged
            for key, row in rows.items():
                loaded.rows.setdefault(key, row)  # If it is there now, a commit has put it there.
            return sum(map(size_of, rows.values()))

        return await asyncio.to_thread(load)

    async def _commit(
        self, request: Request, outcome: Outcome, loaded: Loaded, visit: Visit
    ) -> None:
        if writes := outcome.writes:
            try:
                with self._room.taken(request, writes, loaded, visit.address):
                    await self.store.commit(writes)
            except Conflict:
                for each in writes:
                    self._rows.discard(each.key)
                raise
        for key, text, _, revision, _ in writes:
            self._rows[key] = None if text is None else Row(revision, text)
        for told in outcome.told:
            self.watchers.tell(told)
        for later in outcome.later:
            self._timers.schedule(later, visit)

    async def _ask_later(self, later: Later, visit: Visit) -> None:
        if not (later.optional and self.workers.busy_solving):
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
