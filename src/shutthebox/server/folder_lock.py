"""One server to a data folder. A second would show games as they were when it last looked."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server.datafile import unusable


class AlreadyRunning(ShutTheBoxError):
    def __init__(self, address: str) -> None:
        where = f" at {address}" if address else ""
        super().__init__(
            f"Shut the Box is already running{where}, with these games: "
            "open that, or stop it first, or choose another folder with --data"
        )
        self.address = address


class FolderLock:
    """Keeps other servers out of a data folder, by SQLite's lock on an empty file.

    That lock works on every system, and is released when its process ends.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path, self._address = folder / "server.lock", folder / "server.address"
        try:
            self._lock = sqlite3.connect(path, timeout=0.2, check_same_thread=False)
            self._lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise unusable(path, error) from None
            raise AlreadyRunning(self._announced()) from None

    def announce(self, port: int) -> None:
        with suppress(OSError):  # A full disk is for the database to report.
            self._address.write_text(str(port))

    def _announced(self) -> str:
        try:
            return f"http://127.0.0.1:{int(self._address.read_text())}"
        except (OSError, ValueError):
            return ""

    def release(self) -> None:
        with suppress(OSError):
            self._address.unlink()
        self._lock.close()
