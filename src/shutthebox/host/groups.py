"""A device's groups, and putting its evenings into them.

An evening is put in a group when it is begun from one, or when someone says so. Any other waits,
with its finished games tagged as ungrouped, until the groups are next looked at: only then is it
known who came. Each group's games have a tag of their own, so a league loads no others.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.players import check_newcomer, loosely
from shutthebox.host import rows
from shutthebox.host.call import Call
from shutthebox.host.reading import ROW, Unreadable, parsed
from shutthebox.host.rows import Row
from shutthebox.reports.history.count import Game, count
from shutthebox.reports.history.entry import Entry, played_at
from shutthebox.reports.history.grouping import Acquaintance, by_evening, company_at
from shutthebox.table.evening import Evening
from shutthebox.table.formats.stored import StoredTable
from shutthebox.table.group import Group
from shutthebox.table.person import new_id
from shutthebox.table.refusals import NoSuchTable
from shutthebox.table.table import Table
from shutthebox.text.message import t
from shutthebox.text.safe import shown


@dataclass(frozen=True)
class Wanted:
    """A group that a request names, by its id or its name. If the device has none, one is made."""

    id: str = ""
    name: str = ""


class Groups:
    """The caller's groups, as they are once this attempt's writes have been stored."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._just_sorted: dict[str, list[Entry]] = defaultdict(list)
        self.by_id: dict[str, Group] = {}
        for row in call.tagged(f"groups {call.device}"):
            with suppress(Unreadable):
                group = parsed(Group, row)
                self.by_id[group.id] = group
        # A group that is made in this attempt has no games to load, and a new id at each attempt.
        self._stored = set(self.by_id)

    def one(self, id: str) -> Group:
        if id not in self.by_id:
            raise NoSuchTable(t("There is no such group on this device"))
        return self.by_id[id]

    def called(self, name: str) -> Group | None:
        alike = (each for each in self.by_id.values() if loosely(each.name) == loosely(name))
        return next(alike, None) if name.strip() else None

    def find_or_make(self, wanted: Wanted, is_class: bool) -> Group:
        if found := self.by_id.get(wanted.id) or self.called(wanted.name):
            return found
        return self.named(Group(new_id(8), is_class=is_class), wanted.name)

    def named(self, group: Group, name: str) -> Group:
        """Renames a group, unless another has that name. An empty name leaves it unnamed."""
        name = name.strip() and check_newcomer(name, ())
        if (namesake := self.called(name)) and namesake.id != group.id:
            raise InvalidRules(t("There is a group called {name} already", name=shown(name)))
        return self.edit(group, name=name)

    def edit(self, group: Group, **changes: object) -> Group:
        return self.save(replace(group, changed=self._call.now, **changes))  # type: ignore[arg-type]

    def save(self, group: Group) -> Group:
        if group != self.by_id.get(group.id):
            self.by_id[group.id] = group
            self._call.write(rows.of_group(group, self._call.device))
        return group

    # Their games

    def _rows(self, *ids: str) -> list[Row]:
        tags = (rows.group_tag(self._call.device, id) for id in ids if id in self._stored)
        return self._call.tagged(*tags)

    def load_games(self) -> None:
        """Loads every group's games at once, which is quicker than one group at a time."""
        self._rows(*self._stored)

    def _entries(self, group: Group) -> list[Entry]:
        profile, stored = self._call.profile(), map(self._call.entry_in, self._rows(group.id))
        entries = (*filter(None, stored), *self._just_sorted[group.id])
        return [each for each in entries if profile.shows(each.id, True)]

    def games(self, group: Group) -> list[Game]:
        """Counts a group's games. The count is cached, since one visit makes several requests."""
        call, key = self._call, rows.group_tag(self._call.device, group.id)
        basis = self._rows(group.id), self._just_sorted[group.id], call.profile(), group.same_as
        return call.remembered(
            key, basis, len(basis[0]), lambda: count(self._entries(group), group.same_as)
        )

    def acquaintance(self) -> Acquaintance:
        """Gives who has lately played with whom, and in which group."""
        self.load_games()
        known = Acquaintance()
        for group in self.by_id.values():
            for entries in by_evening(self._entries(group)).values():
                known.note(company_at(entries), group.is_class, group.id)
        return known

    # Their evenings

    def with_new(self, table: Table, wanted: Wanted) -> Table:
        """Puts an evening that has just begun in a group."""
        group = self.find_or_make(wanted, table.evening.led)
        self.save(replace(group, met=self._call.now))
        return table.with_evening(groups={self._call.device: group.id})

    def sort_evenings(self) -> "Groups":
        """Puts each ungrouped evening into the group that has its people, or into a new group."""
        call = self._call
        if not (waiting := by_evening(call.entries(rows.group_tag(call.device, None)))):
            return self
        call.profile()
        load_tables(call, waiting)
        known = self.acquaintance()
        for id, entries in waiting.items():
            with suppress(Unreadable):
                evening, company = call.evening(id), company_at(entries)
                likeliest = evening.groups.get(call.device) or known.likeliest(company, evening.led)
                group = self.by_id.get(likeliest or "") or Group(new_id(8), is_class=evening.led)
                self.move(evening, group, entries[0].played)
                known.note(company, group.is_class, group.id)
                self._just_sorted[group.id] += entries
        return self

    def move(self, evening: Evening, group: Group, began: float) -> None:
        relist(self._call, replace(evening, groups={**evening.groups, self._call.device: group.id}))
        self.save(replace(group, met=max(group.met, began)))


def load_tables(call: Call, evening_ids: Iterable[str]) -> None:
    """Loads the rows of these evenings, with their tables and entries."""
    ids, tables = list(evening_ids), list[str]()
    call.rows(f"evening {id}" for id in ids)
    call.takes(50 * ROW * len(ids))
    for id in ids:
        with suppress(Unreadable):
            tables += call.evening(id).tables
    call.rows(f"{kind} {id}" for id in tables for kind in ("table", "entry"))
    call.takes(20 * ROW * len(tables))


def relist(call: Call, evening: Evening) -> None:
    """Saves an evening whose group or date has changed, and its entries. No game is replayed."""
    load_tables(call, [evening.id])
    tables = [parsed(StoredTable, row) for row in call.rows(f"table {id}" for id in evening.tables)]
    call.write(rows.of_evening(evening))
    for table in tables:
        if entry := call.entry(table.id):
            entry = entry._replace(played=played_at(table, evening))
            call.write(rows.of_entry(entry, rows.entry_tags(table, evening)))
