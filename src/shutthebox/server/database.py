"""Durable commits, which writes that arrive together can share."""

import asyncio
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from shutthebox.server import datafile
from shutthebox.server.errors import HttpError
from shutthebox.server.writing import Step, take_steps
from shutthebox.text.message import t

GATHER = 0.008  # seconds between two commits of a busy database
IDLE = 1  # seconds without a commit, before the log is emptied into the file

_NOT_STORED = t("That could not be stored, so nothing has changed ({cause})")


class Database:
    """The open database. Writes are awaited, but reads block, so call those from a thread."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path = (folder / datafile.FILE_NAME).resolve()
        self._connection = datafile.open_to_write(self.path)
        self._writer = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Sequence[Step], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._commits = 0
        self.asked = 0  # how many writes have been asked for

    def close(self) -> None:
        self._writer.shutdown()
        self._checkpoint()
        self._connection.close()

    async def checkpoint_when_idle(self) -> None:
        """Empties the log into the file whenever commits pause, until it is cancelled.

        The one file then holds everything, however the server comes to stop.
        """
        loop, checkpointed = asyncio.get_running_loop(), None
        while True:
            before = self._commits
            await asyncio.sleep(IDLE)
            is_due = self._commits == before and checkpointed != before
            if is_due and await loop.run_in_executor(self._writer, self._checkpoint):
                checkpointed = before

    def _checkpoint(self) -> bool:
        """Empties the log into the file, and says whether that worked.

        It gives up at once if a reader is in the way, since no write can be made while it waits.
        """
        db, busy = self._connection, True
        [(patience,)] = db.execute("PRAGMA busy_timeout")
        db.execute("PRAGMA busy_timeout=0")
        with suppress(sqlite3.Error):  # The log is as safe as the file.
            [(busy, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute(f"PRAGMA busy_timeout={patience}")
        return not busy

    async def write(self, *steps: Step) -> None:
        """Takes all of the steps, or none."""
        done = asyncio.get_running_loop().create_future()
        self.asked += 1
        self._waiting.append((steps, done))
        if not self._flushing or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def _flush(self) -> None:
        """Commits the waiting writes. Those that arrive meanwhile share the next commit."""
        while batch := self._waiting:
            self._waiting = []
            errors = await asyncio.get_running_loop().run_in_executor(
                self._writer, self._commit, [steps for steps, _ in batch]
            )
            self._commits += 1
            for (_, done), error in zip(batch, errors, strict=True):
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
            if self._waiting:  # It is busy. Fewer and larger commits leave more time for play.
                await asyncio.sleep(GATHER)

    def _commit(self, writes: list[Sequence[Step]]) -> Sequence[Exception | None]:
        """Commits several writes together, and gives each one's error, or None if it is stored."""
        try:
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                take_steps([step for steps in writes for step in steps], db)
        except Exception as error:
            if len(writes) > 1 and not isinstance(error, sqlite3.OperationalError):
                return [self._commit([each])[0] for each in writes]  # One is at fault, not all.
            if not isinstance(error, sqlite3.Error):
                return [error] * len(writes)
            cause = datafile.cause(self.path, error)
            return [HttpError(503, _NOT_STORED.given(cause=cause))] * len(writes)
        return [None] * len(writes)

    def read(self, sql: str, *values: object) -> list[Any]:
        with datafile.open_to_read(self.path) as db:
            return db.execute(sql, values).fetchall()
