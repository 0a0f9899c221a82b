"""A table as a saved game: a record that any program can read.

A saved game has no evening round it, so what it needs from the evening, such as the chips from
earlier games, goes into the record's optional keys. Another program may have used the same keys: a
value that makes no sense is taken to be that program's, and is left as it is.
"""

from collections.abc import Mapping
from dataclasses import replace
from operator import index
from typing import Any

from shutthebox.analysis.strategies import check_strategy
from shutthebox.engine.errors import InvalidRecord
from shutthebox.engine.players import DEFAULT_NAME, check_names
from shutthebox.engine.record import Record
from shutthebox.engine.recordfile import action_from_json, action_to_json
from shutthebox.table import daily
from shutthebox.table.dice_kinds import DICE_KINDS
from shutthebox.table.evening import Evening, Member
from shutthebox.table.held import Held, in_order
from shutthebox.table.person import new_id
from shutthebox.table.seat import Seat
from shutthebox.table.table import Table
from shutthebox.text.message import t
from shutthebox.text.values import either

CARRIED = "carried_chips"  # a player's key
BENCH, HELD, DAY, LATE, ENDED = "not_playing", "held_entries", "daily", "late", "ended_early"

_NOT_OURS = AttributeError, KeyError, TypeError, ValueError


def to_record(table: Table) -> Record:
    record, chips = table.record_so_far(), table.evening.chips_before(table.id)
    players = {
        seat: {**record.player_notes.get(seat, {}), **_given({"bot": e.bot, CARRIED: chips[e.id]})}
        for seat, e in enumerate(table.players)
    }
    ours = {
        "dice": table.dice_kind,
        "date": table.evening.dated and table.evening.dated[:10],
        DAY: table.day,
        LATE: bool(table.day and table.actions and not table.on_its_day),
        ENDED: table.ended_early,
        "play_off": bool(table.play_off),
        BENCH: [
            {
                "name": each.name,
                "bot": each.bot,
                CARRIED: chips[each.id],
                "next": not each.sitting_out,
            }
            for each in table.bench
            if chips[each.id] or not each.sitting_out
        ],
        HELD: [[e.round, e.turn_of, action_to_json(e.action), e.lent] for e in table.held],
    }
    return replace(record, notes={**record.notes, **_given(ours)}, player_notes=_given(players))


def _given(notes: Mapping[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in notes.items() if value}


def from_record(record: Record, device: str) -> Table:
    """Gives a saved game an evening of its own, at which one device holds every person's seat."""
    dice_kind = record.notes.get("dice", "app")
    if not isinstance(dice_kind, str) or dice_kind not in DICE_KINDS:
        raise InvalidRecord(t("The record's dice must be {allowed}", allowed=either(DICE_KINDS)))
    players, notes, you = [], {}, you_in(record)
    for seat, (name, chips) in enumerate(zip(record.game.players, carried_in(record), strict=True)):
        notes[seat] = dict(record.player_notes.get(seat, {}))
        if chips:
            del notes[seat][CARRIED]
        bot = check_strategy(notes[seat].pop("bot")) if notes[seat].get("bot") else None
        gone = record.game.seats[seat].gone
        players.append(
            Member(
                new_id(8), name, bot, seat == you, sitting_out=gone, has_played=True, brought=chips
            )
        )
    bench, held, day, id = _bench_in(record), _held_in(record), day_of(record), new_id()
    members = tuple(replace(each, device=None if each.bot else device) for each in players + bench)
    ours = _given({"dice": True, BENCH: bench, HELD: held, DAY: day, LATE: day})
    ours |= {key: True for key in (ENDED, "play_off") if record.notes.get(key) is True}
    others = {key: value for key, value in record.notes.items() if key not in ours}
    return Table(
        id=id,
        evening=Evening(id, device, members=members, tables=(id,), waiting=False),
        rules=record.game.rules,
        dice_kind=dice_kind,
        goal=record.goal,
        hints=not day,
        seats=tuple(Seat(each.id) for each in players),
        day=day,
        on_its_day=bool(day and record.actions) and record.notes.get(LATE) is not True,
        ended_early=ended_early(record),
        held=held,
        record=replace(record, notes=others, player_notes=_given(notes)),
    ).replayed()


def ended_early(record: Record) -> bool:
    return record.notes.get(ENDED) is True and not record.game.over


def day_of(record: Record) -> str | None:
    """Gives the day, if this is a day's game."""
    try:
        plain = record.game.rules == daily.RULES and len(record.game.seats) == 1
        return str(daily.check_day(record.notes[DAY])) if plain else None
    except _NOT_OURS:
        return None


def you_in(record: Record) -> int | None:
    """Gives the seat of a player who gave no name: the only person, if called `DEFAULT_NAME`."""
    names = enumerate(record.game.players)
    people = {n: name for n, name in names if not record.player_notes.get(n, {}).get("bot")}
    return min(people) if list(people.values()) == [DEFAULT_NAME] else None


def carried_in(record: Record) -> list[int]:
    """Gives each seat's chips from earlier games, or 0s unless everyone's add up to 0."""
    chips = _carried(record)
    is_tally = all(type(each) is int for each in chips) and (_bench_in(record) or not sum(chips))
    return chips if is_tally else [0] * len(chips)


def _carried(record: Record) -> list[Any]:
    seats = range(len(record.game.seats))
    return [record.player_notes.get(seat, {}).get(CARRIED, 0) for seat in seats]


def _bench_in(record: Record) -> list[Member]:
    try:
        given = record.notes.get(BENCH, [])
        names = check_names([*record.game.players, *(each["name"] for each in given)])
        bench = [
            Member(
                new_id(8),
                name,
                check_strategy(each["bot"]) if each["bot"] else None,
                sitting_out=not each["next"],
                brought=index(each[CARRIED]),
            )
            for name, each in zip(names[len(record.game.players) :], given, strict=True)
        ]
        return [] if sum(_carried(record)) + sum(each.brought for each in bench) else bench
    except _NOT_OURS:
        return []


def _held_in(record: Record) -> tuple[Held, ...]:
    try:
        return in_order(map(held_from_json, record.notes.get(HELD, [])), record.game)
    except _NOT_OURS:
        return ()


def held_from_json(data: list[Any]) -> Held:
    round_, turn_of, action, lent = data
    return Held(index(round_), index(turn_of), action_from_json(action), bool(lent))
