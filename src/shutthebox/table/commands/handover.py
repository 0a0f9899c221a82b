"""Keeping a game going without one of its players, or stopping it."""

from collections.abc import Collection
from dataclasses import replace

from shutthebox.engine.actions import Leave
from shutthebox.engine.modes import mode_of
from shutthebox.table import permissions
from shutthebox.table.commands import seating, starting, sums
from shutthebox.table.commands.playing import play
from shutthebox.table.permissions import To
from shutthebox.table.refusals import enforce
from shutthebox.table.remarks import Kind
from shutthebox.table.table import Table

_REMARKS: dict[To, Kind] = {
    "bot": "lent",
    "free": "freed",
    "back": "gave-back",
    "gone": "removed",
    "home": "removed",
}


def hand_over(
    table: Table, device: str, seat: int, to: To, waited_for: Collection[int] = ()
) -> Table:
    """Gives a seat away or back, or takes a free one. Asking again does no harm."""
    enforce(permissions.why_not_hand_over(table, device, seat, to, waited_for))
    member = table.players[seat]
    if to == "me":
        return _given_to(table, seat, device)
    if to == "back":
        after = _given_to(table, seat, permissions.owner_of(table, device, seat))
    else:
        after = _given_away(sums.told_when_stuck(table, [seat]), seat, to)
    if after is table or (to != "back" and member.device in (device, None)):
        return after
    return after.with_remark(device, _REMARKS[to], member.name)


def _given_to(table: Table, seat: int, device: str | None) -> Table:
    """Gives a seat to a device, or to nobody. If a stand-in was playing it, the loan ends."""
    member = table.players[seat]
    former = member.former or member.device
    table = table.with_member(member.id, device=device, former=None if former == device else former)
    return table.with_seat(seat, table.seats[seat].taken_back(len(table.actions)))


def _given_away(table: Table, seat: int, to: To) -> Table:
    if to == "free":
        return _given_to(table, seat, None)
    if to == "bot":
        lent = replace(table.seats[seat], lent_since=len(table.actions))
        return table if table.seats[seat].lent else table.with_seat(seat, lent)
    if to == "gone":
        return table if table.record_so_far().game.seats[seat].gone else _leave(table, seat)
    at_home = table.players[seat].sitting_out and not table.still_plays(seat)
    return table if at_home else _go_home(table, seat)


def _sitting_out(table: Table, seat: int) -> Table:
    return table.with_member(table.seats[seat].person, sitting_out=True)


def _leave(table: Table, seat: int) -> Table:
    return play(_sitting_out(table, seat), Leave(seat))


def _go_home(table: Table, seat: int) -> Table:
    record = table.record_so_far()
    if not table.still_plays(seat):
        return _sitting_out(table, seat)
    if not record.game.contenders:
        return _leave(table, seat)
    # Nobody can leave a roll-off. But nothing has been played, so the others can begin again.
    if len(table.seats) - 1 not in mode_of(table.rules).players:
        return replace(_sitting_out(table, seat), ended_early=True)
    step = 1 + max(each.step for each in table.seats)
    table = seating.unseated(table, table.players[seat])
    seats = tuple(replace(each.rewound(0), step=step) for each in table.seats)
    return starting.begin(replace(table, seats=seats), record.notes)


def end(table: Table, device: str, waited_for: Collection[int] = ()) -> Table:
    """Stops the game where it stands, with no winner. Stakes in the pot go back."""
    if table.status == "over":
        enforce(permissions.why_not_lead(table, device))
        return table
    enforce(permissions.why_not_end(table, device, waited_for))
    after = sums.told_when_stuck(table, table.to_move)
    return replace(after, ended_early=bool(after.to_move)).with_remark(device, "ended")
