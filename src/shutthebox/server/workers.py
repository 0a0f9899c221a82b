"""Slow work, kept off the event loop. Cheap jobs pass dear ones, and no game is solved twice."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from threading import Thread
from typing import TypeVar

from shutthebox.analysis.solver.aims import Problem, aim_for, effort, problem
from shutthebox.engine.rules import Rules

T = TypeVar("T")

# Each queue takes jobs of up to so many seconds, and runs so many at a time. They all share one
# core with play, so few of the dear ones may run.
QUEUES = {0.2: 4, 1: 2, 5: 1, inf: 1}
MOST_SOLVES = 8  # past this many, no game is solved until someone asks


def queue_for(seconds: float) -> float:
    """Gives the length of the longest job in the queue that takes one of this length."""
    return next(most for most in QUEUES if seconds <= most)


class Workers:
    def __init__(self) -> None:
        self._queues = {most: asyncio.Semaphore(width) for most, width in QUEUES.items()}
        self._solving: dict[Problem, asyncio.Task[object]] = {}

    async def run(self, work: Callable[[], T], seconds: float = 0) -> T:
        """Runs a job on a daemon thread. It must be safe to lose to a Ctrl-C."""
        async with self._queues[queue_for(seconds)]:
            return await asyncio.wrap_future(_in_thread(work))

    async def solved(self, game: tuple[Rules, int, str]) -> None:
        """Waits until a game is solved. All who ask for the same one share the work."""
        if (key := problem(*game)) not in self._solving:
            job = self._solving[key] = asyncio.create_task(
                self.run(lambda: aim_for(*game), effort(*game))
            )
            job.add_done_callback(lambda _: self._solving.pop(key))
        await asyncio.shield(self._solving[key])

    @property
    def busy_solving(self) -> bool:
        return len(self._solving) >= MOST_SOLVES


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
