"""The host's rows, in SQLite. See `host.rows` for what a store has to do."""

import asyncio
import json
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.rows import Row, Write
from shutthebox.server.database import Database
from shutthebox.server.writing import WRITE, Step, step

_SEPARATOR = chr(31)  # between the columns that `_LOAD` gives. No key, tag or JSON may have one.

# This is one statement, so that all the rows are from one moment. It gives one long text, since
# fetching each row means waiting for the GIL, which is slow while another thread is busy.
_LOAD = """
SELECT group_concat(tag || char(31) || key || char(31) || revision || char(31) || text, char(31))
FROM (
    SELECT '' AS tag, * FROM rows WHERE key IN (SELECT value FROM json_each(?1))
    UNION ALL
    SELECT tag, rows.* FROM tags JOIN rows USING (key)
    WHERE tag IN (SELECT value FROM json_each(?2))
) WHERE key NOT IN pending"""

PIECE = 100  # rows, which take the disk a few milliseconds
_ABSENT = (
    "SELECT json_group_array(value) FROM json_each(?) WHERE value NOT IN (SELECT key FROM rows)"
)
_SOME_PENDING = f"(SELECT key FROM pending ORDER BY key LIMIT {PIECE})"
_HOLD_BACK = "INSERT INTO pending SELECT value FROM json_each(?)"
_LET_BE_SEEN = Step("DELETE FROM pending")
_DISCARD_SOME = [
    Step(f"DELETE FROM {name} WHERE key IN {_SOME_PENDING}") for name in ("rows", "tags", "pending")
]


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self._in_pieces = asyncio.Lock()

    def close(self) -> None:
        self.database.close()

    def load(
        self, keys: Collection[str] = (), tags: Collection[str] = ()
    ) -> tuple[dict[str, Row | None], dict[str, list[str]]]:
        """Gives the rows with these keys or tags, and the keys that have each tag. It blocks."""
        [(found,)] = self.database.read(_LOAD, json.dumps(list(keys)), json.dumps(list(tags)))
        rows: dict[str, Row | None] = dict.fromkeys(keys)
        tagged: dict[str, list[str]] = {tag: [] for tag in tags}
        columns = [iter(found.split(_SEPARATOR) if found else ())] * 4
        for tag, key, revision, text in zip(*columns, strict=True):
            rows[key] = Row(int(revision), text)
            if tag:
                tagged[tag].append(key)
        return rows, tagged

    async def commit(self, writes: Iterable[Write]) -> None:
        """Stores all of the writes, or raises and stores none. It waits for the disk.

        Other tables' actions would wait behind a very large commit. So its new rows go first, a
        piece at a time, and are `pending`, which no load sees, until its last piece is stored.
        """
        writes = list(writes)
        if any(_SEPARATOR in name for each in writes for name in (each.key, *(each.tags or ()))):
            raise ShutTheBoxError("An id has a control character in it")
        if len(writes) <= PIECE:
            await self.database.write(step(WRITE, writes))
            return
        async with self._in_pieces:
            await self._discard_pending()
            try:
                await self._commit_in_pieces(writes)
            except Exception:
                with suppress(ShutTheBoxError):  # If this fails too, the rows stay unseen.
                    await self._discard_pending()
                raise

    async def _commit_in_pieces(self, writes: Sequence[Write]) -> None:
        def new_and_old() -> tuple[list[Write], list[Write]]:
            [(keys,)] = self.database.read(_ABSENT, json.dumps([each.key for each in writes]))
            absent = set(json.loads(keys))
            new = [each for each in writes if each.key in absent]
            return new, [each for each in writes if each.key not in absent]

        new, old = await asyncio.to_thread(new_and_old)
        for start in range(0, len(new), PIECE):
            piece = new[start : start + PIECE]
            await self._write_and_rest(step(WRITE, piece), step(_HOLD_BACK, [e.key for e in piece]))
        await self.database.write(step(WRITE, old), _LET_BE_SEEN)

    async def _write_and_rest(self, *steps: Step) -> None:
        """Writes some steps, and then pauses if other writes were waiting for the disk."""
        started, asked = monotonic(), self.database.asked
        await self.database.write(*steps)
        if self.database.asked > asked + 1:
            await asyncio.sleep(2 * (monotonic() - started))

    async def recover(self) -> None:
        """Clears away what a crash has left of a large commit."""
        async with self._in_pieces:
            await self._discard_pending()

    async def _discard_pending(self) -> None:
        while await asyncio.to_thread(self.database.read, "SELECT 1 FROM pending LIMIT 1"):
            await self._write_and_rest(*_DISCARD_SOME)

    def latest_to_review(self) -> str | None:
        """Gives the id of the most recently played table that may be reviewed.

        That is one with some actions, which is over or has hints on. A row leaves `hints` out if
        they are on.
        """
        found = self.database.read(
            "SELECT substr(key, 7) FROM rows WHERE key GLOB 'table *' AND json_valid(text) "
            "AND key NOT IN pending "
            "AND (json_extract(text, '$.status') = 'over' OR json_type(text, '$.hints') IS NULL) "
            "AND (json_type(text, '$.actions') IS NOT NULL OR json_extract(text, '$.pages')) "
            "ORDER BY json_extract(text, '$.stamp.played') DESC LIMIT 1"
        )
        return str(found[0][0]) if found else None
