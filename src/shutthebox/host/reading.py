"""How a request gets what it works with. Whatever is not ready raises `Needs`."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.engine.record import Record
from shutthebox.host.messages import Caller, Loaded, Needs
from shutthebox.host.rows import PAGE, Profile, Row
from shutthebox.host.state import State, keep_newest
from shutthebox.reports.history.entry import Entry
from shutthebox.table.evening import Evening
from shutthebox.table.formats import typed_json
from shutthebox.table.formats.stored import StoredTable, actions_in, unpack
from shutthebox.table.refusals import NoSuchTable
from shutthebox.table.table import Table
from shutthebox.text.message import t

if TYPE_CHECKING:
    from shutthebox.analysis.review import Review

T = TypeVar("T")

# Roughly how many seconds it takes to replay one action, to review one, and to read one row.
REPLAY, REVIEW, ROW = 2e-5, 2e-4, 2e-5


class Unreadable(ShutTheBoxError):
    """A stored row that has been damaged."""


class Reading:
    """The half of a `Call` that only reads: rows, tables, and the coach's answers."""

    def __init__(self, state: State, caller: Caller, loaded: Loaded, now: float) -> None:
        self.state, self.caller, self.now = state, caller, now
        self.device, self.file, self._loaded = caller.device, loaded.file, loaded
        self._rows: dict[str, Row | None] = {}  # as each was when this attempt first read it
        self._tables: dict[str, Table] = {}

    # Time and the coach

    def takes(self, seconds: float) -> None:
        """Declares about how long the work ahead is, so that a server can move it to a thread."""
        if seconds > self._loaded.seconds:
            raise Needs(seconds=seconds)

    def solved(self, record: Record) -> None:
        """Raises `Needs` unless the solver is ready for the game as it stands in this record."""
        if not self._loaded.coach:
            raise Needs(coach=True)
        from shutthebox.analysis.solver import aims

        if not aims.is_ready(*(question := aims.question(record.game, record.goal))):
            raise Needs(solve=question)

    def review(self, record: Record) -> "Review":
        """Judges every choice in a game."""
        self.solved(record.first(0))
        self.takes(0.01 + REVIEW * len(record.actions))
        from shutthebox.analysis.review import review

        return review(record)

    def remembered(self, key: str, basis: object, items: int, make: Callable[[], T]) -> T:
        """Gives the value cached under a key, or makes it again if its `basis` has changed.

        `items` is how many games or actions it is made from. The cache counts 1 kB for each.
        """
        kept = self.state.worked_out.get(key)
        if not kept or kept[0] != basis:
            kept = self.state.worked_out[key] = basis, make(), 1000 * (1 + items)
        value: T = kept[1]
        return value

    def once(self, name: str, make: Callable[[], T]) -> T:
        """Makes a value once for this request, and gives the same value at every later attempt."""
        if name not in self._loaded.memo:
            self._loaded.memo[name] = make()
        value: T = self._loaded.memo[name]
        return value

    # Rows

    def rows(self, keys: Iterable[str]) -> list[Row | None]:
        missing, keys = [], list(keys)
        for key in keys:
            if key not in self._rows:
                try:
                    self._rows[key] = self._loaded.rows[key]
                except KeyError:
                    missing.append(key)
        if missing:
            raise Needs(keys=missing)
        return [self._rows[key] for key in keys]

    def tagged(self, *tags: str) -> list[Row]:
        if missing := [tag for tag in tags if tag not in self._loaded.tagged]:
            raise Needs(tags=missing)
        keys = dict.fromkeys(key for tag in tags for key in self._loaded.tagged[tag])
        self.takes(ROW * len(keys))
        return list(filter(None, self.rows(keys)))

    def entries(self, *tags: str) -> list[Entry]:
        """Gives the entries on some lists, leaving out any that cannot be read."""
        return list(filter(None, map(self.entry_in, self.tagged(*tags))))

    def entry(self, table_id: str) -> Entry | None:
        return self.entry_in(*self.rows([f"entry {table_id}"]))

    def entry_in(self, row: Row | None) -> Entry | None:
        try:
            return Entry(*self.state.parse_json(row.text)) if row else None
        except (TypeError, ValueError):
            return None

    def profile(self) -> Profile:
        [row] = self.rows([f"profile {self.device}"])
        return parsed(Profile, row) if row else Profile()

    def evening(self, id: str) -> Evening:
        [row] = self.rows([f"evening {id}"])
        for text, evening in self.state.evenings.get(id) or ():
            if row and text == row.text:
                return evening
        evening = parsed(Evening, row)
        self.state.evenings[id] = ((row.text if row else "", evening),)
        return evening

    def table(self, id: str, keep: bool = True) -> Table:
        """Gives a table, replayed. It is cached for later requests, unless `keep` is false."""
        if id not in self._tables:
            row, _ = self.rows([f"table {id}", f"entry {id}"])
            if not row:
                raise NoSuchTable(t("There is no such table"))
            kept = self.state.tables.get(id) or ()
            table = self._table(row, kept)
            if keep and not any(table is each for _, each in kept):
                keep_newest(self.state.tables, id, row.text, table)
            self._tables[id] = table
        return self._tables[id]

    def _table(self, row: Row, kept: Sequence[tuple[str, Table]]) -> Table:
        for text, table in kept:
            same_row = (text, table.revision) == (row.text, row.revision)
            if same_row and table.evening is self.evening(table.evening.id):
                return table
        stored = parsed(StoredTable, row)
        evening, pages = self.evening(stored.evening), self.pages(stored)
        self.takes(REPLAY * (PAGE * stored.pages + stored.actions.count(";")))
        try:
            table = unpack(stored, evening, actions_in(pages), kept[0][1] if kept else None)
        except (LookupError, ValueError):
            raise _unreadable() from None
        return replace(table, revision=row.revision)

    def pages(self, table: StoredTable) -> str:
        """Gives the text of a table's earlier actions. A missing page makes that unreadable."""
        rows = self.rows(f"page {table.id} {page}" for page in range(table.pages))
        return "".join(each.text if each else "lost;" for each in rows)


def parsed(shape: type[T], row: Row | None) -> T:
    try:
        value: T = typed_json.read(shape, json.loads(row.text if row else ""))
    except ValueError:
        raise _unreadable() from None
    return value


def _unreadable() -> Unreadable:
    return Unreadable(t("That game is damaged, and cannot be read"))
