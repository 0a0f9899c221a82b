"""Reading what was stored before there were evenings: databases 1 and 2, browser store 1, backup 1.

An evening was then a chain of tables, each of which named its `rematch`. Each table had its own
list of players, with the chips that they had carried to it, and knew them only by name.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from shutthebox.engine import recordfile
from shutthebox.engine.players import DEFAULT_NAME
from shutthebox.engine.rules import Rules
from shutthebox.table.evening import Evening, Member
from shutthebox.table.formats import saved_game
from shutthebox.table.formats.stored import StoredTable, actions_in, pack, text_of, unpack
from shutthebox.table.person import new_id
from shutthebox.table.remarks import Remark
from shutthebox.table.seat import Seat
from shutthebox.table.table import PlayOff, Stamp, Status, Table

Json = Mapping[str, Any]


class OldTable(NamedTuple):
    id: str
    revision: int
    status: Status
    setup: str  # as JSON, like each action
    actions: Sequence[str]
    played: float
    finished: float | None
    visitors: Sequence[str]


def chains(rematches: Mapping[str, tuple[Status, str | None]]) -> Iterator[list[str]]:
    """Groups ids into evenings, given each table's status and `rematch`.

    A lobby with a `rematch` is one that was withdrawn, and points back to the game before it. Such
    a lobby is put last in its evening.
    """
    links = {id: to for id, (_, to) in rematches.items() if to in rematches}
    withdrawn: dict[str | None, list[str]] = {}
    for id in [id for id in links if rematches[id][0] == "lobby"]:
        withdrawn.setdefault(links.pop(id), []).append(id)
    not_first = {*links.values(), *(id for ids in withdrawn.values() for id in ids)}
    for id in rematches:
        chain = [] if id in not_first else [id]
        while chain and (following := links.pop(chain[-1], None)):
            chain.append(following)
        if chain:
            yield chain + [lobby for each in chain for lobby in withdrawn.get(each, ())]


def evening_from(chain: Sequence[OldTable]) -> list[Table]:
    """Turns a chain into one evening's tables. Everyone ends with the chips that they had."""
    setups = {each.id: json.loads(each.setup) for each in chain}
    played = [each for each in chain if not (each.status == "lobby" and setups[each.id]["rematch"])]
    last, members = setups[played[-1].id], _members([setups[each.id] for each in played])
    evening = Evening(
        played[0].id,
        last["maker"],
        last["open"],
        **{key: last[key] for key in ("led", "sums", "ranking") if key in last},
        members=tuple(members.values()),
        tables=tuple(each.id for each in played),
        waiting=played[-1].status == "lobby",
    )
    tables: list[Table] = []
    for old in played:
        stored = _stored(old, setups[old.id], members, tables[-1] if tables else None)
        tables.append(replace(unpack(stored, evening), revision=old.revision))
    won = {each.id: each.winnings for each in tables[:-1] if each.winnings}
    chips = Counter({members[_who(each)].id: each["carried"] for each in _everyone(last)})
    for each in won.values():
        chips.subtract(each)
    seated = {seat.person for table in tables if table.record for seat in table.seats}
    brought = (replace(e, brought=chips[e.id], has_played=e.id in seated) for e in evening.members)
    evening = replace(evening, members=tuple(brought), won=won)
    empty = [Table(id=e.id, evening=evening, revision=e.revision) for e in chain if e not in played]
    return [replace(each, evening=evening) for each in tables] + empty


def _everyone(setup: Json) -> list[Json]:
    return [*setup["chairs"], *setup.get("bench", ())]


def _who(chair: Json) -> tuple[str, str | None]:
    return chair["name"], chair["bot"]


def _members(setups: Sequence[Json]) -> dict[tuple[str, str | None], Member]:
    """Gives each person as their latest table had them. The last table's people come first."""
    members: dict[tuple[str, str | None], Member] = {}
    for setup in reversed(setups):
        order = {name: n for n, name in enumerate((setup.get("interrupted") or [0, 0, []])[2])}
        # Database version 1 did not say who gave no name.
        only_you = [each["name"] for each in setup["chairs"] if not each["bot"]] == [DEFAULT_NAME]
        for chair in sorted(_everyone(setup), key=lambda each: order.get(each["name"], len(order))):
            member = Member(
                new_id(8),
                *_who(chair),
                unnamed=chair.get("unnamed", only_you and not chair["bot"]),
                device=chair["device"],
                former=chair.get("former"),
                sitting_out=chair.get("sitting_out", False) or setup is not setups[-1],
            )
            members.setdefault(_who(chair), member)
    return members


def _stored(
    old: OldTable,
    setup: Json,
    members: Mapping[tuple[str, str | None], Member],
    before: Table | None,
) -> StoredTable:
    notes, rules = setup["notes"], Rules.from_dict(setup["rules"])
    actions = text_of(recordfile.action_from_json(json.loads(each)) for each in old.actions)
    settles = (before.play_off.settles if before.play_off else before.origin) if before else None
    holders = tuple(each["device"] for each in setup["chairs"] if old.status == "over")
    stamp = Stamp(old.played, old.finished, tuple(old.visitors), holders, setup.get("origin"))
    stored = StoredTable(
        id=old.id,
        status=old.status,
        rules=rules,
        dice_kind=setup["dice"],
        goal=setup["goal"],
        hints=setup["hints"],
        seats=tuple(_seat(members[_who(each)].id, each) for each in setup["chairs"]),
        day=notes.get("daily") if old.id.startswith("daily-") else None,
        on_its_day=old.id.startswith("daily-") and bool(actions),
        play_off=_play_off(settles, setup.get("interrupted")),
        ended_early=notes.get(saved_game.ENDED) is True,
        held=tuple(map(saved_game.held_from_json, setup.get("held", ()))),
        remarks=tuple(Remark(*each) for each in setup.get("remarks", ())),
        date=notes.get("date") and str(notes["date"]),
        actions=actions,
    )
    return _stamped(stored, stamp)


def _seat(person: str, chair: Json) -> Seat:
    # Database version 1 did not say when a stand-in got up, so such a seat counts as never lent.
    since = chair["lent_at"] if chair.get("stand_in") else chair.get("lent_since")
    spans = tuple((start, stop) for start, stop in chair.get("lent_before", ()))
    return Seat(person, chair.get("step", 0), since, spans, tuple(chair.get("stuck_on", ())))


def _play_off(settles: str | None, interrupted: Sequence[Any] | None) -> PlayOff | None:
    return (
        PlayOff(settles, Rules.from_dict(interrupted[0]), interrupted[1]) if interrupted else None
    )


def _stamped(table: StoredTable, stamp: Stamp) -> StoredTable:
    """Stamps a table with one change, under an id that is a digest of its play.

    Two equal copies thus get equal counts of changes, and a restore sees that they are the same.
    """
    digest = sha256(f"{table.actions} {table.ended_early} {len(table.held)}".encode()).hexdigest()
    return replace(table, stamp=replace(stamp, changes={digest[:12]: 1}))


def from_first_backup(game: Json, device: str) -> tuple[Evening, StoredTable]:
    """Reads one game of a version 1 backup, which becomes an evening of its own."""
    actions = list(map(recordfile.action_to_json, actions_in(game["record"]["actions"])))
    record = recordfile.from_json({**game["record"], "actions": actions})
    table = saved_game.from_record(record, device)
    evening = replace(table.evening, sums=game.get("sums", False))
    for seat, chair in zip(table.seats, game["seats"], strict=True):
        sitting_out = evening.by_id[seat.person].sitting_out or chair.get("sitting_out", False)
        evening = evening.with_member(
            seat.person, unnamed=chair.get("unnamed", False), sitting_out=sitting_out
        )
    order = map(evening.called, (game.get("interrupted") or [0, 0, []])[2])
    evening = evening.in_order(each.id for each in order if each)
    stored = replace(
        pack(table),
        id=game["id"],
        hints=game["hints"],
        seats=tuple(map(_seat, table.seat_of, game["seats"])),
        play_off=_play_off(None, game.get("interrupted")),
        date=date if isinstance(date := record.notes.get("date"), str) else None,
    )
    holders = tuple(each.device for each in table.players)
    return evening, _stamped(stored, Stamp(game["played"], game["finished"], (device,), holders))
