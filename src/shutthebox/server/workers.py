"""Slow work, kept off the event loop. Cheap jobs pass dear ones, and none is done twice at once."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Future
from math import inf
from threading import Thread
from typing import Any, TypeVar

from shutthebox.analysis.review import Review, review
from shutthebox.analysis.solver.aims import aim_for, effort, is_ready, problem, question
from shutthebox.engine.record import Record
from shutthebox.table.table import Table

T = TypeVar("T")

# Each queue takes jobs of up to so many seconds, and runs so many at a time. They all share one
# core with play, so few of the dear ones may run.
QUEUES = {0.2: 4, 1: 2, 5: 1, inf: 1}
MOST_AHEAD = 8  # games being solved before anyone has asked

# Seconds for each action of a game. Only the order of magnitude matters.
REPLAY, REVIEW = 2e-5, 2e-4


class Workers:
    def __init__(self) -> None:
        self._queues = {most: asyncio.Semaphore(width) for most, width in QUEUES.items()}
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}
        self._ahead: set[asyncio.Task[None]] = set()

    async def run(self, work: Callable[[], T], seconds: float = 0) -> T:
        """On a daemon thread: the work is safe to lose to a Ctrl-C."""
        async with next(queue for most, queue in self._queues.items() if seconds <= most):
            return await asyncio.wrap_future(_in_thread(work))

    async def shared(self, key: Hashable, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Whoever asks for the same key while the job is under way gets the same result."""
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(job())
            self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
        result: T = await asyncio.shield(self._under_way[key])
        return result

    async def solved(self, record: Record) -> None:
        if not is_ready(*(game := question(record.game, record.goal))):
            await self.shared(
                problem(*game), lambda: self.run(lambda: aim_for(*game), effort(*game))
            )

    def solve_ahead(self, record: Record) -> None:
        """Starts to solve a game that is likely to need it."""
        game = question(record.game, record.goal)
        if is_ready(*game) or problem(*game) in self._under_way or len(self._ahead) >= MOST_AHEAD:
            return
        self._ahead.add(task := asyncio.create_task(self.solved(record)))
        task.add_done_callback(self._ahead.discard)

    async def review(self, table: Table) -> Review:
        record = table.playing()
        await self.solved(record.first(0))
        return await self.shared(
            ("review", table.id, table.revision),
            lambda: self.run(lambda: review(record), REVIEW * len(record.actions)),
        )


def _in_thread(work: Callable[[], T]) -> Future[T]:
    def attempt(result: Future[T]) -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
            del result  # The traceback holds this frame: a cycle would keep a bad upload in memory.

    result: Future[T] = Future()
    result.set_running_or_notify_cancel()
    Thread(target=attempt, args=[result], daemon=True).start()
    return result
