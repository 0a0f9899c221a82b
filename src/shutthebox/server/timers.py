"""The requests that the host has asked to be made later, such as a bot's move."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from time import monotonic, time
from typing import Any

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.messages import Caller, Later
from shutthebox.host.state import State
from shutthebox.server.fairness import Queue, Visit

NOBODY = Caller("")
_REST_AFTER_A_FAULT = 5  # times a bot's pause, before a failed request is made again
_UNWATCHED_SHARE = 0.05  # the share of the server's time for all the bots that nobody is watching
_LONGEST_MOVE = (
    0.2  # seconds. The slow lane waits no longer, since such a move is queued elsewhere.
)


class Timers:
    def __init__(self, host: State, ask: Callable[[Later, Visit], Awaitable[None]]) -> None:
        self._host, self._ask_driver = host, ask
        self._timers: dict[tuple[str, str], asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._slow_lane = Queue(width=1, for_an_address=1)
        self._in_slow_lane: set[str] = set()
        self._being_asked: set[tuple[str, str]] = set()

    def schedule(self, later: Later, visit: Visit) -> None:
        loop, key = asyncio.get_running_loop(), (later.name, later.id)
        if timer := self._timers.get(key):
            if timer.when() <= loop.time() + later.seconds:
                return
            timer.cancel()
        self._timers[key] = loop.call_later(
            later.seconds, self._wake, later, visit.address, visit.device
        )

    def _wake(self, later: Later, address: str, device: str) -> None:
        async def is_waiting() -> bool:
            return not later.optional and self._is_watched(later.id)

        del self._timers[later.name, later.id]
        visit = Visit(NOBODY, address, device, is_waiting)
        if self._is_watched(later.id):
            self._start(self._ask(later, visit))
        elif not later.optional and later.id not in self._in_slow_lane:
            self._in_slow_lane.add(later.id)
            self._start(self._ask_slowly(later, visit))

    def _is_watched(self, table_id: str) -> bool:
        attendance = self._host.attended.peek(table_id)
        return bool(attendance and attendance.is_watched(time()))

    async def _ask_slowly(self, later: Later, visit: Visit) -> None:
        """Makes a request for a table that nobody is watching, within a small share of the time.

        Bots play on for a while after everyone has left, since it may next be a friend's go.
        """
        async with self._slow_lane.place(visit):
            self._in_slow_lane.remove(later.id)
            if later.id in self._host.attended:
                started = monotonic()
                await asyncio.wait([self._start(self._ask(later, visit))], timeout=_LONGEST_MOVE)
                await asyncio.sleep((monotonic() - started) * (1 / _UNWATCHED_SHARE - 1))

    async def _ask(self, later: Later, visit: Visit) -> None:
        if (key := (later.name, later.id)) in self._being_asked:
            return  # The request that is under way will see the table's latest state.
        self._being_asked.add(key)
        try:
            await self._ask_driver(later, visit)
        except Exception as error:
            if not isinstance(error, ShutTheBoxError):  # A refusal is no fault, and may pass.
                logging.exception("The request %s failed", later.name)
            if not later.optional:
                rest = self._host.timing.bot_pause * _REST_AFTER_A_FAULT
                self.schedule(later._replace(seconds=rest), visit)
        finally:
            self._being_asked.remove(key)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
