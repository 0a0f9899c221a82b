"""Who is at an evening, who has a seat, and what they are called."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from shutthebox.analysis.strategies import check_strategy
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.players import DEFAULT_NAME, check_newcomer, unused_name
from shutthebox.table import permissions
from shutthebox.table.evening import Member
from shutthebox.table.limits import MOST_PEOPLE
from shutthebox.table.person import Strategy, new_id
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.seat import Seat
from shutthebox.table.table import Table
from shutthebox.text.message import t
from shutthebox.text.names import STORED, called

_FULL = t("Every seat is taken")
_HERE_ALREADY = t("{name} is here already: add an initial")


@dataclass(frozen=True)
class Player:
    """A person's name; or a bot's strategy, with a name if you like; or a person with no name."""

    name: str | None = None
    bot: Strategy | None = None
    unnamed: bool = False
    sums: bool | None = None  # they work each throw out for themselves


def join(table: Table, device: str, player: Player) -> Table:
    """Takes a seat now. Asking again from the same device, as after a lost answer, is harmless."""
    if table.record and (player.bot or not table.takes_latecomers):
        raise NotNow(t("The game has started, but you can watch"))
    if not player.bot and player.name in [table.names[seat] for seat in table.seats_of(device)]:
        return table
    why_not = permissions.why_not_set_up if player.bot else permissions.why_not_join
    enforce(why_not(table, device))
    return add(table, device, player)


def arrive(table: Table, device: str, name: str) -> Table:
    """Adds someone who has just come: to this game if it has room, and otherwise to the next."""
    enforce(permissions.why_not_join(table, device))
    known = table.evening.called(name)
    if known and not (known.sitting_out or known.free):
        raise InvalidRules(_HERE_ALREADY.given(name=called(known.name)))
    if known and known.id in table.seat_of and known.device == device:
        return _dealt_in(table, known)
    return _dealt_in(*_admitted(table, device, Player(name)))


def add(table: Table, device: str, player: Player) -> Table:
    """Seats a player now, or else refuses. It does not ask whether the device may."""
    table, member = _admitted(table, device, player)
    if table.full and member.id not in table.seat_of:
        raise NotNow(_FULL)
    return _dealt_in(table, member)


def _admitted(table: Table, device: str, player: Player) -> tuple[Table, Member]:
    """Finds or adds the evening's member for a player, and puts that member on this device.

    Whoever gives the name of a member who is sitting out, or whose seat is free, is that member.
    """
    evening, name, bot = table.evening, player.name, player.bot
    absent = {each.id for each in table.bench if each.sitting_out and not each.removed}
    absent |= {each.id for each in evening.members if each.free}
    taken = [each.name for each in evening.members if each.id not in absent or each.bot != bot]
    if bot and name is None:
        name = unused_name(STORED[check_strategy(bot)], taken)
    unnamed = player.unnamed and name is None
    name = check_newcomer(DEFAULT_NAME if unnamed else name, taken)
    device_or_none = None if bot else device
    if known := evening.called(name):
        spelling = known.name if known.has_played else name
        table = table.with_member(known.id, name=spelling, device=device_or_none, former=None)
        return table, table.evening.by_id[known.id]
    if len(evening.members) >= MOST_PEOPLE:
        raise NotNow(_FULL)
    member = Member(new_id(8), name, bot, unnamed, device=device_or_none, sitting_out=True)
    member = replace(member, sums=player.sums, colour=evening.spare_colour())
    return table.with_evening(members=(*evening.members, member)), member


def deal_in(table: Table, device: str, person: str) -> Table:
    """Brings in someone who is sitting out. If they have no device, they get the one that asks.

    In a class they do not: their seat stays free for a pupil to take.
    """
    member = member_of(table, person)
    enforce(permissions.why_not_deal_in(table, device, member))
    if member.free and not table.evening.led:
        table = table.with_member(person, device=device)
    return _dealt_in(table, member)


def _dealt_in(table: Table, member: Member) -> Table:
    if member.sitting_out:
        if sum(not each.sitting_out for each in table.evening.members) >= MAX_PLAYERS:
            raise NotNow(_FULL)
        table = table.with_member(member.id, sitting_out=False)
    if member.id in table.seat_of:
        return table
    others = (each.id for each in table.evening.members if each.id != member.id)
    table = replace(table, evening=table.evening.in_order(others))
    if table.full or (table.record and not table.takes_latecomers):
        return table
    table = replace(table, seats=(*table.seats, Seat(member.id)))
    if not table.record:
        return table
    notes = {key: value for key, value in table.record.notes.items() if key != "goal"}
    table = replace(table, record=replace(table.record, notes=notes))
    return table.with_member(member.id, has_played=True).replayed()


def leave(table: Table, device: str, name: str, waited_for: Collection[int] = ()) -> Table:
    """Has someone sit out who has a seat in the lobby, or who is waiting for the next game."""
    if not (member := table.evening.called(name)):
        enforce(permissions.why_not_have_a_say(table, device))
        return table
    enforce(permissions.why_not_leave(table, device, member, waited_for))
    if member.sitting_out and member.id not in table.seat_of:
        return table
    after = unseated(table, member)
    if member.device in (device, None):
        return after
    return after.with_remark(device, "removed", member.name)


def unseated(table: Table, member: Member) -> Table:
    """Takes someone's seat away before anything has been played, and has them sit out.

    Members who sit out and have never played are then forgotten: all such bots, and all such people
    but the last `MAX_PLAYERS`.
    """
    seats = tuple(each for each in table.seats if each.person != member.id)
    table = replace(table, seats=seats).with_member(member.id, sitting_out=True)
    idle = [each for each in table.bench if _can_be_forgotten(each)]
    return _without(table, [each for each in idle if each.bot] + idle[:-MAX_PLAYERS])


def _can_be_forgotten(member: Member) -> bool:
    return member.sitting_out and not (member.has_played or member.brought)


def _without(table: Table, gone: Collection[Member]) -> Table:
    members = tuple(each for each in table.evening.members if each not in gone)
    return table.with_evening(members=members)


def rename(table: Table, device: str, person: str, to: str, now: float = 0) -> Table:
    """Corrects a name in all of the evening's games. It never merges two people."""
    member = member_of(table, person)
    enforce(permissions.why_not_rename(table, device, member))
    if (to := check_newcomer(to, [])) == member.name:
        return table
    if (namesake := table.evening.called(to)) and namesake != member:
        if not _can_be_forgotten(namesake):
            raise InvalidRules(_HERE_ALREADY.given(name=called(namesake.name)))
        table = _without(table, [namesake])
    after = table.with_member(person, name=to, unnamed=False, renamed=now)
    after = after.replayed() if after.record else after
    return after.with_remark(device, "renamed", to, 0, member.name)


def member_of(table: Table, person: str) -> Member:
    if person not in table.evening.by_id or table.evening.by_id[person].removed:
        raise NotNow(t("That player is no longer here"))
    return table.evening.by_id[person]
