"""The host's rows, in SQLite. See `host.rows` for what a store has to do."""

import json
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

from shutthebox.host.rows import Row, Write
from shutthebox.server.database import Database
from shutthebox.server.writing import write_all

# One statement, so that all is of one moment. It gives one long text, since each row would be a
# wait for Python's lock, which is slow to get while another thread is busy. No row has char(31).
_LOAD = """
SELECT group_concat(tag || char(31) || key || char(31) || revision || char(31) || text, char(31))
FROM (
    SELECT '' AS tag, * FROM rows WHERE key IN (SELECT value FROM json_each(?1))
    UNION ALL
    SELECT tag, rows.* FROM tags JOIN rows USING (key)
    WHERE tag IN (SELECT value FROM json_each(?2))
)"""


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)

    def close(self) -> None:
        self.database.close()

    def load(
        self, keys: Collection[str] = (), tags: Collection[str] = ()
    ) -> tuple[dict[str, Row | None], dict[str, list[str]]]:
        """Gives the rows with these keys or tags, and the keys that have each tag. It blocks."""
        [(found,)] = self.database.read(_LOAD, json.dumps(list(keys)), json.dumps(list(tags)))
        rows: dict[str, Row | None] = dict.fromkeys(keys)
        tagged: dict[str, list[str]] = {tag: [] for tag in tags}
        columns = [iter(found.split("\x1f") if found else ())] * 4
        for tag, key, revision, text in zip(*columns, strict=True):
            rows[key] = Row(int(revision), text)
            if tag:
                tagged[tag].append(key)
        return rows, tagged

    async def commit(self, writes: Iterable[Write]) -> None:
        """Stores all of the writes, or raises and stores none. It waits for the disk."""
        await self.database.write(partial(write_all, writes))

    def latest_to_review(self) -> str | None:
        """Gives the id of the table that was last played at, of those that may be reviewed.

        A row says nothing of hints if they are on, as is usual.
        """
        found = self.database.read(
            "SELECT substr(key, 7) FROM rows WHERE key GLOB 'table *' AND json_valid(text) "
            "AND (json_extract(text, '$.status') = 'over' OR json_type(text, '$.hints') IS NULL) "
            "AND (json_type(text, '$.actions') IS NOT NULL OR json_extract(text, '$.pages')) "
            "ORDER BY json_extract(text, '$.stamp.played') DESC LIMIT 1"
        )
        return str(found[0][0]) if found else None
