"""What a device is offered at a table: each thing that is both of use and permitted."""

from collections.abc import Collection, Iterable
from typing import Literal

from shutthebox.table import permissions
from shutthebox.table.commands.undoing import why_not_undo
from shutthebox.table.evening import Member
from shutthebox.table.permissions import To
from shutthebox.table.table import Table

# Each is named after the request that takes it up, except that `set_up` stands for three.
TableOffer = Literal[
    "set_up",
    "join",
    "undo",
    "hurry",
    "switch",
    "correct",
    "end",
    "rematch",
    "play_off",
    "go_back",
    "choose_starter",
]
PersonOffer = To | Literal["deal_in", "leave", "rename"]


def for_table(table: Table, device: str, waited_for: Collection[int]) -> list[TableOffer]:
    status = table.status
    offered: dict[TableOffer, object] = {
        "set_up": status == "lobby" and not permissions.why_not_set_up(table, device),
        "join": not permissions.why_not_join(table, device),
        "undo": status != "lobby" and not why_not_undo(table, device),
        "hurry": permissions.may_hurry(table, device),
        "switch": not permissions.why_not_switch(table, device),
        "correct": table.dice_kind == "score-only"
        and not permissions.why_not_correct(table, device),
        "end": status == "playing" and not permissions.why_not_end(table, device, waited_for),
        "rematch": status == "over"
        and not (permissions.why_not_rematch(table, device) or permissions.why_not_change(table)),
        "play_off": status == "over" and not permissions.why_not_play_off(table, device),
        "choose_starter": not permissions.why_not_choose_starter(table, device),
        "go_back": table.previous and not permissions.why_not_go_back(table, device),
    }
    return [offer for offer in offered if offered[offer]]


def for_people(
    table: Table, device: str, waited_for: Collection[int]
) -> dict[str, list[PersonOffer]]:
    """Gives what a device can do about each person. People with no offers are left out."""
    if table.following or table.seed:
        return {}
    leads = not permissions.why_not_lead(table, device)
    within_reach = (
        each
        for each in table.evening.members
        if (leads or each.free or each.device == device) and not each.removed
    )
    offers = {each.id: list(_for_person(table, device, each, waited_for)) for each in within_reach}
    return {person: offered for person, offered in offers.items() if offered}


def _for_person(
    table: Table, device: str, member: Member, waited_for: Collection[int]
) -> Iterable[PersonOffer]:
    seat = table.seat_of.get(member.id)
    if table.record and seat is not None:
        for to in _useful_handovers(table, device, seat):
            if not permissions.why_not_hand_over(table, device, seat, to, waited_for):
                yield to
    elif not (member.sitting_out or permissions.why_not_leave(table, device, member, waited_for)):
        yield "leave"
    if member.sitting_out and not permissions.why_not_deal_in(table, device, member):
        yield "deal_in"
    if not permissions.why_not_rename(table, device, member):
        yield "rename"


def _useful_handovers(table: Table, device: str, seat: int) -> list[To]:
    member, lent, plays = table.players[seat], table.seats[seat].lent, table.still_plays(seat)
    mine, evening = member.device == device, table.evening
    teacher = evening.led and device == evening.maker
    gone = table.record_so_far().game.seats[seat].gone
    useful: dict[To, object] = {
        "me": (member.free and not gone and not teacher) or (plays and lent and mine),
        "back": plays and not (mine or member.free) if lent else mine and member.former,
        "bot": plays and not lent and table.dice_kind == "app" and not evening.led,
        "home": plays or not member.sitting_out,
        "free": plays and not (mine or member.free),
    }
    return [to for to in useful if useful[to]]
