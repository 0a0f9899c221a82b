"""Requests that move one device's games elsewhere, and back."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict, TypeVar

from shutthebox.engine import jsontext, recordfile
from shutthebox.host import rows
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.groups import Groups
from shutthebox.host.messages import Told
from shutthebox.host.reading import REPLAY, ROW, Unreadable, parsed
from shutthebox.host.rows import Profile, Row
from shutthebox.reports.history.entry import Entry, entry_of
from shutthebox.table.evening import Evening
from shutthebox.table.formats import backup, sent_evening
from shutthebox.table.formats.backup import OWNER, Backup, Practice, WholeEvening
from shutthebox.table.formats.merge import Merge
from shutthebox.table.formats.stored import StoredTable
from shutthebox.table.group import Group
from shutthebox.text.message import Text, t, tn
from shutthebox.text.values import joined

T = TypeVar("T")

BYTES_AN_ACTION = 12


class EveningInFile(TypedDict):
    link: str  # the same evening, for `match_evening`


@request()
def back_up(call: Call) -> list[str]:
    """Gives the text of a backup's files. There is only one, unless it would be too large.

    An evening is left out if all of its games have been removed. A challenge or a day's game is
    kept even then, since a device has only one try at it.
    """
    evenings = [
        each
        for each in own_evenings(call)
        if len(each.removed) < len(each.tables) or any(table.seed for table in each.tables)
    ]
    groups = list(Groups(call).by_id.values())
    return backup.dumps(Backup(evenings, groups, call.profile().practice), call.device)


@request(writes=True, takes_file=True, rate="restores")
def restore(call: Call) -> Text | EveningInFile | None:
    """Takes a backup in, whole or not at all, and says what that did.

    Two other kinds of file are recognised, and change nothing. For a sent evening, the answer is
    its link. For one game's record the answer is null: see `review_file`.
    """
    call.takes(0.01 + REPLAY * len(call.file) / BYTES_AN_ACTION)
    ours, groups = own_evenings(call), Groups(call)
    recordfile.check_upload(call.file)
    file = jsontext.parse(call.file)
    if (form := isinstance(file, dict) and file.get("format")) == recordfile.FORMAT:
        return None
    if form == sent_evening.FORMAT:
        return {"link": sent_evening.as_link(sent_evening.from_json(file))}
    theirs = backup.from_json(file)
    ids = {each.id: _restored_group(groups, each).id for each in theirs.groups}
    evenings = [in_group(e, ids.get(e.evening.groups.get(OWNER, ""))) for e in theirs.evenings]
    return _what_was_restored(*take_in(call, ours, evenings, theirs.practice))


def _restored_group(groups: Groups, theirs: Group) -> Group:
    """Saves one of a backup's groups, merged with any group here that has its id or its name."""
    ours, namesake = groups.by_id.get(theirs.id), groups.called(theirs.name)
    if ours and namesake and namesake != ours:
        theirs = replace(theirs, name="")
    return groups.save(ours.merged_with(theirs) if (ours := ours or namesake) else theirs)


def in_group(whole: WholeEvening, group_id: str | None) -> WholeEvening:
    groups = {OWNER: group_id} if group_id else {}
    return replace(whole, evening=replace(whole.evening, groups=groups))


def take_in(
    call: Call, ours: list[WholeEvening], theirs: Iterable[WholeEvening], practice: Practice
) -> tuple[Merge, int]:
    """Merges evenings with the device's own. Gives the merge, and how many removed games return."""
    profile = call.profile()
    merge, before = Merge(ours, call.device), {each.evening.id: each.evening for each in ours}
    for number, whole in enumerate(theirs, 1):
        with backup.blaming(number):
            merge.take(whole, number)
    for tables in merge.to_store():
        evening = tables[0].evening
        call.save_evening(evening, before.get(evening.id), but=(each.id for each in tables))
        for table in tables:
            call.outcome.writes += rows.of_pages(table)
            call.write(rows.of_entry(entry_of(table), rows.entry_tags(table, table.evening)))
            revision = call.write(rows.of_table(table))
            if evening.id in before:
                call.outcome.told.append(Told(replace(table, revision=revision)))
    back = {id for id, over in merge.shown.items() if not profile.shows(id, over)}
    removed = {id: over for id, over in profile.removed.items() if id not in back}
    merged = Profile(removed | merge.removed, backup.merged_practice(profile.practice, practice))
    if call.outcome.writes or merged != profile:
        call.save_profile(merged)  # Of two restores at once, only one can then be stored.
    return merge, len(back)


def _what_was_restored(merge: Merge, back: int) -> Text:
    """Says what a restore did. `back` is how many removed games it put back on the lists."""
    added, known = merge.counts["added"] + back, max(0, merge.counts["known"] - back)
    doubled = tn(
        "{count} game went differently in the two places, so both forms of it are kept.",
        "{count} games went differently in the two places, so both forms of each are kept.",
    )
    said = [
        (tn("Restored {count} game.", "Restored {count} games.", count=added), added or not known),
        (
            tn("{count} game was here already.", "{count} games were here already.", count=known),
            known,
        ),
        (doubled.given(count=merge.counts["doubled"]), merge.counts["doubled"]),
        (t("Unfinished games are on the first screen."), merge.counts["unfinished"]),
    ]
    return joined([words for words, wanted in said if wanted])


def own_evenings(call: Call) -> list[WholeEvening]:
    """Gives the evenings on a device's lists, oldest first. Only the teacher gets a class's."""
    lists = f"finished {call.device}", f"unfinished {call.device}"
    entries = call.once("entries", lambda: sorted(call.entries(*lists), key=lambda e: e.played))
    return whole_evenings(call, entries)


def whole_evenings(call: Call, entries: Sequence[Entry]) -> list[WholeEvening]:
    """Gives the whole evenings of some entries. Their other tables are marked as removed."""
    evening_rows = call.rows(dict.fromkeys(f"evening {each.evening}" for each in entries))
    call.takes(10 * ROW * len(entries))
    evenings = call.once("evenings", lambda: _readable(Evening, evening_rows))
    ids = [id for each in evenings for id in each.tables]
    call.rows(f"{kind} {id}" for id in ids for kind in ("table", "entry"))
    tables = call.once(
        "tables", lambda: _readable(StoredTable, call.rows(f"table {id}" for id in ids))
    )
    call.rows(f"page {each.id} {page}" for each in tables for page in range(each.pages))
    whole = {
        e.id: replace(e, pages=0, actions=call.pages(e) + e.actions) if e.pages else e
        for e in tables
    }
    profile = call.profile()
    listed = {each.id for each in entries if profile.shows(each.id, each.status == "over")}
    return [
        WholeEvening(
            each,
            tuple(whole[id] for id in each.tables),
            tuple(id for id in each.tables if id not in listed),
        )
        for each in evenings
        if (each.maker == call.device or not each.led) and all(id in whole for id in each.tables)
    ]


def _readable(shape: type[T], stored: Iterable[Row | None]) -> list[T]:
    found = []
    for row in stored:
        with suppress(Unreadable):
            found.append(parsed(shape, row))
    return found
