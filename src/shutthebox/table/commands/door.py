"""The door of a class: which names wait for the teacher, and how she takes one away."""

from contextlib import suppress
from dataclasses import replace

from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.modes import mode_of
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.players import check_newcomer, unused_name
from shutthebox.table import permissions
from shutthebox.table.commands import challenging, handover, seating
from shutthebox.table.evening import Knock, Member
from shutthebox.table.person import new_id
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.table import Table
from shutthebox.text.message import t
from shutthebox.text.names import REMOVED

_MOST_BARRED = 1000


def must_knock(table: Table, device: str, name: str) -> bool:
    """Says whether a name must wait for the teacher to let it in.

    It must if the device is barred, if a pupil on another device has that name, or if the name is
    new and the door is closed.
    """
    evening, known = table.evening, table.evening.called(name)
    if permissions.sees_everything(table, device):
        return False
    if device in evening.barred:
        return True
    return known.device not in (device, None) if known else evening.door_closed


def knock(table: Table, device: str, name: str) -> Table:
    """Puts a name in the queue at the door, in place of any other from the same device.

    If the queue is full, the name that has waited longest is dropped.
    """
    enforce(permissions.why_not_join(table, device))
    waiting = Knock(new_id(8), device, check_newcomer(name, ()))
    others = without_knock(table, device).evening.knocks
    return table.with_evening(knocks=(*others, waiting)[-MAX_PLAYERS:])


def without_knock(table: Table, device: str) -> Table:
    others = tuple(each for each in table.evening.knocks if each.device != device)
    return table if others == table.evening.knocks else table.with_evening(knocks=others)


def answer(table: Table, device: str, knock_id: str, let_in: bool) -> Table:
    """Lets a name in, or turns it away. A pupil who is here already gets their seat back."""
    enforce(permissions.why_not_keep_door(table, device))
    if not (waiting := next((e for e in table.evening.knocks if e.id == knock_id), None)):
        raise NotNow(t("That name is no longer waiting"))
    table = without_knock(table, waiting.device)
    if not let_in:
        return table
    if not (known := table.evening.called(waiting.name)) or known.removed:
        return seating.arrive(table, waiting.device, waiting.name)
    table = table.with_member(known.id, device=waiting.device, former=None)
    return seating.deal_in(table, device, known.id)


def close(table: Table, device: str, closed: bool) -> Table:
    enforce(permissions.why_not_keep_door(table, device))
    return table.with_evening(door_closed=closed)


def step_aside(table: Table, device: str) -> Table:
    """Frees a device's seats when it is passed to another child. Names and play are kept."""
    enforce(permissions.why_not_change(table))
    for member in table.evening.on(device) if table.evening.led else ():
        table = table.with_member(member.id, device=None, former=None)
    return table


def after_taking_out(before: Table, after: Table, device: str, member: Member | None) -> Table:
    """Bars the device of a pupil whom the teacher has just taken out of the game.

    A pupil who has scores keeps them. A pupil who has none is removed altogether.
    """
    if not (member and before.evening.led and device == before.evening.maker) or member.bot:
        return after
    seat = before.seat_of.get(member.id)
    scored = before.record and seat is not None and before.record.game.seats[seat].turns
    if scored or (before.previous and member.has_played):
        return _barring(after, member)
    return remove(before, device, member.id)


def remove(table: Table, device: str, person: str) -> Table:
    """Takes a pupil's name away, from the table and from all of the evening's results."""
    enforce(permissions.why_not_keep_door(table, device))
    member = seating.member_of(table, person)
    if table.collects:
        return challenging.without_attempt(table, person)
    name = unused_name(str(REMOVED), [each.name for each in table.evening.members])
    gone = replace(member, name=name, device=None, former=None, removed=True, sitting_out=True)
    table = _barring(table, member).with_member(person, **vars(gone))
    remarks = (e for e in table.remarks if member.name not in (e.player, e.by, e.was))
    table = replace(table, remarks=tuple(remarks))
    if not table.record:
        return seating.unseated(table, gone)
    return _out_of_the_game(table.replayed(), person) if person in table.seat_of else table


def _barring(table: Table, member: Member) -> Table:
    devices = dict.fromkeys([*table.evening.barred, member.device])
    barred = (each for each in devices if each and each != table.evening.maker)
    return table.with_evening(barred=tuple(barred)[-_MOST_BARRED:])


def _out_of_the_game(table: Table, person: str) -> Table:
    """Drops a seat and its play if no other seat depends on them, or else has it leave."""
    if len(table.seats) == 1 and table.status == "playing":
        return replace(table.as_lobby(), seats=())
    fewer = without_seat(table, person)
    return fewer or handover.hand_over(table, table.evening.maker, table.seat_of[person], "home")


def without_seat(table: Table, person: str) -> Table | None:
    """Gives a game as if someone had never been in it, if no other seat depends on their play."""
    others = tuple(each for each in table.seats if each.person != person)
    apart = mode_of(table.rules).own_pace and table.rules.first == "listed"
    if others and apart and not any(each.lent or each.lent_before for each in others):
        with suppress(IllegalAction):  # Without this seat, another's leaving may end the game.
            fewer = table.with_seats(others)
            return replace(
                fewer, ended_early=table.ended_early and not fewer.record_so_far().game.over
            )
    return None
