"""Making an evening's first table, choosing what it plays, and starting its game.

`notes` are what a front end wants a new game's record to hold, such as the date.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import check_whole_turns
from shutthebox.engine.players import check_count
from shutthebox.engine.record import Record, check_goal, check_lone_goal
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.table import daily, permissions
from shutthebox.table.commands.seating import Player, add, deal_in
from shutthebox.table.dice_kinds import DICE_KINDS
from shutthebox.table.evening import Evening, Member
from shutthebox.table.person import new_id
from shutthebox.table.refusals import enforce
from shutthebox.table.table import Table
from shutthebox.text.message import t
from shutthebox.text.safe import quoted
from shutthebox.text.values import either

MOST_REGULARS = 60  # of a group's people to put in a new evening; others are added by name

Notes = Mapping[str, Any]


def make(
    device: str,
    players: Sequence[Player],
    notes: Notes,
    rules: Rules = STANDARD,
    dice_kind: str = "app",
    goal: str = "score",
    open: bool = False,
    hints: bool | None = None,
    led: bool = False,
) -> Table:
    """Begins an evening, with every person on this device. Unless it is open, the game starts."""
    table = lobby(device, rules, dice_kind, open, led)
    if not open:
        check_count(table.rules, len(players))
        check_lone_goal(goal, len(players))
    table = replace(table, goal=check_goal(goal), hints=not open if hints is None else hints)
    for player in players:
        table = add(table, device, player)
    return table if open else begin(table, notes)


def lobby(
    device: str, rules: Rules, dice_kind: str, open: bool = False, led: bool = False
) -> Table:
    """Begins an evening at which nobody has sat down yet."""
    rules, id = rules_for(dice_kind, rules), new_id()
    evening = Evening(id, device, open, led, tables=(id,))
    return Table(id=id, evening=evening, rules=rules, dice_kind=dice_kind, hints=not open)


def with_regulars(
    table: Table, people: Mapping[str, str | None], came: Mapping[str, Member]
) -> Table:
    """Adds a group's people to a new evening, sitting out, to be ticked off as they arrive.

    `people` has each one's id, by name. `came` has the members of the group's last evening, by
    name: any who played on this device are dealt in at once.
    """
    device = table.evening.maker
    for name, id in list(people.items())[:MOST_REGULARS]:
        if not table.evening.called(name) and id not in table.evening.by_id:
            member = Member(id or new_id(8), name, sitting_out=True, has_played=True)
            sums = came[name].sums if name in came else None
            member = replace(member, sums=sums, colour=table.evening.spare_colour())
            table = table.with_evening(members=(*table.evening.members, member))
    for name, was in came.items():
        if was.device == device and (member_now := table.evening.called(name)):
            table = deal_in(table, device, member_now.id)
    return table


def make_daily(device: str, player: Player, day: str, notes: Notes) -> Table:
    daily.check_day(day)
    if player.bot:
        raise InvalidRules(t("The day's game is for one person"))
    return replace(make(device, [player], notes, daily.RULES, hints=False), day=day)


def rules_for(dice_kind: str, rules: Rules) -> Rules:
    """Gives the rules as they are played with this kind of dice, or refuses the combination."""
    if dice_kind not in DICE_KINDS:
        unknown = t("The dice must be {allowed}, not {value}", allowed=either(DICE_KINDS))
        raise InvalidRules(unknown.given(value=quoted(dice_kind)))
    if dice_kind != "score-only":
        return rules
    check_whole_turns(rules)
    return replace(rules, first="listed")  # Those who keep only the score have settled who starts.


def change_rules(table: Table, device: str, rules: Rules, dice_kind: str, hints: bool) -> Table:
    enforce(permissions.why_not_set_up(table, device))
    return replace(table, rules=rules_for(dice_kind, rules), dice_kind=dice_kind, hints=hints)


def start(table: Table, device: str, notes: Notes) -> Table:
    enforce(permissions.why_not_lead(table, device))
    if table.record:
        return table
    enforce(permissions.why_not_set_up(table, device))
    return begin(table, notes)


def set_pace(table: Table, device: str, over_days: bool) -> Table:
    """Sets whether an evening is played over days, in which case a seat is waited for a week."""
    enforce(permissions.why_not_set_pace(table, device))
    return table.with_evening(over_days=over_days)


def choose_starter(table: Table, device: str, person: str) -> Table:
    """Turns the seats round until a person has the first. Everyone keeps their neighbours."""
    enforce(permissions.why_not_choose_starter(table, device))
    if not (first := table.seat_of.get(person)):
        return table
    step = 1 + max(each.step for each in table.seats)
    seats = tuple(replace(each, step=step) for each in table.seats[first:] + table.seats[:first])
    return table.with_seats(seats)


def begin(table: Table, notes: Notes) -> Table:
    """Gives the table a new game for those who are seated."""
    record = Record.new(
        table.names, table.rules, goal=table.goal if len(table.seats) == 1 else "score"
    )
    members = (
        replace(each, has_played=True) if each.id in table.seat_of else each
        for each in table.evening.members
    )
    evening = replace(table.evening, members=tuple(members), waiting=False)
    record = replace(record, notes={**notes, **record.notes})
    return replace(table, evening=evening, record=record, remarks=()).replayed()
