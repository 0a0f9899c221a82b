"""All of the SQL. Writes are durable, and a table's is conditional on its revision."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from time import time
from typing import Any, NamedTuple

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.recordfile import action_from_json, action_to_json
from shutthebox.engine.rules import Rules
from shutthebox.server.refusal import Refusal
from shutthebox.server.table import Chair, Table
from shutthebox.server.view import compact

FILE_NAME = "shutthebox.db"
GATHER = 0.008  # seconds
APPLICATION_ID = int.from_bytes(b"StBx")

# The database's version is how many of these it has had. A new version adds one and edits none.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        status TEXT NOT NULL,  -- lobby, playing or over
        open INTEGER NOT NULL,
        played REAL NOT NULL,  -- when it was made, or last played at
        setup TEXT NOT NULL
    );
    CREATE INDEX unfinished ON tables (status, open) WHERE status != 'over';
    CREATE TABLE actions (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        action TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE visits (
        device TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        sat INTEGER NOT NULL,  -- the device has held a seat, and did not only make the table
        hidden INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (device, table_id)
    ) WITHOUT ROWID;
    CREATE INDEX visitors ON visits (table_id);
    CREATE TABLE summaries (  -- worked out from finished games, and safe to empty
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        summary TEXT NOT NULL
    );
    """,
]

Write = Callable[[sqlite3.Connection], object]


class Conflict(Refusal):
    def __init__(self) -> None:
        super().__init__(409, "The table has changed: try again")


class Unfinished(NamedTuple):
    id: str
    status: str
    played: float
    rules: Rules
    names: list[str]


class Store:
    """Writes are awaited. Reads block, so call them from a thread."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._path = (folder / FILE_NAME).resolve()
        try:
            self._connection = self._open(self._version())
        except sqlite3.Error as error:
            raise ShutTheBoxError(
                f"The database {self._path} is damaged or cannot be used ({error}). "
                "It has been left as it is: restore a backup, or choose another folder with --data"
            ) from None
        self._writer = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def _version(self) -> int:
        """Looks at the file read-only, so that one which is refused is left untouched."""
        if not self._path.exists() or not self._read("SELECT 1 FROM sqlite_master LIMIT 1"):
            return 0
        if self._read("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise sqlite3.DatabaseError("it belongs to another program")
        [(version,)] = self._read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise ShutTheBoxError(f"The database {self._path} needs a newer shutthebox")
        if self._read("PRAGMA quick_check(1)") != [("ok",)]:
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        return int(version)

    def _open(self, version: int) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=2, isolation_level=None, check_same_thread=False)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {setting}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            stamp = f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={number};"
            db.executescript(f"BEGIN; {script} {stamp} COMMIT;")
        return db

    def close(self) -> None:
        self._writer.shutdown()
        self._connection.close()

    # Writing

    async def save(self, *changes: tuple[Table | None, Table]) -> None:
        """Each change is a table as it was, or None if it is new, and as it is. All or none."""

        def write(db: sqlite3.Connection) -> None:
            for old, new in changes:
                _save(db, old, new)

        await self._write(write)

    async def save_summary(self, table: Table, summary: object) -> None:
        await self._execute(
            "INSERT OR REPLACE INTO summaries SELECT id, ? FROM tables WHERE id=? AND revision=?",
            (compact(summary), table.id, table.revision),
        )

    async def hide(self, device: str, table_id: str) -> None:
        await self._execute(
            "INSERT INTO visits SELECT ?, id, 0, 1 FROM tables WHERE id=? "
            "ON CONFLICT (device, table_id) DO UPDATE SET hidden=1",
            (device, table_id),
        )

    async def delete_lobbies(self, before: float, but: list[str]) -> None:
        await self._execute(
            "DELETE FROM tables WHERE status != 'over' AND status='lobby' AND played < ? "
            "AND id NOT IN (SELECT value FROM json_each(?))",
            (before, json.dumps(but)),
        )

    async def _execute(self, sql: str, values: Sequence[object]) -> None:
        await self._write(lambda db: db.execute(sql, values))

    async def _write(self, write: Write) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if not self._flushing or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def _flush(self) -> None:
        """Writes that arrive while the disk is busy share the next commit, and its one wait."""
        while batch := self._waiting:
            self._waiting = []
            errors = await asyncio.get_running_loop().run_in_executor(
                self._writer, self._commit, [write for write, _ in batch]
            )
            for (_, done), error in zip(batch, errors, strict=True):
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
            if self._waiting:  # It is busy. Fewer and larger commits leave more time for play.
                await asyncio.sleep(GATHER)

    def _commit(self, writes: list[Write]) -> Sequence[Exception | None]:
        try:
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                for write in writes:
                    write(db)
        except Exception as error:
            if len(writes) > 1 and not isinstance(error, sqlite3.OperationalError):
                return [self._commit([each])[0] for each in writes]  # One is at fault, not all.
            failed = Refusal(503, f"That could not be stored, so nothing has changed ({error})")
            return [failed if isinstance(error, sqlite3.Error) else error] * len(writes)
        return [None] * len(writes)

    # Reading

    def _read(self, sql: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql, values).fetchall()

    def load(self, table_id: str) -> Table | None:
        rows = self._read(  # One statement, so that the table and its actions are of one moment.
            "SELECT 0, setup, revision, status FROM tables WHERE id=?1 UNION ALL "
            "SELECT number, action, 0, 0 FROM actions WHERE table_id=?1 ORDER BY 1",
            table_id,
        )
        if not rows:
            return None
        (_, text, revision, status), *actions = rows
        setup = json.loads(text)
        notes = setup.pop("notes")
        setup["rules"] = Rules.from_dict(setup["rules"])
        setup["chairs"] = tuple(Chair(**chair) for chair in setup["chairs"])
        table = Table(id=table_id, revision=revision, **setup)
        if status == "lobby":
            return table
        game = Game.new([chair.name for chair in table.chairs], table.rules)
        bots = {seat: {"bot": chair.bot} for seat, chair in enumerate(table.chairs) if chair.bot}
        record = Record(game, notes=notes, player_notes=bots)
        return table.showing(record.play(*(action_from_json(json.loads(a[1])) for a in actions)))

    def unfinished(self, device: str, every_open_table: bool) -> list[Unfinished]:
        rows = self._read(
            "SELECT id, status, played, setup FROM tables WHERE status != 'over' AND id IN ("
            "  SELECT table_id FROM visits WHERE device=?1 AND NOT hidden UNION"
            "  SELECT id FROM tables WHERE ?2 AND status != 'over' AND open AND id NOT IN ("
            "    SELECT table_id FROM visits WHERE device=?1)"
            ") ORDER BY played DESC LIMIT 20",
            device,
            every_open_table,
        )
        setups = [json.loads(row[-1]) for row in rows]
        return [
            Unfinished(id, status, played, Rules(**s["rules"]), [c["name"] for c in s["chairs"]])
            for (id, status, played, _), s in zip(rows, setups, strict=True)
        ]

    def latest(self) -> tuple[float, Record] | None:
        """The game last played that may be reviewed, and when."""
        for table_id, played in self._read(
            "SELECT id, played FROM tables WHERE (status='over' OR json_extract(setup, '$.hints')) "
            "AND EXISTS (SELECT 1 FROM actions WHERE table_id=id) ORDER BY played DESC LIMIT 1"
        ):
            if table := self.load(table_id):
                return played, table.playing()
        return None

    def finished(self, device: str) -> list[tuple[str, float, str | None]]:
        """The id, time and summary of each game that a device sat at, oldest first."""
        return self._read(
            "SELECT id, played, summary FROM visits JOIN tables ON id=visits.table_id "
            "LEFT JOIN summaries ON summaries.table_id=id "
            "WHERE device=? AND sat AND NOT hidden AND status='over' ORDER BY played",
            device,
        )


def _save(db: sqlite3.Connection, old: Table | None, new: Table) -> None:
    setup = {
        key: getattr(new, key) for key in ("dice", "goal", "hints", "open", "maker", "rematch")
    }
    setup |= {"rules": new.rules.to_dict(), "chairs": [vars(chair) for chair in new.chairs]}
    text = compact(setup | {"notes": new.record.notes if new.record else {}})
    if old is None:
        db.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)",
            (new.id, new.revision, new.status, new.open, time(), text),
        )
    elif not db.execute(
        "UPDATE tables SET revision=?, status=?, played=coalesce(?, played), setup=? "
        "WHERE id=? AND revision=?",
        (
            new.revision,
            new.status,
            None if new.record is old.record else time(),
            text,
            new.id,
            old.revision,
        ),
    ).rowcount:
        raise Conflict

    had = len(old.record.actions) if old and old.record else 0
    actions = new.record.actions if new.record else ()
    if len(actions) < had:
        db.execute("DELETE FROM actions WHERE table_id=? AND number>?", (new.id, len(actions)))
        db.execute("DELETE FROM summaries WHERE table_id=?", (new.id,))
    for number, action in enumerate(actions[had:], had + 1):
        values = (new.id, number, compact(action_to_json(action)))
        db.execute("INSERT INTO actions VALUES (?, ?, ?)", values)

    if new.status == "over" and had < len(actions):  # Hiding it unfinished hid no result.
        db.execute("UPDATE visits SET hidden=0 WHERE table_id=?", (new.id,))
    for device, sat in _visitors(new) - (_visitors(old) if old else set()):
        db.execute(
            "INSERT INTO visits VALUES (?1, ?2, ?3, 0) "
            "ON CONFLICT (device, table_id) DO UPDATE SET sat=max(sat, ?3)",
            (device, new.id, sat),
        )


def _visitors(table: Table) -> set[tuple[str, bool]]:
    sitting = {(chair.device, bool(table.record)) for chair in table.chairs if chair.device}
    return {(table.maker, False), *sitting}
