"""Room on the disk. Nothing is deleted to make room, and games in progress get the last of it."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from shutthebox.host.declaring import Request
from shutthebox.host.messages import Loaded
from shutthebox.host.rows import Row, Write
from shutthebox.server import limits
from shutthebox.server.errors import HttpError
from shutthebox.server.settings import Settings
from shutthebox.text.message import t

_A_ROW = 250  # bytes, beyond its text, for its key, its tags and their indexes

_DISK_IS_LOW = t(
    "The server's disk is nearly full, so nothing new can be started or restored. "
    "Games in progress can go on"
)
_DEVICE_IS_FULL = t(
    "That is more than this server keeps for one device, which is {size} MB of games",
    size=limits.RESTORED_BY_A_DEVICE // limits.MB,
)


def size_of(row: Row | Write | None) -> int:
    return _A_ROW + len(row.text) if row and row.text else 0


class Room:
    def __init__(self, settings: Settings, rates: limits.Rates) -> None:
        self._settings, self._rates = settings, rates

    @contextmanager
    def taken(
        self, request: Request, writes: Sequence[Write], loaded: Loaded, address: str
    ) -> Iterator[None]:
        """Reserves room for a request's writes, or refuses them. A failed commit gives it back."""
        growth = max(0, sum(size_of(each) - size_of(loaded.rows.get(each.key)) for each in writes))
        if is_new := request.rate in ("tables", "restores"):
            self._check_disk(growth)
        if request.takes_file and self._settings.is_shared:
            # A restore has loaded all of the device's games, so those rows are all that it stores.
            assert isinstance(loaded.rows, dict)
            if growth + sum(map(size_of, loaded.rows.values())) > limits.RESTORED_BY_A_DEVICE:
                raise HttpError(413, _DEVICE_IS_FULL)
        kept_for_play = limits.STORED_BY_PLAY_ALONE if is_new else 0
        self._rates.storage.spend(address, growth, leaving=kept_for_play)
        try:
            yield
        except Exception:
            self._rates.storage.refund(address, growth)
            raise

    def _check_disk(self, growth: int) -> None:
        disk = shutil.disk_usage(self._settings.data)
        twice = 2 * growth  # It is written to the log, and then to the file.
        if disk.free - twice < min(limits.DISK_KEPT_FOR_PLAY, disk.total / 5):
            raise HttpError(503, _DISK_IS_LOW)
