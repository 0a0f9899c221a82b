"""The host's settings, and what it keeps in memory between requests, which is safe to lose."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast
from weakref import ref

from shutthebox.host.cache import Cache
from shutthebox.host.messages import Caller
from shutthebox.table.attendance import Attendance, Presence
from shutthebox.table.evening import Evening
from shutthebox.table.table import Table
from shutthebox.table.view import build, shape
from shutthebox.table.view.sight import Sight, sight_of
from shutthebox.text.catalogue import Catalogue

T = TypeVar("T")

_LONG_LIFE = 90  # times the usual, for a game in progress or an evening that goes on over days
CACHE_BYTES = 16 << 20  # A cache holds up to twice this. Only the order of magnitude matters.


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The host's pauses and time limits, in seconds."""

    bot_pause: float = 0.9
    heartbeat: float = 4  # a device is away after one, and the page drops a socket after three
    patience: float = 60  # how long the others must wait for a seat that holds the table up
    idle: float = 600  # before a table that nobody is at leaves memory
    lobby_life: float = 24 * 3600  # how long an unused lobby, or an evening's code, lasts

    def life(self, unhurried: bool) -> float:
        """Says how long an evening stays alive while nobody plays."""
        return self.lobby_life * (_LONG_LIFE if unhurried else 1)


def keep_newest(cache: Cache[tuple[tuple[str, T], ...]], id: str, text: str, value: T) -> None:
    """Caches a table or an evening, with the text of its row.

    The previous version stays too, since the commit of the new one may be slow, or may fail.
    """
    cache[id] = ((text, value), *(cache.get(id) or ())[:1])


class _Kept(NamedTuple):
    """A view of one revision of a table."""

    table: ref[Table]
    view: shape.SharedView
    presence: Presence | None = None

    def size(self) -> int:
        seats, rounds, bench = map(
            len, (self.view["seats"], self.view["sheet"], self.view["bench"])
        )
        return 2000 + (1200 + 10 * rounds) * seats + 400 * bench


class State:
    def __init__(
        self,
        timing: Timing,
        site: Callable[[], str | None] = lambda: None,
        parse_json: Callable[[str], Any] = json.loads,
    ) -> None:
        """Takes the host's settings from its driver.

        `site` gives the address at which other devices can reach the host, if they can.
        `parse_json` may be a quicker parser than Python's own, which matters in a long History.
        """
        self.timing, self.site, self.parse_json = timing, site, parse_json
        self.tables: Cache[tuple[tuple[str, Table], ...]] = Cache(
            CACHE_BYTES, lambda kept: 3000 * len(kept[0][1].seats) + 150 * len(kept[0][1].actions)
        )
        self.evenings: Cache[tuple[tuple[str, Evening], ...]] = Cache(
            CACHE_BYTES, lambda kept: 5 * len(kept[0][0])
        )
        # See `Reading.remembered`.
        self.worked_out: Cache[tuple[object, Any, int]] = Cache(CACHE_BYTES, lambda kept: kept[2])
        self.attended: Cache[Attendance] = Cache()
        self._views: Cache[_Kept] = Cache(CACHE_BYTES, _Kept.size)
        self._swept, self._sweeps = 0.0, 0

    def sweep(self, now: float) -> None:
        """Lets go of what has not been used lately. Attendance is kept ten times as long."""
        if due := abs(now - self._swept) >= self.timing.idle / 10:
            self._swept, self._sweeps = now, self._sweeps + 1
            if self._sweeps % 10 == 0:
                self.attended.sweep()
        for cache in (self.tables, self.evenings, self.worked_out, self._views):
            if due or cache.full:
                cache.sweep()

    def attendance(self, table_id: str, now: float) -> Attendance:
        if not (found := self.attended.get(table_id)):
            found = self.attended[table_id] = Attendance(
                now, self.timing.heartbeat, self.timing.patience
            )
        return found

    def presence(self, table: Table, caller: Caller, now: float) -> Presence:
        attendance = self.attendance(table.id, now)
        attendance.notice(table, caller.device, now)
        return attendance.presence(table, caller.device, now, caller.at_server)

    def view(self, table: Table, caller: Caller, now: float) -> shape.View:
        """Gives a caller's view. It is cached, and so is the part that several devices share."""
        presence, catalogue = self.presence(table, caller, now), caller.catalogue
        kept = self._views.get(key := (table.id, caller))
        if not kept or kept.table() is not table or kept.presence != presence:
            shared = self._shared_view(table, sight_of(table, caller.device), catalogue)
            view = build.view(table, caller.device, catalogue, presence, shared)
            kept = self._views[key] = _Kept(ref(table), view, presence)
        return cast(shape.View, kept.view)

    def _shared_view(
        self, table: Table, sight: Sight | None, catalogue: Catalogue
    ) -> shape.SharedView:
        kept = self._views.get(key := (table.id, sight, catalogue))
        if not kept or kept.table() is not table:
            kept = self._views[key] = _Kept(ref(table), build.shared_view(table, sight, catalogue))
        return kept.view

    def heartbeat(self, table: Table, caller: Caller, now: float) -> shape.Heartbeat:
        return build.heartbeat(table, caller.device, self.presence(table, caller, now))
