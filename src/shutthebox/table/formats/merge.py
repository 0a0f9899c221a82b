"""Taking a backup's evenings in among a device's own, so that nothing is lost and nothing doubled.

Tables with the same origin are copies of one another. For each table of the backup, in order:

1. If a copy here has all of its play, it is known already.
2. If it has all the play of a copy here, it takes that copy's place, under the same id.
3. If it is new, and the table before it is the latest of its evening here, it joins that evening.
4. Otherwise it begins an evening, with the chips that people had by then. So a game that went
   differently in two places is kept in both forms.

An evening that other devices share is never changed, so a file cannot overwrite their game.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.players import MAX_NAME, loosely, unused_name
from shutthebox.table import daily
from shutthebox.table.commands.challenging import as_person, check_challenge, gathered, own_mark
from shutthebox.table.commands.starting import rules_for
from shutthebox.table.commands.sums import told_when_stuck
from shutthebox.table.evening import Evening, Member
from shutthebox.table.formats.backup import OWNER, WholeEvening, blaming, moved
from shutthebox.table.formats.stored import StoredTable, pack, unpack
from shutthebox.table.held import in_order
from shutthebox.table.limits import MOST_COPIES, MOST_PEOPLE
from shutthebox.table.person import new_id
from shutthebox.table.table import Table


def includes(one: StoredTable, other: StoredTable) -> bool:
    """Says whether the copy `one` of a table has all the play that the copy `other` has.

    The counts of changes settle this if either copy has seen all of the other's changes. If neither
    has, the play settles it: `one` must be `other` played further, or a correction of the result
    that `other` first ended with.
    """
    if one.seed:  # A challenge has no undo, so its actions only ever grow.
        return one.collects or one.actions.startswith(other.actions)
    for ahead, behind in ((one, other), (other, one)):
        if all(ahead.stamp.changes.get(id, 0) >= n for id, n in behind.stamp.changes.items()):
            return ahead is one
    if "lobby" in (one.status, other.status):
        return other.status == "lobby"
    if one.stamp.finished == other.stamp.finished == other.stamp.played < one.stamp.played:
        return True
    if other.ended_early and (one.actions, one.ended_early) != (other.actions, True):
        return False
    played_on = one.rules == other.rules and one.actions.startswith(other.actions)
    return played_on and len(one.seats) >= len(other.seats) and other.held in ((), one.held)


class Merge:
    """A device's evenings, as those of a backup are taken into them one at a time."""

    def __init__(self, ours: Iterable[WholeEvening], device: str) -> None:
        self.counts: Counter[str] = Counter()  # of tables: added, known, doubled and unfinished
        self.removed: dict[str, bool] = {}  # added tables that the backup hides: is each over?
        self.shown: dict[str, bool] = {}  # tables that the backup has on its lists: is each over?
        self._device = device
        self._evenings: dict[str, Evening] = {}
        self._tables: dict[str, StoredTable] = {}
        self._copies: dict[str, list[str]] = defaultdict(list)  # by origin
        self._touched: dict[str, int] = {}  # evenings to store, each with the entry to blame
        self._written: set[str] = set()  # tables to store
        for whole in ours:
            self._evenings[whole.evening.id] = whole.evening
            for table in whole.tables:
                self._tables[table.id] = table
                self._copies[table.origin].append(table.id)

    def take(self, whole: WholeEvening, number: int) -> None:
        whole = self._whole = moved(whole, OWNER, self._device)
        self._number = number
        self._same: dict[tuple[str, str], str] = {}  # our evening and their person, to our person
        ours, removed = None, set(whole.removed)
        for index, theirs in enumerate(whole.tables):
            ours, is_new = self._place(index, ours)
            if theirs.id not in removed:
                self.shown[ours.id] = ours.status == "over"
            elif is_new:
                self.removed[ours.id] = ours.status == "over"
        assert ours
        evening = self._evenings[ours.evening]
        newer = ours.id in self._written or whole.evening.changed > evening.changed
        if newer and evening.tables[-1] == ours.id and self._is_private(evening):
            self._take_who_is_in(evening.id)

    def _place(self, index: int, before: StoredTable | None) -> tuple[StoredTable, bool]:
        """Finds or makes our copy of the backup's table, and says whether it is new here.

        `before` is our copy of the table that comes before it in the backup.
        """
        theirs = self._whole.tables[index]
        copies = [self._tables[id] for id in self._copies[theirs.origin]]
        if ours := next((each for each in copies if includes(each, theirs)), None):
            if not ours.collects:
                self._take_names(theirs, ours)
            self._take_attempts(theirs, ours)
            self.counts["known"] += 1
            return self._tables[ours.id], False
        older = (each for each in copies if includes(theirs, each))
        if ours := next((each for each in older if self._can_replace(each, theirs)), None):
            ours = self._as_in_the_backup(theirs, ours) if theirs.seed else ours
            self._take_names(theirs, ours)
            later = self._put(theirs, ours.evening, ours)
            self._take_attempts(ours, later)
            return later, False
        if before and not copies and self._can_follow(before):
            self._written.add(before.id)  # Its chips are now settled.
            return self._put(theirs, before.evening), True
        if before and theirs.status == "lobby":  # The evening has gone on without it.
            return before, False
        self.counts["doubled"] += bool(copies)
        evening = replace(self._whole.part(index, index + 1).evening, id=new_id(), tables=())
        self._change(evening)
        return self._put(theirs, evening.id), True

    def _as_in_the_backup(self, theirs: StoredTable, ours: StoredTable) -> StoredTable:
        """Gives our copy of a challenge with its player's id changed to the backup's.

        The game was played under that id, so friends' links know the player by it.
        """
        table = as_person(unpack(ours, self._evenings[ours.evening]), theirs.seats[0].person)
        self._change(table.evening)
        return pack(table)

    def _take_attempts(self, theirs: StoredTable, ours: StoredTable) -> None:
        """Adds to our copy of a challenge any attempts that only the other copy has."""
        if not theirs.challenge:
            return
        known = ours.challenge or replace(theirs.challenge, others={})
        merged = known.with_attempts(theirs.challenge.others)
        table = unpack(ours, self._evenings[ours.evening])
        merged = merged.without(own_mark(table))
        if merged != ours.challenge and len(merged.others) + (not ours.collects) <= MAX_PLAYERS:
            table = replace(table, challenge=merged)
            table = gathered(table) if table.collects else table
            self._tables[ours.id] = pack(table)
            self._written.add(ours.id)
            self._change(table.evening)

    def _is_private(self, evening: Evening) -> bool:
        devices = {evening.maker, *(each.device for each in evening.members)}
        return devices <= {self._device, None}

    def _can_replace(self, ours: StoredTable, theirs: StoredTable) -> bool:
        evening = self._evenings[ours.evening]
        return self._is_private(evening) and (
            theirs.status == "over" or evening.tables[-1] == ours.id
        )

    def _can_follow(self, before: StoredTable) -> bool:
        evening = self._evenings[before.evening]
        return (
            self._is_private(evening)
            and before.status == "over"
            and evening.tables[-1] == before.id
        )

    def _put(
        self, theirs: StoredTable, evening_id: str, old: StoredTable | None = None
    ) -> StoredTable:
        people = [self._whole.evening.by_id[each.person] for each in theirs.seats]
        ids = [self._our_person(each, evening_id) for each in people]
        step = 1 + max((each.step for each in old.seats), default=0) if old else 0  # never falls
        seats = (
            replace(e, person=id, step=max(e.step, step))
            for e, id in zip(theirs.seats, ids, strict=True)
        )
        changes = Counter(theirs.stamp.changes) | Counter(old.stamp.changes if old else {})
        stamp = replace(
            theirs.stamp,
            copy_of=theirs.origin,
            changes=dict(changes.most_common(MOST_COPIES)),
        )
        remarks = tuple(replace(each, revision=0) for each in theirs.remarks)
        table = replace(
            theirs,
            id=old.id if old else new_id(),
            evening=evening_id,
            seats=tuple(seats),
            stamp=stamp,
            remarks=remarks,
        )
        evening = self._evenings[evening_id]
        self._change(evening if old else replace(evening, tables=(*evening.tables, table.id)))
        if not old:
            self._copies[table.origin].append(table.id)
        self._tables[table.id] = table
        self._written.add(table.id)
        self.counts.update(added=1, unfinished=table.status != "over")
        return table

    def _change(self, evening: Evening) -> None:
        self._evenings[evening.id] = evening
        self._touched.setdefault(evening.id, self._number)

    # People

    def _our_person(self, theirs: Member, evening_id: str) -> str:
        """Gives our id for a person in the backup: found by seat, id or name, or else added."""
        evening, key = self._evenings[evening_id], (evening_id, theirs.id)
        if theirs.id in evening.by_id or key in self._same:
            return self._same.get(key, theirs.id)
        namesake = evening.called(theirs.name)
        if namesake and namesake.bot == theirs.bot and self._is_unmatched(namesake.id):
            return self._same.setdefault(key, namesake.id)
        if len(evening.members) >= MOST_PEOPLE:
            raise ValueError
        taken = [each.name for each in evening.members]
        name = unused_name(theirs.name[: MAX_NAME - 5].strip(), taken) if namesake else theirs.name
        member = replace(theirs, name=name, brought=0)
        self._change(replace(evening, members=(*evening.members, member)))
        return member.id

    def _is_unmatched(self, person: str) -> bool:
        return person not in self._whole.evening.by_id and person not in self._same.values()

    def _take_names(self, theirs: StoredTable, ours: StoredTable) -> None:
        """Matches the people in two copies of a table, and takes any later correction of a name."""
        evening = self._evenings[ours.evening]
        for their_seat, our_seat in zip(theirs.seats, ours.seats, strict=False):
            unknown_here = their_seat.person not in evening.by_id
            strangers = unknown_here and self._is_unmatched(our_seat.person)
            if strangers and "lobby" not in (theirs.status, ours.status):
                self._same.setdefault((evening.id, their_seat.person), our_seat.person)
        renamed = evening
        for each in self._whole.evening.members:
            own = evening.by_id.get(self._same.get((evening.id, each.id), each.id))
            if own and each.renamed > own.renamed:
                renamed = renamed.with_member(
                    own.id, name=each.name, unnamed=False, renamed=each.renamed
                )
        if (
            renamed is not evening
            and self._is_private(evening)
            and _names(renamed) >= _names(evening)
        ):
            self._change(renamed)

    def _take_who_is_in(self, evening_id: str) -> None:
        theirs = self._whole.evening
        there = {self._our_person(each, evening_id): each for each in theirs.members}
        evening = self._evenings[evening_id].in_order(there)
        pairs = ((each, there.get(each.id, each)) for each in evening.members)
        members = (
            replace(ours, sitting_out=later.sitting_out, sums=later.sums) for ours, later in pairs
        )
        changed = max(theirs.changed, evening.changed)
        self._change(
            replace(
                evening,
                members=tuple(members),
                sums=theirs.sums,
                ranking=theirs.ranking,
                changed=changed,
            )
        )

    # The result

    def to_store(self) -> Iterator[list[Table]]:
        """Replays and checks the tables that have changed, and gives them an evening at a time."""
        for evening_id, number in self._touched.items():
            evening = self._evenings[evening_id]
            ids = [id for id in evening.tables if id in self._written or id == evening.tables[-1]]
            with blaming(number):
                tables = [_replayed(self._tables[id], evening) for id in ids]
            won = {**evening.won, **{each.id: each.winnings for each in tables}, ids[-1]: {}}
            played = {person for each in tables if each.record for person in each.seat_of}
            evening = replace(
                evening,
                members=tuple(
                    replace(e, has_played=True) if e.id in played else e for e in evening.members
                ),
                won={id: chips for id, chips in won.items() if chips},
                waiting=not tables[-1].record,
            )
            yield [replace(each, evening=evening) for each in tables]


def _names(evening: Evening) -> int:
    """Counts an evening's different names. A correction that lowers this makes namesakes."""
    return len({loosely(each.name) for each in evening.members})


def _replayed(stored: StoredTable, evening: Evening) -> Table:
    table = unpack(stored, evening)
    rules_for(table.dice_kind, table.rules)
    if table.play_off:
        rules_for(table.play_off.dice_kind, table.play_off.rules)
    if table.day:
        daily.check_day(table.day)
    if table.challenge:
        check_challenge(table)
    plain = not table.day or (table.rules == daily.RULES and len(table.seats) == 1)
    ended_twice = table.ended_early and table.record_so_far().game.over
    if table.status != stored.status or ended_twice or not plain:
        raise ValueError
    told_when_stuck(table, table.to_move)  # This refuses a `stuck_on` throw that is illegal.
    return (
        replace(table, held=in_order(table.held, table.record_so_far().game))
        if table.held
        else table
    )
