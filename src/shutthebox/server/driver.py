"""The server's driver of the host: it loads what is needed, commits, and then delivers."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import nullcontext, suppress
from time import time
from typing import Any
from weakref import WeakValueDictionary

from pydantic_core import from_json

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.cache import Cache
from shutthebox.host.declaring import Request
from shutthebox.host.host import Host, every_request
from shutthebox.host.messages import Caller, Later, Loaded, Needs, Outcome
from shutthebox.host.rows import Row, Write
from shutthebox.server.settings import Settings
from shutthebox.server.store import Store
from shutthebox.server.watchers import Watchers
from shutthebox.server.workers import Workers, queue_for
from shutthebox.server.writing import Conflict
from shutthebox.table.table import Table

_ON_THE_LOOP = 0.004  # seconds of work that may hold up everything else
_REST_AFTER_A_FAULT = 5  # bots' pauses
_NOBODY = Caller("")


class Driver:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.requests = settings, every_request()
        self.host, self.store = (
            Host(settings, settings.shared_address, from_json),
            Store(settings.data),
        )
        self.workers, self.watchers = Workers(), Watchers()
        self._rows: Cache[Row | None] = Cache()  # those of the tables in use
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[tuple[str, str], asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def ask(
        self,
        request: Request,
        fields: Any,
        caller: Caller = _NOBODY,
        file: bytes = b"",
        encode: Callable[[Any], Any] = lambda reply: reply,
    ) -> Outcome:
        """Answers a request, once its writes are stored. It `encode`s the reply where it worked."""
        id = fields.get("id") if isinstance(fields, dict) else None
        id = id if isinstance(id, str) else None
        lock = self._lock(id) if id and request.writes else nullcontext()
        if id and id not in self.host.tables and not request.internal:
            with suppress(ShutTheBoxError):  # The request itself will say what is wrong.
                await self.table(id)

        def afresh() -> Loaded:
            return Loaded(self._rows if id else {}, seconds=_ON_THE_LOOP, file=file)

        def attempt() -> Outcome | Needs:
            result = self.host.answer(request.name, fields, caller, loaded, time())
            if isinstance(result, Outcome):
                result.reply = encode(result.reply)
            return result

        loaded = afresh()
        while True:
            async with lock:
                result = await self._attempt_until_done(attempt, loaded)
                if isinstance(result, Outcome) and await self._commit(result.writes):
                    self._deliver(result)
                    return result
            if isinstance(result, Outcome):  # Another request got in first.
                loaded = afresh()
            elif result.solve:  # The table is let go of meanwhile, so that play goes on.
                await self.workers.solved(result.solve)

    async def table(self, id: str) -> Table:
        """Gives a table as it is now. Those who come to it together share one replay."""
        async with self._lock(id):
            table: Table = (await self.ask(self.requests["whole_table"], {"id": id})).reply
            return table

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _attempt_until_done(
        self, attempt: Callable[[], Outcome | Needs], loaded: Loaded
    ) -> Outcome | Needs:
        """Gets ready whatever the host needs, other than a game solved."""
        while True:
            quick = loaded.seconds <= _ON_THE_LOOP
            result = attempt() if quick else await self.workers.run(attempt, loaded.seconds)
            if isinstance(result, Outcome) or result.solve:
                return result
            if result.seconds:
                loaded.seconds = queue_for(result.seconds)
                continue
            rows, tagged = await asyncio.to_thread(self.store.load, result.keys, result.tags)
            loaded.tagged |= tagged
            for key, row in rows.items():
                if key not in loaded.rows:  # If it is there now, a commit has put it there since.
                    loaded.rows[key] = row

    async def _commit(self, writes: list[Write]) -> bool:
        try:
            if writes:
                await self.store.commit(writes)
        except Conflict:
            for each in writes:
                self._rows.discard(each.key)
            return False
        for each in writes:
            self._rows[each.key] = None if each.text is None else Row(each.revision, each.text)
        return True

    def _deliver(self, outcome: Outcome) -> None:
        for told in outcome.told:
            self.watchers.tell(told)
        for later in outcome.later:
            self._schedule(later)

    # What is asked later

    def _schedule(self, later: Later) -> None:
        loop, key = asyncio.get_running_loop(), (later.name, later.id)
        if timer := self._timers.get(key):
            if timer.when() <= loop.time() + later.seconds:
                return
            timer.cancel()
        self._timers[key] = loop.call_later(later.seconds, self._wake, later)

    def _wake(self, later: Later) -> None:
        del self._timers[later.name, later.id]
        if later.id in self.host.attended and not (later.optional and self.workers.busy_solving):
            self._start(self._ask_later(later))

    async def _ask_later(self, later: Later) -> None:
        try:
            await self.ask(self.requests[later.name], {"id": later.id})
        except Exception as error:
            if not isinstance(error, ShutTheBoxError):  # If it is, it could not be stored.
                logging.exception("The request %s failed", later.name)
            if not later.optional:
                self._schedule(
                    later._replace(seconds=self.settings.bot_pause * _REST_AFTER_A_FAULT)
                )

    # Starting and stopping

    def start(self) -> None:
        self._start(self._keep_tidy())
        self._start(self.store.database.checkpoint_when_idle())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _keep_tidy(self) -> None:
        while True:
            self._rows.sweep()
            for table_id in self.watchers.tables():
                self.host.attendance(table_id, time())
            try:
                await self.ask(self.requests["delete_old_lobbies"], {})
            except ShutTheBoxError as error:
                logging.warning("Old tables could not be cleared away: %s", error)
            except Exception:
                logging.exception("Old tables could not be cleared away")
            await asyncio.sleep(self.settings.idle / 10)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
        self.store.close()
