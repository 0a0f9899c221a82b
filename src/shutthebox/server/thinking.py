"""The solver's work, kept off the event loop, and a long job out of the way of short ones."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from shutthebox.analysis.aims import Aim, aim_for, is_ready
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules

T = TypeVar("T")


class Thinking:
    def __init__(self) -> None:
        self._solvers = ThreadPoolExecutor(2, "solve")
        self._studies = ThreadPoolExecutor(2, "study")
        self._solving: dict[tuple[Rules, int, str], asyncio.Future[Aim]] = {}

    def begin(self, game: Game, goal: str) -> asyncio.Future[Aim] | None:
        """Starts to solve a game, unless it is solved. Tables with the same rules share the job."""
        key = game.rules, len(game.seats), goal
        if key not in self._solving and not is_ready(*key):
            job = asyncio.get_running_loop().run_in_executor(self._solvers, aim_for, *key)
            self._solving[key] = job
            job.add_done_callback(lambda _: self._solving.pop(key))
        return self._solving.get(key)

    async def solved(self, game: Game, goal: str) -> None:
        if job := self.begin(game, goal):
            await asyncio.shield(job)

    async def study(self, work: Callable[[], T]) -> T:
        """For reviews and statistics. However many wait here, play has other threads."""
        return await asyncio.get_running_loop().run_in_executor(self._studies, work)

    def close(self) -> None:
        for pool in (self._solvers, self._studies):
            pool.shutdown(wait=False, cancel_futures=True)
