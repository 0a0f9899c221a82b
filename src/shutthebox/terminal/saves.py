"""Where the terminal's games are kept."""

import json
import os
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import click

from shutthebox.engine import recordfile, saving
from shutthebox.engine.errors import InvalidRecord
from shutthebox.engine.record import Record
from shutthebox.table import daily
from shutthebox.table.formats.saved_game import carried_in, ended_early, from_record

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP", "SIGTERM")]


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("shutthebox", appauthor=False)


def begin(record: Record, wanted: Path | None) -> Path:
    """Saves a new game, never over anything that was there before."""
    if wanted is None:
        _games().mkdir(parents=True, exist_ok=True)
        return begin_beside(record, _games() / f"{datetime.now():%Y-%m-%d_%H%M%S}.json")
    if wanted.is_file() and not wanted.stat().st_size:
        keep(record, wanted)
        _remember(wanted)
    elif not _create(record, wanted):
        raise click.UsageError(f"{wanted} already exists: use --resume, or choose another name")
    return wanted


def begin_daily(record: Record, day: str) -> tuple[Path, Record]:
    """Saves the day's game, or loads it if it has been begun already. Gives its path too."""
    _games().mkdir(parents=True, exist_ok=True)
    path = _games() / f"daily-{day}.json"
    return path, record if _create(record, path) else load(str(path))


def daily_tries() -> list[daily.Try]:
    tries = []
    for path in _games().glob("daily-*.json"):
        with suppress(InvalidRecord, OSError):
            if (table := from_record(recordfile.load(path), "")).day:
                tries.append(daily.Try(str(table.day), table.status == "over", table.on_its_day))
    return tries


def begin_beside(record: Record, last: Path) -> Path:
    """Saves a new game under the first free name of game.json, game-2.json and so on."""
    stem = re.sub(r"(?<=\D)-\d{1,3}$", "", last.stem)
    if not last.with_stem(stem).exists():  # the number was part of the name
        stem = last.stem
    paths = (last if number == 1 else last.with_stem(f"{stem}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists() and _create(record, path))


def keep(record: Record, path: Path) -> Path:
    with _undisturbed():
        saving.save(record, path)
    return path


def load(file: str) -> Record:
    try:
        return recordfile.load(file)
    except OSError as error:
        raise InvalidRecord(f"{file}: {error.strerror}") from None


def latest(unfinished: bool = False) -> tuple[Path, Record] | None:
    for path in sorted(_known(), key=lambda each: each.stat().st_mtime_ns, reverse=True):
        with suppress(InvalidRecord, OSError):
            record = recordfile.load(path)
            if resumable(record) if unfinished else record.actions:
                return path, record
    return None


def resumable(record: Record) -> bool:
    """Says whether a game is worth resuming: unfinished, and with actions or carried chips."""
    if record.game.over or ended_early(record):
        return False
    return bool(record.actions) or any(carried_in(record))


def _games() -> Path:
    return data_folder() / "games"


def _elsewhere() -> Path:
    """Gives the file that lists games saved outside the data folder, so that they can be found."""
    return data_folder() / "saved-elsewhere.jsonl"


def _create(record: Record, path: Path) -> bool:
    with _undisturbed():
        try:
            saving.save_new(record, path)
        except FileExistsError:
            return False
        _remember(path)
    return True


def _remember(path: Path) -> None:
    if path.parent != _games():
        with suppress(OSError):  # The game itself is safe without the list.
            data_folder().mkdir(parents=True, exist_ok=True)
            with _elsewhere().open("a") as file:  # A full disk may have cut the last line short.
                file.write(f"\n{json.dumps(str(path.resolve()))}\n")


def _known() -> Iterator[Path]:
    paths = list(_games().glob("*.json"))
    with suppress(OSError):
        for line in _elsewhere().read_bytes().splitlines():
            with suppress(ValueError):
                paths.append(Path(json.loads(line)))
    return filter(os.path.isfile, paths)


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Holds back Ctrl-C, a closed window or a request to stop until the save is done."""
    caught: list[int] = []
    usual = {each: signal.signal(each, lambda number, _: caught.append(number)) for each in _STOPS}
    try:
        yield
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
        for number in caught:
            signal.raise_signal(number)
