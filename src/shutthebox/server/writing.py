"""Writing rows inside a transaction: for a commit, and to upgrade an older database."""

import sqlite3
from collections.abc import Iterable

from shutthebox.host.rows import Write
from shutthebox.host.upgrading import upgraded
from shutthebox.table.formats.upgrade import OldTable

_ALWAYS = "INSERT OR REPLACE INTO rows VALUES (?, ?, ?)"
_IF_NEW = "INSERT OR IGNORE INTO rows VALUES (?, ?, ?)"
_IF_NEXT = "UPDATE rows SET revision=?2, text=?3 WHERE key=?1 AND revision=?2 - 1"


class Conflict(Exception):
    """A row has changed since it was read."""


def write_all(writes: Iterable[Write], db: sqlite3.Connection) -> None:
    for key, text, tags, revision, guarded in writes:
        statement = _ALWAYS if not guarded else _IF_NEW if revision == 1 else _IF_NEXT
        if not db.execute(statement, (key, revision, text or "")).rowcount:
            raise Conflict
        if text is None:
            db.execute("DELETE FROM rows WHERE key=?", (key,))
        if text is None or tags is not None:
            db.execute("DELETE FROM tags WHERE key=?", (key,))
            db.executemany("INSERT INTO tags VALUES (?, ?)", [(tag, key) for tag in tags or ()])


def upgrade_tables(db: sqlite3.Connection) -> None:
    """Turns version 2's tables, actions and visits into rows."""

    def fetch(id: str) -> OldTable:
        columns = "SELECT revision, status, setup, played, finished FROM tables WHERE id=?"
        [(revision, status, setup, played, finished)] = db.execute(columns, (id,))
        actions = db.execute("SELECT action FROM actions WHERE table_id=? ORDER BY number", (id,))
        sat = db.execute("SELECT device FROM visits WHERE table_id=? AND sat", (id,))
        return OldTable(
            id,
            revision,
            status,
            setup,
            [each for (each,) in actions],
            played,
            finished,
            [each for (each,) in sat],
        )

    links = """SELECT id, status,
        CASE WHEN json_valid(setup) THEN json_extract(setup, '$.rematch') END
        FROM tables"""
    rematches = {id: (status, rematch) for id, status, rematch in db.execute(links)}
    hidden = db.execute("SELECT device, table_id FROM visits WHERE hidden").fetchall()
    write_all(upgraded(rematches, fetch, hidden), db)
    for name in ("summaries", "visits", "actions", "tables"):
        db.execute(f"DROP TABLE {name}")
