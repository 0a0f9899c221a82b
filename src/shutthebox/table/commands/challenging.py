"""Making a challenge, taking one up, and gathering everyone's attempts at it.

A player's table has one seat, and keeps the others' attempts beside it. A teacher has no seat at
her table: it *collects* her pupils' attempts, and seats each pupil.
"""

import re
from dataclasses import replace

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.players import DEFAULT_NAME, MAX_NAME, check_newcomer, unused_name
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from shutthebox.table import daily, permissions
from shutthebox.table.challenge import (
    MARK,
    MOST_RENAMES,
    SEED,
    Attempt,
    Challenge,
    Link,
    check_rules,
    choices_in,
    mark_of,
    played_out,
    rules_alone,
)
from shutthebox.table.commands import starting
from shutthebox.table.commands.seating import Player
from shutthebox.table.evening import Evening, Member
from shutthebox.table.person import new_id
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.seat import Seat
from shutthebox.table.table import Table
from shutthebox.text.message import t


def to_play(device: str, link: Link, notes: starting.Notes) -> Table:
    """Makes a table at which a device plays a challenge. Its player is spoken to as "you"."""
    you, challenge = Player(unnamed=True), replace(link.challenge, asker="", others={})
    if daily.is_day(challenge.seed):
        table = starting.make_daily(device, you, challenge.seed, notes)
    else:
        table = starting.make(device, [you], notes, check_rules(link.rules), hints=False)
    return replace(table, challenge=challenge, evening=replace(table.evening, sums=link.sums))


def to_collect(device: str, link: Link) -> Table:
    """Makes a teacher's table, which has no game until the first pupil's attempt comes."""
    id = new_id()
    return Table(
        id=id,
        evening=Evening(id, device, led=True, sums=link.sums, tables=(id,)),
        rules=_together(check_rules(link.rules)),
        hints=False,
        challenge=replace(link.challenge, asker="", others={}),
    )


def as_person(table: Table, person: str) -> Table:
    """Gives a table's one player the id of a known person, and drops that person as a rival."""
    [seat], challenge = table.seats, table.challenge
    evening = table.evening.with_member(seat.person, id=person)
    table = replace(table, evening=evening, seats=(replace(seat, person=person),))
    return replace(table, challenge=challenge and challenge.without(mark_of(person)))


def take_in(table: Table, link: Link, today: str) -> Table:
    """Adds a link's attempts to a table. A link never replaces play that was begun here.

    If the player has not begun here, but the link has their attempt from another device, that
    attempt becomes their game, so that they get no second try.
    """
    if link.rules != rules_alone(table.rules) or link.challenge.own_dice != _of(table).own_dice:
        raise InvalidRules(t("This link is damaged: ask for it to be sent again"))
    attempts = dict(link.challenge.others)
    own = attempts.pop(own_mark(table), None)
    challenge = _of(table).with_attempts(attempts)
    if len(challenge.others) + (not table.collects) > MAX_PLAYERS:
        raise NotNow(
            t("This link is too large: a challenge is for {most} players", most=MAX_PLAYERS)
        )
    if not table.actions and link.sender != own_mark(table) and not challenge.for_class:
        challenge = replace(challenge, asker=link.challenge.asker)
    if own and not table.actions:
        challenge = replace(challenge, name=own.name, renames=own.renames)
        table = replace(table, on_its_day=bool(table.day and daily.in_time(table.day, today)))
        table = table.replayed(played_out(table.rules, challenge.seed, own.choices).actions)
    elif challenge == _of(table):
        return table
    table = replace(table, challenge=challenge)
    return gathered(table) if table.collects else table


def without_attempt(table: Table, mark: str) -> Table:
    """Takes one pupil's result off a teacher's table."""
    table = replace(table, challenge=_of(table).without(mark))
    if _of(table).others:
        return gathered(table)
    return replace(table.as_lobby().with_evening(members=()), seats=())


def sign(table: Table, device: str, name: str) -> Table:
    """Sets the name that the player's attempt goes by in links."""
    enforce(permissions.why_not_share(table, device))
    name, was = check_newcomer(name, ()), _of(table)
    if name == was.name:
        return table
    renames = min(was.renames + bool(was.name), MOST_RENAMES)
    return replace(table, challenge=replace(was, name=name, renames=renames))


def link_from(table: Table) -> Link:
    """Makes the link that passes a challenge on, with every attempt that the table knows.

    A teacher's link has no attempts in it.
    """
    challenge, rules, sums = _of(table), rules_alone(table.rules), table.evening.sums
    if table.collects:
        return Link(rules, replace(challenge, others={}), "", sums)
    if not challenge.name:
        raise NotNow(t("Type a name, so that the others know who is who."))
    if table.status == "over":
        own = Attempt(choices_in(table.record_so_far()), challenge.name, challenge.renames)
        challenge = challenge.with_attempts({own_mark(table): own})
    sums = sums and challenge.for_class
    return Link(rules, replace(challenge, asker=challenge.name), own_mark(table), sums)


def check_challenge(table: Table) -> None:
    """Raises ValueError if a table that was read from a file is not a possible challenge."""
    challenge = _of(table)
    check_rules(rules_alone(table.rules) if table.collects else table.rules)
    marks = all(re.fullmatch(MARK, each) for each in challenge.others)
    seed = challenge.seed == table.day if table.day else re.fullmatch(SEED, challenge.seed)
    if not (marks and seed and table.dice_kind == "app" and (table.collects or table.is_one_try)):
        raise ValueError
    for name in (challenge.name, challenge.asker, *(e.name for e in challenge.others.values())):
        check_newcomer(name or DEFAULT_NAME, ())
    attempts_at(table)
    if table.is_one_try:
        choices_in(table.record_so_far())
        if own_mark(table) in challenge.others or len(challenge.others) >= MAX_PLAYERS:
            raise ValueError


def own_mark(table: Table) -> str:
    return "" if table.collects else mark_of(table.seats[0].person)


def _of(table: Table) -> Challenge:
    """Gives a table's challenge. A day's game has none stored until it has been shared."""
    return table.challenge or Challenge(str(table.day))


def attempts_at(table: Table) -> dict[str, Record]:
    """Gives each of the others' games, by their marks."""
    challenge, rules = _of(table), rules_alone(table.rules)
    return {
        mark: played_out(rules, challenge.seed_for(mark), each.choices)
        for mark, each in challenge.others.items()
    }


def names_at(table: Table) -> dict[str, str]:
    """Gives everyone's name, by their marks. Namesakes are numbered alike on every device."""
    given = {mark: each.name for mark, each in _of(table).others.items()}
    if not table.collects:
        given[own_mark(table)] = _of(table).name or table.names[0]
    names: dict[str, str] = {}
    for mark in sorted(given):
        unused = unused_name(given[mark], names.values())
        too_long = len(unused) > MAX_NAME
        names[mark] = (
            unused_name(given[mark][: MAX_NAME - 3], names.values()) if too_long else unused
        )
    return names


def gathered(table: Table) -> Table:
    """Gives everyone's attempts as one game at own pace. The table's own player comes first."""
    names, games = names_at(table), attempts_at(table)
    members = [Member(mark, names[mark], has_played=True) for mark in games]
    records = list(games.values())
    if not table.collects:
        name = names[own_mark(table)]
        members.insert(0, replace(table.players[0], name=name))
        records.insert(0, table.record_so_far())
    rules = _together(table.rules)
    actions = [replace(each, seat=seat) for seat, one in enumerate(records) for each in one.actions]
    return replace(
        table,
        evening=replace(table.evening, members=tuple(members), waiting=False),
        rules=rules,
        seats=tuple(Seat(each.id) for each in members),
        day=None,
        record=Record.new([each.name for each in members], rules),
    ).replayed(actions)


def _together(rules: Rules) -> Rules:
    return replace(rules, order="own-pace", first="listed")
