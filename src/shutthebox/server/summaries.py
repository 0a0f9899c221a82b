"""Keeping a summary of each finished game, so that History need not replay any."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic

from pydantic_core import from_json

from shutthebox.server.errors import HttpError
from shutthebox.server.live_tables import LiveTables
from shutthebox.server.store import Store
from shutthebox.server.workers import REPLAY, Workers
from shutthebox.table.history.summary import VERSION, Past, Summary, summarise
from shutthebox.table.table import Table


class Summaries:
    def __init__(self, store: Store, tables: LiveTables, workers: Workers) -> None:
        self._store, self._tables, self._workers = store, tables, workers
        self.ended: asyncio.Queue[str] = asyncio.Queue()

    async def keep_up(self) -> None:
        """Works through the games that have ended, with rests, so that play comes first."""
        while True:
            table_id = await self.ended.get()
            started = monotonic()
            await self._make(table_id)
            await asyncio.sleep(min(1, 10 * (monotonic() - started)))

    async def past(self, device: str) -> tuple[list[Past], int]:
        """A device's finished games, and how many more there are that cannot be summarised."""
        rows = await self._workers.run(lambda: self._stored(device))
        games = [
            Past(id, played, found)
            for id, played, summary in rows
            if (found := summary or await self._make(id))
        ]
        return games, len(rows) - len(games)

    def _stored(self, device: str) -> list[tuple[str, float, Summary | None]]:
        return [(id, played, _parse(text)) for id, played, text in self._store.finished(device)]

    async def _make(self, table_id: str) -> Summary | None:
        """None if the game's end has been undone, or if anything at all goes wrong with it."""
        try:
            if (table := await self._tables.read(table_id)).status != "over":
                return None
            key = "summary", table.id, table.revision
            return await self._workers.shared(key, lambda: self._work_out(table))
        except Exception:
            logging.exception("A finished game could not be summarised")
            return None

    async def _work_out(self, table: Table) -> Summary:
        judged, seconds = await self._workers.review(table), REPLAY * len(table.playing().actions)
        summary = await self._workers.run(lambda: summarise(table, judged), seconds)
        with suppress(HttpError):  # It can be worked out again.
            await self._store.save_summary(table, summary)
        return summary


def _parse(text: str | None) -> Summary | None:
    try:
        summary = Summary(*from_json(text or ""))
    except (TypeError, ValueError):
        return None
    return summary if summary.version == VERSION else None
