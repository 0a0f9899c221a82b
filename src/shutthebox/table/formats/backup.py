"""A backup: all of one device's evenings and groups, and its progress in Practice, as files.

A backup holds no device's id: `OWNER` stands for the device that made it, and other people's seats
are free. It is one file, unless that would be too large to restore. Then it is several, to be
restored in order.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from shutthebox.engine import jsontext, recordfile
from shutthebox.engine.errors import InvalidRecord, ShutTheBoxError
from shutthebox.engine.players import check_names
from shutthebox.table.evening import Evening, moment
from shutthebox.table.formats import typed_json, upgrade
from shutthebox.table.formats.stored import StoredTable
from shutthebox.table.group import Group
from shutthebox.table.limits import MOST_ACTIONS, Id, Limit
from shutthebox.text.message import t

FORMAT = "shutthebox-backup"
VERSION = 2
OWNER = "me"
MOST_PRACTISED = 5000  # positions

# For each position that has been asked: the last day that it was, and whether it has been learnt.
Practice = Annotated[
    Mapping[Id, tuple[Annotated[str, Limit(0, 10)], bool]], Limit(0, MOST_PRACTISED)
]


def merged_practice(one: Practice, other: Practice) -> Practice:
    """Gives the later answer to each position. If there are too many, the oldest are dropped."""
    latest_last = dict(sorted([*one.items(), *other.items()], key=lambda each: each[1]))
    return dict(sorted(latest_last.items(), key=lambda each: each[1])[-MOST_PRACTISED:])


@dataclass(frozen=True)
class WholeEvening:
    """An evening with its tables, in order and with all of their actions."""

    evening: Evening
    tables: Annotated[tuple[StoredTable, ...], Limit(1, 10**6)]
    removed: Annotated[tuple[Id, ...], Limit(0, 10**6)] = ()  # tables not on the owner's lists

    def part(self, start: int, stop: int | None = None) -> "WholeEvening":
        """Gives a run of the tables as an evening of its own, with earlier chips as `brought`."""
        tables, chips = self.tables[start:stop], self.evening.chips_before(self.tables[start].id)
        ids = tuple(each.id for each in tables)
        evening = replace(
            self.evening,
            members=tuple(replace(each, brought=chips[each.id]) for each in self.evening.members),
            tables=ids,
            won={id: self.evening.won[id] for id in ids[:-1] if id in self.evening.won},
        )
        return WholeEvening(evening, tables, tuple(sorted({*self.removed} & {*ids})))


@dataclass(frozen=True)
class Backup:
    evenings: Sequence[WholeEvening]
    groups: Sequence[Group] = ()
    practice: Practice = field(default_factory=dict)


def dumps(backup: Backup, device: str) -> list[str]:
    """Writes a device's backup, with an evening to a line. Nothing is replayed, so it is quick."""
    practice, groups = typed_json.dumps(backup.practice), typed_json.dumps(backup.groups)
    head = (
        f'{{"format": "{FORMAT}", "version": {VERSION}, "practice": {practice}, "groups": {groups}'
    )
    files: list[list[str]] = [[]]
    room = 1.0 - _share(head)
    for line in (line for each in backup.evenings for line in _lines(moved(each, device, OWNER))):
        if (room := room - _share(line)) < 0.01:
            files.append([])
            room = 1 - _share(head) - _share(line)
        files[-1].append(f"\n{line}")
    return [f'{head}, "evenings": [{",".join(lines)}\n]}}\n' for lines in files]


def _share(text: str) -> float:
    """Gives a line's size, as a fraction of the largest file that can be restored."""
    items = recordfile.items_in(text.encode()) + 1
    return max((len(text) + 2) / recordfile.MAX_BYTES, items / recordfile.MAX_UPLOAD_ITEMS)


def _lines(whole: WholeEvening) -> Iterator[str]:
    """Writes an evening as one line, or as several if it is large.

    Each part begins with the table that ended the part before, which is how a restore rejoins them.
    """
    line = typed_json.dumps(replace(whole, evening=replace(whole.evening, tables=())))
    if _share(line) < 0.5 or len(whole.tables) < 3:
        yield line
    else:
        middle = len(whole.tables) // 2
        yield from (*_lines(whole.part(0, middle + 1)), *_lines(whole.part(middle)))


def moved(whole: WholeEvening, device: str, to: str) -> WholeEvening:
    """Gives an evening with the device `to` in place of `device`, and every other device gone.

    `to` also becomes the evening's maker.
    """

    def new(old: str | None) -> str | None:
        return to if old == device else None

    members = (
        replace(each, device=None if each.bot else new(each.device), former=new(each.former))
        for each in whole.evening.members
    )
    groups = {to: group} if (group := whole.evening.groups.get(device)) else {}
    evening = replace(whole.evening, maker=to, members=tuple(members), groups=groups)
    evening = replace(evening, projectors=(), projector_code=None, barred=(), knocks=())
    stamps = (
        replace(e.stamp, visitors=(), holders=tuple(map(new, e.stamp.holders)))
        for e in whole.tables
    )
    tables = (
        replace(e, evening="", stamp=stamp) for e, stamp in zip(whole.tables, stamps, strict=True)
    )
    return replace(whole, evening=evening, tables=tuple(tables))


def from_json(file: Any) -> Backup:
    """Reads a backup of any version. All is checked but the play, which needs replaying."""
    form = file.get("format") if isinstance(file, dict) else None
    if form != FORMAT:
        raise InvalidRecord(t("This is neither a Shut the Box backup nor a saved game"))
    if type(version := file.get("version")) is int and version > VERSION:
        newer = t("The backup is version {version}: it needs a newer shutthebox", version=version)
        raise InvalidRecord(newer)
    items = file.get("games" if version == 1 else "evenings")
    if type(version) is not int or version < 1 or not isinstance(items, list):
        raise InvalidRecord(t("The backup is cut short or damaged"))
    evenings = []
    for number, item in enumerate(items, 1):
        with blaming(number):
            evenings.append(checked(_from_version_1(item) if version == 1 else item))
    with blaming(len(items) + 1):
        groups = typed_json.read(
            Annotated[tuple[Group, ...], Limit(0, 10**5)], file.get("groups", [])
        )
        for name in (e for group in groups for e in group.names()):
            check_names([name])
        return Backup(evenings, groups, typed_json.read(Practice, file.get("practice", {})))


@contextmanager
def blaming(number: int) -> Iterator[None]:
    """Turns any error in reading an entry of a backup into a sentence with the entry's number."""
    try:
        yield
    except ShutTheBoxError as error:
        wrong = t("Entry {number} of the backup is damaged: {cause}", cause=error.text)
        raise InvalidRecord(wrong.given(number=number)) from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InvalidRecord(t("Entry {number} of the backup is damaged", number=number)) from None


def _from_version_1(game: Any) -> object:
    if game["record"]["actions"].count(";") >= MOST_ACTIONS:
        raise ValueError
    evening, table = upgrade.from_first_backup(game, OWNER)
    return jsontext.parse(typed_json.dumps(WholeEvening(evening, (table,))))


def checked(item: object) -> WholeEvening:
    whole: WholeEvening = typed_json.read(WholeEvening, item)
    evening = replace(whole.evening, tables=tuple(each.id for each in whole.tables))
    tallies = [{each.id: each.brought for each in evening.members}, *evening.won.values()]
    sound = (
        len(evening.by_id) == len(evening.members)
        and len(evening.numbers) == len(whole.tables)
        and all(check_names([each.name]) == (each.name,) for each in evening.members)
        and all(not sum(each.values()) and each.keys() <= evening.by_id.keys() for each in tallies)
        and all(each.status == "over" for each in whole.tables[:-1])
        and all(_is_sound(each, evening) for each in whole.tables)
    )
    if not sound:
        raise ValueError
    if evening.dated is not None:
        moment(evening.dated)
    return replace(whole, evening=evening)


def _is_sound(table: StoredTable, evening: Evening) -> bool:
    people: Sequence[str] = [seat.person for seat in table.seats]
    known = len(set(people)) == len(people) and set(people) <= evening.by_id.keys()
    return known and not table.pages and table.actions.count(";") <= MOST_ACTIONS
