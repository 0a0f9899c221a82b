"""What a store holds: rows of JSON, each with a key, a revision, and tags to find it by.

A store does two things. It loads rows, by key or by tag. And it commits writes, all or none.

| key               | holds                                             |
|-------------------|---------------------------------------------------|
| `evening ID`      | an `Evening`                                      |
| `table ID`        | a `StoredTable`, with its latest actions          |
| `page ID N`       | `PAGE` earlier actions, which seldom change       |
| `entry ID`        | the table's `Entry` in the lists of games         |
| `profile DEVICE`  | a `Profile`                                       |
| `group DEVICE ID` | one of a device's `Group`s                        |
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from shutthebox.reports.history.entry import Entry
from shutthebox.table.evening import Evening
from shutthebox.table.formats import typed_json
from shutthebox.table.formats.backup import Practice
from shutthebox.table.formats.stored import StoredTable, pack, text_of
from shutthebox.table.group import Group
from shutthebox.table.limits import Id, Limit
from shutthebox.table.table import Table

PAGE = 50  # actions. An action rewrites its table's row, so that must not grow with the game.

UNFINISHED_AND_OPEN = "unfinished open"
NEVER_STARTED = "never started"
QUICK = "quick"  # The app's page began the game, and the host has yet to adopt it.


class Row(NamedTuple):
    revision: int
    text: str


class Write(NamedTuple):
    key: str
    text: str | None  # None deletes the row
    tags: Sequence[str] | None = None  # None leaves them as they are
    revision: int = 1
    # If this is set, the commit fails unless the row has the revision before. A missing row has 0.
    guarded: bool = False


@dataclass(frozen=True)
class Profile:
    """What is kept for one device."""

    # The tables that it has taken off its lists, each with whether it was over by then.
    removed: Annotated[Mapping[Id, bool], Limit(0, 10**7)] = field(default_factory=dict)
    practice: Practice = field(default_factory=dict)

    def shows(self, id: str, over: bool) -> bool:
        """Says whether a table is listed. A game removed while unfinished returns when it ends."""
        return id not in self.removed or (over and not self.removed[id])


def of_evening(evening: Evening) -> Write:
    tags = [f"code {code}" for code in (evening.code, evening.projector_code) if code]
    return Write(f"evening {evening.id}", typed_json.dumps(evening), tags)


def of_table(table: Table) -> Write:
    pages = len(table.actions) // PAGE
    return Write(f"table {table.id}", typed_json.dumps(pack(table, pages, pages * PAGE)))


def of_pages(table: Table, unchanged: int = 0) -> Iterator[Write]:
    """Gives the writes for a table's full pages, except any in its first `unchanged` actions."""
    for page in range(unchanged // PAGE, len(table.actions) // PAGE):
        actions = text_of(table.actions[page * PAGE : (page + 1) * PAGE])
        yield Write(f"page {table.id} {page}", actions)


def of_entry(entry: Entry, tags: Sequence[str] | None = None) -> Write:
    return Write(f"entry {entry.id}", typed_json.dumps(entry), tags)


def of_group(group: Group, device: str) -> Write:
    return Write(f"group {device} {group.id}", typed_json.dumps(group), [f"groups {device}"])


def entry_tags(table: Table | StoredTable, evening: Evening) -> list[str]:
    """Gives the tags of the lists that a table is on.

    A class's games are only in the teacher's History.
    """
    if table.status == "over":
        devices = {evening.maker, *table.stamp.visitors}
        tags = [f"finished {each}" for each in devices]
        people = sum(not evening.by_id[each.person].bot for each in table.seats)
        groups = ((each, evening.groups.get(each)) for each in devices)
        tags += [group_tag(device, id) for device, id in groups if id or people > 1 or evening.led]
    else:
        devices = {evening.maker, *(each.device for each in evening.members if each.device)}
        tags = [f"unfinished {each}" for each in devices]
        if evening.open:
            tags.append(UNFINISHED_AND_OPEN)
    is_first = table.id == evening.tables[0]
    if table.status == "lobby" and is_first and not (table.stamp.copy_of or table.collects):
        tags.append(NEVER_STARTED)
    if table.seed:
        tags.append(seed_tag(evening.maker, table.seed, table.collects))
    if table.day or (table.challenge and not table.challenge.for_class):
        tags.append(f"{'days' if table.day else 'challenges'} {evening.maker}")
    return sorted(tags)


def group_tag(device: str, group_id: str | None) -> str:
    """Names the list of a group's finished games, or of those that are waiting to be put in one."""
    return f"in group {device} {group_id}" if group_id else f"ungrouped {device}"


def seed_tag(device: str, seed: str, collects: bool) -> str:
    return f"{'class' if collects else 'seed'} {device} {seed}"
