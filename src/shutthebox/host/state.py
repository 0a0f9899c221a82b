"""The host's settings, and what it keeps in memory between requests. All of that can be lost."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from shutthebox.host.cache import Cache
from shutthebox.host.messages import Caller
from shutthebox.table.attendance import Attendance, Presence
from shutthebox.table.evening import Evening
from shutthebox.table.table import Table
from shutthebox.table.view import build, shape
from shutthebox.table.view.sight import sight_of

if TYPE_CHECKING:
    from shutthebox.analysis.review import Review


@dataclass(frozen=True, kw_only=True)
class Timing:
    """In seconds."""

    bot_pause: float = 0.9
    heartbeat: float = 4  # a device is away after one, and the page drops a socket after three
    patience: float = 60  # with a seat that holds the table up
    idle: float = 600  # before a table that nobody is at leaves memory
    lobby_life: float = 24 * 3600  # and that of a code, since the evening was last played


class State:
    def __init__(self, timing: Timing, site: Callable[[], str | None] = lambda: None) -> None:
        """`site` gives the address at which other devices can reach the host, if they can."""
        self.timing, self.site = timing, site
        # Each is kept with the text of its row. There are two, since a write may not be stored yet.
        self.tables: Cache[tuple[tuple[str, Table], ...]] = Cache()
        self.evenings: Cache[tuple[tuple[str, Evening], ...]] = Cache()
        self.reviews: Cache[tuple[object, Review]] = Cache()  # each with the record that it is of
        self.attended: Cache[Attendance] = Cache()
        self._views: Cache[tuple[Table, dict[Any, shape.SharedView]]] = Cache()
        self._swept, self._sweeps = 0.0, 0

    def sweep(self, now: float) -> None:
        """Lets go of what has not been used lately. Attendance is kept ten times as long."""
        if abs(now - self._swept) >= self.timing.idle / 10:
            self._swept, self._sweeps = now, self._sweeps + 1
            for cache in (self.tables, self.evenings, self.reviews, self._views):
                cache.sweep()
            if self._sweeps % 10 == 0:
                self.attended.sweep()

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
        """Gives a caller's view. The part that devices share is made once for each revision."""
        made = self._views.get(table.id)
        if not made or made[0] is not table:
            made = self._views[table.id] = table, {}
        key = sight, catalogue = sight_of(table, caller.device), caller.catalogue
        if key not in made[1]:
            made[1][key] = build.shared_view(table, sight, catalogue)
        presence = self.presence(table, caller, now)
        return build.view(table, caller.device, catalogue, presence, made[1][key])

    def heartbeat(self, table: Table, caller: Caller, now: float) -> shape.Heartbeat:
        return build.heartbeat(table, caller.device, self.presence(table, caller, now))
