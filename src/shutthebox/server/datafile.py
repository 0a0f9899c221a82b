"""The SQLite file: its versions, opening it, copying it, and why it may fail."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server.writing import prepare, upgrade_tables
from shutthebox.text.message import Text, t

FILE_NAME = "shutthebox.db"
APPLICATION_ID = int.from_bytes(b"StBx")
_LITTLE_ROOM = 1 << 20  # bytes
_COUNT_GAMES = """
SELECT count(*) FROM rows WHERE key GLOB 'table *' AND text NOT LIKE '%"status":"lobby"%'
AND key NOT IN pending
"""
_COUNT_OLD_GAMES = "SELECT count(*) FROM tables WHERE status != 'lobby'"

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
    # Version 1's summaries held sentences.
    """
    DELETE FROM summaries;
    ALTER TABLE tables ADD COLUMN finished REAL;  -- when it first ended, whatever was undone since
    UPDATE tables SET finished=played WHERE status='over';
    """,
    # The host's rows take the place of all that: see `host.rows`.
    """
    CREATE TABLE rows (key TEXT PRIMARY KEY, revision INTEGER NOT NULL, text TEXT NOT NULL);
    CREATE TABLE tags (tag TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (tag, key)) WITHOUT ROWID;
    CREATE INDEX tags_of_a_row ON tags (key);
    CREATE TABLE pending (key TEXT PRIMARY KEY) WITHOUT ROWID;  -- see `Store.commit`
    """,
]
_AFTERWARDS = {3: upgrade_tables}  # the part of a migration that needs Python, in its transaction


def open_to_write(path: Path) -> sqlite3.Connection:
    """Opens the database, and migrates it if need be. A file that is refused is left untouched."""
    try:
        version = _inspect(path) if path.exists() else 0
        db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {setting}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            stamp = f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={number};"
            db.executescript(f"BEGIN; {script} {stamp}")
            _AFTERWARDS.get(number, lambda _: None)(db)
            db.execute("COMMIT")
        if version < len(MIGRATIONS):
            with suppress(sqlite3.Error):  # It only gives back the room that old tables took.
                db.execute("VACUUM")
        # A read-only file opens without a word, until something is written.
        db.executescript("BEGIN; PRAGMA user_version=0; ROLLBACK")
        prepare(db)
    except sqlite3.Error as error:
        raise unusable(path, error) from None
    return db


def open_to_read(path: Path) -> closing[sqlite3.Connection]:
    """Opens the database for queries only.

    It avoids `mode=ro`, which fails with Apple's SQLite and on Windows network paths.
    """
    db = sqlite3.connect(path)
    db.execute("PRAGMA query_only=ON")
    return closing(db)


def _inspect(path: Path) -> int:
    """Gives a database's version without changing the file, or refuses one that cannot be used."""
    # Closing any but a read-only connection would write a leftover log into the file.
    if Path(f"{path}-wal").exists():
        with (
            suppress(sqlite3.OperationalError),
            closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db,
        ):
            return _version(path, db)
    with open_to_read(path) as db:
        return _version(path, db)


def _version(path: Path, db: sqlite3.Connection) -> int:
    if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
        return 0
    if db.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
        raise ShutTheBoxError(f"The database {path} belongs to another program")
    [(version,)] = db.execute("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise ShutTheBoxError(f"The database {path} needs a newer shutthebox")
    if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("it fails SQLite's own check")
    return int(version)


def back_up(folder: Path, target: Path) -> int:
    """Copies the database as of one moment into one file, and says how many games it holds."""
    if not (path := (folder / FILE_NAME).resolve()).exists():
        raise ShutTheBoxError(f"There is nothing to back up: {folder} has no {FILE_NAME}")
    if not target.parent.is_dir():
        raise ShutTheBoxError(f"There is no folder {target.parent}")
    if target.exists() and not _replaceable(target):
        raise ShutTheBoxError(f"{target} is there already, and is no backup: choose another name")
    try:
        if not (version := _inspect(path)):
            raise ShutTheBoxError(f"There is nothing to back up: {path} is empty")
    except sqlite3.Error as error:
        raise unusable(path, error) from None
    with TemporaryDirectory(dir=target.parent) as aside:
        whole = Path(aside) / FILE_NAME
        try:
            with open_to_read(path) as db, closing(sqlite3.connect(whole)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                [(games,)] = copy.execute(_COUNT_GAMES if version >= 3 else _COUNT_OLD_GAMES)
        except sqlite3.Error as error:
            raise ShutTheBoxError(f"{target} cannot be written: {cause(whole, error)}") from None
        whole.replace(target)
    return int(games)


def _replaceable(path: Path) -> bool:
    """Says whether a file is empty or an earlier backup, and so may be overwritten.

    Byte 18 of SQLite's header is 1 in a backup, and 2 in a database that a server uses, which has a
    write-ahead log.
    """
    with path.open("rb") as file:
        head = file.read(72)
    return not head or (head[68:] == APPLICATION_ID.to_bytes(4) and head[18] == 1)


def unusable(path: Path, error: sqlite3.Error) -> ShutTheBoxError:
    if isinstance(error, sqlite3.OperationalError):
        return ShutTheBoxError(
            f"The games in {path.parent} cannot be used: {cause(path, error)}. "
            "Put that right, or choose another folder with --data"
        )
    return ShutTheBoxError(
        f"The database {path} is damaged ({error}). "
        "It has been left as it is: restore a backup, or choose another folder with --data"
    )


def cause(path: Path, error: sqlite3.Error) -> Text | str:
    """Says why SQLite failed, in words for people.

    SQLite mostly gives only "disk I/O error" or "unable to open", so this checks the permissions
    and the free space itself.
    """
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return t("another program has locked the database")
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        with suppress(OSError):
            if not all(os.access(each, os.W_OK) for each in (path.parent, path) if each.exists()):
                code = sqlite3.SQLITE_READONLY
            elif shutil.disk_usage(path.parent).free < _LITTLE_ROOM:
                code = sqlite3.SQLITE_FULL
    known = {
        sqlite3.SQLITE_FULL: t("the disk is full"),
        sqlite3.SQLITE_READONLY: t("the disk, the folder or the file is read-only"),
    }
    return known.get(code, str(error))
