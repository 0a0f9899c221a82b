"""Slow work, kept off the event loop. Cheap jobs pass dear ones, and no game is solved twice."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, suppress
from math import inf
from threading import Thread
from time import monotonic
from typing import TypeVar

from shutthebox.analysis.solver import progress
from shutthebox.analysis.solver.aims import aim_for, effort, problem, under_way
from shutthebox.engine.rules import Rules
from shutthebox.server.errors import HttpError
from shutthebox.server.fairness import Queue, Visit

T = TypeVar("T")
Question = tuple[Rules, int, str]  # what to give `aim_for`

# Each queue takes jobs of up to so many seconds, and runs so many at a time, of which two may be
# for one address. They all share one core with play, so few of the dear ones may run.
QUEUES = {0.2: 4, 1: 3, 5: 3, inf: 3}
CHEAP = 1  # seconds. A dearer game is solved only while someone is waiting for it.
MOST_SOLVES = 8  # past this many for an address, no game is solved until someone asks
GRACE = 3  # seconds for which a solve goes on, once the last who waited for it has gone


def queue_for(seconds: float) -> float:
    """Gives the length of the longest job in the queue that takes one of this length."""
    return next(most for most in QUEUES if seconds <= most)


class _Solve:
    task: asyncio.Task[None]

    def __init__(self, game: Question, visit: Visit) -> None:
        self.game, self.problem, self.visit = game, problem(*game), visit
        self.started, self.waiting = False, 0
        self._asked = self._waited_for = monotonic()

    def note_waiting(self) -> None:
        self._waited_for = monotonic()

    def _is_wanted(self) -> bool:
        """Says whether to go on. A long wait may be cut off, so it earns longer to ask again."""
        return monotonic() - self._waited_for < max(GRACE, (self._waited_for - self._asked) / 4)

    def work(self) -> None:
        progress.is_wanted.set(self._is_wanted)
        progress.on_progress.set(lambda share: under_way.update({self.problem: share}))
        under_way[self.problem] = 0
        with suppress(progress.Stopped):
            try:
                progress.check_wanted()
                aim_for(*self.game)
            finally:
                under_way.pop(self.problem, None)


class Workers:
    def __init__(self) -> None:
        self._queues = {most: Queue(width, for_an_address=2) for most, width in QUEUES.items()}
        self._solves: set[_Solve] = set()

    def place(self, seconds: float, visit: Visit) -> AbstractAsyncContextManager[None]:
        """Waits until a job of this length may be run `in_thread`."""
        return self._queues[queue_for(seconds)].place(visit)

    async def solve(self, game: Question, visit: Visit) -> None:
        """Waits until a game's solve has ended, or raises if the visitor has gone."""

        async def check_waiting() -> None:
            if effort(*game) > CHEAP and not await visit.is_waiting():
                raise HttpError(408, "Nobody is waiting for the coach")

        await check_waiting()
        solve = self._join_or_start(game, visit)
        solve.waiting += 1
        try:
            while not (await asyncio.wait([solve.task], timeout=GRACE / 6))[0]:
                await check_waiting()
                solve.note_waiting()
            solve.task.result()
        finally:
            solve.waiting -= 1
            if not (solve.waiting or solve.started):
                self._solves.discard(solve)
                solve.task.cancel()

    async def _run(self, solve: _Solve) -> None:
        async with self.place(effort(*solve.game), solve.visit):
            solve.started = True
            await in_thread(solve.work)

    def _join_or_start(self, game: Question, visit: Visit) -> _Solve:
        """Joins a solve of the same game, unless that is still queued behind a stranger's jobs."""
        for each in self._solves:
            near = each.started or each.visit.address == visit.address
            if near and each.problem == problem(*game):
                return each
        self._solves.add(solve := _Solve(game, visit))
        solve.task = asyncio.create_task(self._run(solve))
        solve.task.add_done_callback(lambda _: self._solves.discard(solve))
        return solve

    def is_busy_solving(self, visit: Visit) -> bool:
        return sum(each.visit.address == visit.address for each in self._solves) >= MOST_SOLVES


def in_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Runs a job on a daemon thread. It must be safe to lose to a Ctrl-C."""

    def attempt(result: Future[T]) -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
            del result  # The traceback holds this frame: a cycle would keep a bad upload in memory.

    result: Future[T] = Future()
    result.set_running_or_notify_cancel()
    Thread(target=attempt, args=[result], daemon=True).start()
    return asyncio.wrap_future(result)
