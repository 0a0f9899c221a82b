"""Who is at a table, and whose seat may be given away. Times are seconds, by the host's clock."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from shutthebox.table import permissions
from shutthebox.table.table import Table

PATIENCE_OVER_DAYS = 7 * 24 * 3600


class Presence(NamedTuple):
    """Who is at a table, as one device sees it. It changes with time, and not with a revision."""

    away: Sequence[int] = ()
    waited_for: Sequence[int] = ()  # the table has waited long enough for these seats
    enterable: Sequence[int] = ()  # others' seats whose kept score this device may enter
    maker_here: bool = True


class Attendance:
    def __init__(self, now: float, away_after: float, patience: float) -> None:
        """Starts with nobody seen.

        A device counts as away after `away_after` seconds, and the table waits `patience` seconds
        for a seat before others may give it away.
        """
        self._opened, self._away_after, self._patience = now, away_after, patience
        self.connected: Counter[str] = Counter()  # how many sockets each device has open
        self._seen: dict[str, float] = {}  # when each device with a say was last here
        self._awaited: dict[tuple[int, int], float] = {}  # since when, for each seat and step
        self._revision, self._looked_at = -1, -inf

    def is_watched(self, now: float) -> bool:
        """Says whether a socket is open, or anyone has lately asked for a view."""
        return bool(self.connected) or now - self._looked_at < 3 * self._away_after

    def notice(self, table: Table, device: str, now: float) -> None:
        """Notes that a device is here, and starts the clock for any seat that is newly due."""
        if self._revision >= 0:  # Whoever only makes a table is not yet watching it.
            self._looked_at = now
        if permissions.has_a_say(table, device):
            self._seen[device] = now
        if table.revision > self._revision:
            due = ((seat, table.seats[seat].step) for seat in table.to_move)
            self._awaited = {key: self._awaited.get(key, now) for key in due}
            self._revision = table.revision

    def presence(self, table: Table, device: str, now: float, at_server: bool = False) -> Presence:
        """Says who is away, and whose seats this device may give away or enter a score for.

        `at_server` means that the device is the machine on which a home's server runs.
        """

        def gone_for(other: str | None) -> float:
            if other == device or other in self.connected:
                return 0
            return now - self._seen.get(other, self._opened) if other else now

        leads, status = not permissions.why_not_lead(table, device), table.status
        rescues = at_server and status == "playing" and not table.evening.led
        maker_here = gone_for(table.evening.maker) < self._away_after
        if table.evening.led and not leads:
            return Presence(maker_here=maker_here)
        # Where all play at once, nobody holds up a player who has a move of their own to make.
        held_up = all(table.players[seat].device != device for seat in table.to_move)
        over_days = table.evening.over_days
        patience = PATIENCE_OVER_DAYS if over_days else self._patience
        away, waited_for = [], []
        for number, (member, seat) in enumerate(zip(table.players, table.seats, strict=True)):
            if member.bot or member.device == device:
                continue
            gone = gone_for(member.device)
            if is_away := gone >= self._away_after:
                away.append(number)
            long_gone = gone >= patience
            # A wait of days must outlast this object, so it is timed from the table's stamp.
            due_since = self._awaited.get((number, seat.step), now)
            if over_days and number in table.to_move:
                due_since = table.stamp.played
            # If the server's address has changed, phones cannot find it and have lost their
            # cookies. So the server's own machine may give their seats away.
            lost = (
                rescues
                and is_away
                and (long_gone or not (over_days or member.device in self._seen))
            )
            given_up = (
                (now - due_since >= patience and (held_up or long_gone))
                or (long_gone and (seat.lent or status == "lobby"))
                or member.free
                or (member.sitting_out and number in table.to_move)
            )
            if lost or (leads and given_up and status != "over"):
                waited_for.append(number)
        absent = [
            seat for seat in table.to_move if seat in waited_for or (seat in away and not over_days)
        ]
        enterable = [seat for seat in absent if leads and table.enters_whole_turn(seat)]
        return Presence(away, waited_for, enterable, maker_here)
