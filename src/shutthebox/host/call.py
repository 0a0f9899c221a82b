"""One attempt at answering a request. This is the only place where a revision rises."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from shutthebox.engine.actions import Action
from shutthebox.engine.modes import mode_of
from shutthebox.host import rows
from shutthebox.host.messages import Caller, Later, Loaded, Outcome, Told
from shutthebox.host.reading import Reading
from shutthebox.host.rows import Profile, Write
from shutthebox.host.state import State, keep_newest
from shutthebox.reports.history.entry import entry_of
from shutthebox.table.attendance import Presence
from shutthebox.table.evening import Evening
from shutthebox.table.formats import typed_json
from shutthebox.table.table import Stamp, Table
from shutthebox.table.view.shape import View

CROWD = 9  # With this many players at their own pace, a move need not reach the others at once.
HURRIED = 0.1  # of a bot's usual pause
_BEFORE_SOLVING = 0.7  # seconds, so that the first throw is shown before a solve begins


class Call(Reading):
    """An attempt that can also save. Nothing is stored until the driver commits its `outcome`."""

    def __init__(self, state: State, caller: Caller, loaded: Loaded, now: float) -> None:
        super().__init__(state, caller, loaded, now)
        self.outcome = Outcome()
        self._written: dict[str, int] = {}  # each key's place among the writes

    def presence(self, table: Table) -> Presence:
        return self.state.presence(table, self.caller, self.now)

    def show(self, table: Table) -> View:
        """Gives the caller's view of a table, and asks for any bot's move or solve that is due."""
        self.wake_bots(table)
        just_arrived = not (self.outcome.writes and table.actions)
        if just_arrived and table.status == "playing" and (table.hints or table.has_perfect_bot):
            # Nobody may ever ask for a hint, but a perfect bot is sure to need the solution.
            self.outcome.later.append(
                Later("solve_ahead", table.id, _BEFORE_SOLVING, optional=not table.has_perfect_bot)
            )
        return self.state.view(table, self.caller, self.now)

    def wake_bots(self, table: Table, seconds: float | None = None) -> None:
        if table.bots_due():
            pause = self.bots_pause(table) if seconds is None else seconds
            self.outcome.later.append(Later("play_bots", table.id, pause))

    def bots_pause(self, table: Table) -> float:
        """Says how many seconds the latest action should stay on show before a bot plays."""
        notable = any(
            each.kind in ("stuck", "shut", "score", "start")
            for each in table.record_so_far().game.events
        )
        return self.state.timing.bot_pause * (HURRIED if table.hurried else 2.5 if notable else 1)

    # Saving

    def write(self, write: Write) -> int:
        """Adds a write, on condition that its row is still as it was read. Gives the new revision.

        The write takes the place of any earlier one to that row in this attempt.
        """
        row, writes = self._rows.get(write.key), self.outcome.writes
        revision = row.revision + 1 if row else 1
        place = self._written.setdefault(write.key, len(writes))
        writes[place : place + 1] = [write._replace(revision=revision, guarded=True)]
        return revision

    def save_profile(self, profile: Profile) -> None:
        self.write(Write(f"profile {self.device}", typed_json.dumps(profile)))

    def save(self, table: Table) -> Table:
        """Saves a new or changed table, and its evening if that has changed. Gives it as saved."""
        old = self._tables.get(table.id)
        if table is old:
            return table
        evening_is_stored = f"evening {table.evening.id}" in self._rows
        was = self.evening(table.evening.id) if evening_is_stored else None
        if table.evening is not was and table.evening != was:
            table = replace(table, evening=replace(table.evening, changed=self.now))
            others = _also_changed(was, table.evening) - {table.id} if was else set()
            for other in map(self.table, sorted(others)):
                self._save_table(
                    _emptied_if_withdrawn(replace(other, evening=table.evening)), other
                )
            self.save_evening(table.evening, was, but={table.id, *others})
        return self._save_table(self._stamped(table, old), old)

    def save_earlier(self, table: Table) -> None:
        """Saves a change to one of an evening's earlier games. Save the evening itself first."""
        old = self._tables[table.id]
        self._save_table(self._stamped(table, old), old)

    def save_evening(self, evening: Evening, was: Evening | None, but: Iterable[str]) -> None:
        """Saves an evening. If anyone's name has changed, its tables' entries are rewritten too.

        `but` has the ids of tables to skip, because the caller is saving them anyway.
        """
        self.write(write := rows.of_evening(evening))
        keep_newest(self.state.evenings, evening.id, str(write.text), evening)
        by_id = evening.by_id
        if was and any(e.id in by_id and e.name != by_id[e.id].name for e in was.members):
            ids = sorted({*evening.tables} - {*but})
            self.rows(f"entry {id}" for id in ids)
            for entry in filter(None, map(self.entry, ids)):
                self.write(rows.of_entry(entry.renamed(evening)))

    def _save_table(self, table: Table, old: Table | None) -> Table:
        moved = not old or _has_moved(old, table)
        self.outcome.writes += rows.of_pages(
            table, _unchanged(old.actions if old else (), table.actions)
        )
        write = rows.of_table(table)
        table = replace(table, revision=self.write(write))
        keep_newest(self.state.tables, table.id, str(write.text), table)
        if table.withdrawn:
            self.write(Write(f"entry {table.id}", None))
        else:
            entry = entry_of(table)
            if not moved and table.status == "over" and (before := self.entry(table.id)):
                entry = entry._replace(judged=before.judged)
            same_lists = old and old.status == table.status and old.evening is table.evening
            self.write(
                rows.of_entry(entry, None if same_lists else rows.entry_tags(table, table.evening))
            )
        self.outcome.told.append(Told(table, _only_concerned(old, table) if old else None))
        return table

    def _stamped(self, table: Table, old: Table | None) -> Table:
        """Notes when a table was played, who has sat at it, and that it has changed once more."""
        stamp, evening = table.stamp, table.evening
        if not old or _has_moved(old, table):
            stamp = _played(table, old, self.now)
        if not old or evening is old.evening or replace(table, evening=old.evening) != old:
            stamp = stamp.changed_in(table.id)
        if table.record and not evening.led and not (old and old.evening is evening):
            here = (e.device for e in evening.members if e.id in table.seat_of or not e.sitting_out)
            stamp = replace(stamp, visitors=tuple(sorted({*stamp.visitors, *filter(None, here)})))
        return replace(table, stamp=stamp, hurried=table.hurried and bool(table.bots_due()))


def _played(table: Table, old: Table | None, now: float) -> Stamp:
    """Gives a table's stamp after a move. A game abandoned days later keeps the day of its play."""
    stamp = replace(table.stamp, played=now)
    if table.status != "over":
        return stamp
    abandoned = old and table.ended_early and old.actions == table.actions
    finished = stamp.finished or (table.stamp.played if abandoned else now)
    return replace(stamp, finished=finished, holders=tuple(each.device for each in table.players))


def _also_changed(was: Evening, evening: Evening) -> set[str]:
    """Gives the ids of the tables whose views change with their evening.

    Those are the latest table, before and after the change, and the one before it if its result has
    just become final.
    """
    now_stands = evening.tables[-2:-1] if was.waiting and not evening.waiting else ()
    return {
        was.tables[-1],
        evening.tables[-1],
        *(now_stands if was.tables == evening.tables else ()),
    }


def _emptied_if_withdrawn(table: Table) -> Table:
    """Leaves only enough of a withdrawn table to lead those who are at it back to the evening."""
    return Table(id=table.id, evening=table.evening) if table.withdrawn else table


def _has_moved(old: Table, new: Table) -> bool:
    same_play = (old.status, old.actions, old.held) == (new.status, new.actions, new.held)
    return not same_play or len(old.seats) > len(new.seats)


def _unchanged(was: Sequence[Action], now: Sequence[Action]) -> int:
    """Counts the actions, from the first, that are the same in both."""
    if now[: len(was)] == was:
        return len(was)
    pairs = enumerate(zip(was, now, strict=False))
    return next((index for index, (one, other) in pairs if one != other), len(now))


def _only_concerned(old: Table, new: Table) -> set[str | None] | None:
    """Gives the devices whose seats have changed, if this is a move in a crowd at own pace.

    Only they need to be told at once. None means that everyone does.
    """
    crowd = len(old.seats) == len(new.seats) >= CROWD and mode_of(new.rules).own_pace
    if not (
        crowd
        and new.status == "playing"
        and (old.evening, old.remarks) == (new.evening, new.remarks)
    ):
        return None
    seats = zip(old.seats, new.seats, new.players, strict=True)
    return {member.device for was, now, member in seats if was is not now} or None
