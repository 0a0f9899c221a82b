"""Putting a record on the disk, whole or not at all."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import sleep, time

from shutthebox.engine.errors import expect
from shutthebox.engine.record import Record
from shutthebox.engine.recordfile import dumps

Place = Callable[[Path, Path], object]  # gives a draft its real name

_DRAFT = ".shutthebox-{}.tmp"
_DRAFT_LIFE = 10  # seconds: a younger draft may still be being written
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5, 1)  # seconds between attempts


def save(record: Record, path: str | os.PathLike[str]) -> None:
    """Writes a game to a file atomically: a crash leaves the old contents or the new."""
    expect("path", path, str | os.PathLike, "a file's name")
    _write(Path(path), dumps(record), Path.replace)


def save_new(record: Record, path: Path) -> None:
    """Writes a game to a new file, or raises `FileExistsError` if the name is taken."""
    _write(path, dumps(record), _add)


def sweep(folder: Path) -> None:
    """Removes the temporary files that were left by processes killed while saving."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if time() - draft.stat().st_mtime > _DRAFT_LIFE:
                draft.unlink()


def _write(path: Path, text: str, place: Place) -> None:
    target = path.resolve()
    draft = target.parent / _DRAFT.format(os.urandom(8).hex())
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        _patiently(place, draft, target)
    except OSError as error:  # The error names the draft, or no file, so name the real one.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # The new name must reach the disk too. Windows has no such call.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _patiently(place: Place, draft: Path, target: Path) -> None:
    """Gives a draft its real name, and tries again for a while if permission is refused.

    On Windows, a virus scanner or a sync client locks a file while it looks at it.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            place(draft, target)
            return
        sleep(pause)
    place(draft, target)


def _add(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)  # Unlike a rename, it never overwrites.
    except OSError:
        if target.exists():
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        draft.rename(target)  # Some file systems, such as a memory stick's, have no hard links.
