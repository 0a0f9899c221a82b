"""Writing rows inside a transaction: for a commit, and to upgrade an older database."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic_core import to_json

from shutthebox.host.upgrading import upgraded
from shutthebox.table.formats.upgrade import OldTable

# A trigger on a view lets one statement make any number of `Write`s. That is quicker, because each
# statement has to wait for the GIL.
_TRIGGER = """
CREATE TEMP TRIGGER IF NOT EXISTS write INSTEAD OF INSERT ON writes BEGIN
    SELECT RAISE(ABORT, 'conflict') WHERE new.key IN pending OR new.guarded
        AND new.revision - 1 != coalesce((SELECT revision FROM rows WHERE key = new.key), 0);
    DELETE FROM rows WHERE new.text IS NULL AND key = new.key;
    INSERT INTO rows SELECT new.key, new.revision, new.text WHERE new.text IS NOT NULL
        ON CONFLICT (key) DO UPDATE SET revision = excluded.revision, text = excluded.text;
    DELETE FROM tags WHERE (new.text IS NULL OR new.tags IS NOT NULL) AND key = new.key;
    INSERT INTO tags SELECT value, new.key FROM json_each(new.tags);
END"""
_VIEW = """
CREATE TEMP VIEW IF NOT EXISTS writes (key, text, tags, revision, guarded) AS SELECT 0, 0, 0, 0, 0
"""
_FIELDS = ", ".join(f"json_extract(value, '$[{number}]')" for number in range(5))
WRITE = f"INSERT INTO writes SELECT {_FIELDS} FROM json_each(?)"


class Conflict(Exception):
    """A row has changed since it was read, or is `pending` in a large commit."""


class Step(NamedTuple):
    """A statement, and the items of the JSON list that it takes, if it takes one."""

    sql: str
    items: str = ""


def step(sql: str, items: Sequence[object]) -> Step:
    return Step(sql, to_json(items)[1:-1].decode())


def prepare(db: sqlite3.Connection) -> None:
    db.execute(_VIEW)
    db.execute(_TRIGGER)


def take_steps(steps: Iterable[Step], db: sqlite3.Connection) -> None:
    """Runs steps in order. Neighbours with the same SQL are run as one, with their items joined."""
    for sql, alike in groupby(steps, lambda each: each.sql):
        items = ",".join([each.items for each in alike if each.items])
        try:
            db.execute(sql, [f"[{items}]"] if "?" in sql else [])
        except sqlite3.IntegrityError as error:
            raise Conflict if str(error) == "conflict" else error from None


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
    prepare(db)
    for write in upgraded(rematches, fetch, hidden):
        take_steps([step(WRITE, [write])], db)
    for name in ("summaries", "visits", "actions", "tables"):
        db.execute(f"DROP TABLE {name}")
