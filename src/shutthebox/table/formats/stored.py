"""A table as a store or a backup keeps it. It is quick to read, since it has not been replayed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from shutthebox.engine.actions import Action
from shutthebox.engine.record import Record
from shutthebox.table.evening import Evening
from shutthebox.table.formats.typed_json import action_from_text, action_text
from shutthebox.table.limits import MOST_ACTIONS, ActionCount, Id, Limit
from shutthebox.table.table import Status, Table, TableData

_SHARED = [each.name for each in fields(TableData)]


@dataclass(frozen=True, kw_only=True)
class StoredTable(TableData):
    evening: Id = ""  # a backup leaves this out, since there a table is inside its evening
    status: Status
    date: str | None = None  # for its record
    pages: ActionCount = 0  # how many pages of its actions are stored apart: see `host.rows`
    actions: Annotated[str, Limit(0, 16 * MOST_ACTIONS)] = ""  # those after the pages


def text_of(actions: Iterable[Action]) -> str:
    """Writes actions with a semicolon after each, so that two texts can simply be joined."""
    return ";".join([*map(action_text, actions), ""])


def actions_in(text: str) -> list[Action]:
    return list(map(action_from_text, text.removesuffix(";").split(";"))) if text else []


def pack(table: Table, pages: int = 0, skipped: int = 0) -> StoredTable:
    """Gives a table's stored form, without the `skipped` actions that are on its `pages`."""
    return StoredTable(
        **_shared(table),
        evening=table.evening.id,
        status=table.status,
        date=table.record.notes.get("date") if table.record else None,
        pages=pages,
        actions=text_of(table.actions[skipped:]),
    )


def unpack(
    stored: StoredTable, evening: Evening, earlier: Sequence[Action] = (), like: Table | None = None
) -> Table:
    """Replays a stored table. `earlier` are the actions on its pages.

    `like` is a table that has been replayed already. If the stored game carries on from it, only
    the later actions are played.
    """
    table = Table(**_shared(stored), evening=evening)
    if stored.status == "lobby":
        return table
    actions = (*earlier, *actions_in(stored.actions))
    goal = table.goal if len(table.seats) == 1 else "score"
    record = Record.new(table.names, table.rules, goal=goal)
    record = replace(
        record, notes={**({"date": stored.date} if stored.date else {}), **record.notes}
    )
    same = (
        like
        and like.record
        and (like.names, like.you, like.rules) == (table.names, table.you, table.rules)
    )
    if not (like and same and actions[: len(like.actions)] == like.actions):
        return replace(table, record=record).replayed(actions)
    for action in actions[len(like.actions) :]:
        like = like.with_action(action)
    return replace(
        table, record=replace(like.record_so_far(), notes=record.notes), recent=like.recent
    )


def _shared(table: TableData) -> dict[str, Any]:
    return {name: getattr(table, name) for name in _SHARED}
