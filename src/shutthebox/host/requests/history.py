"""Requests about all of a device's finished games."""

from dataclasses import replace

from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.reports.history import careers
from shutthebox.reports.history import spreadsheet as export
from shutthebox.reports.history.calendar import Calendar, calendar
from shutthebox.reports.history.count import Game, count
from shutthebox.reports.history.overview import Overview, overview
from shutthebox.table.formats.backup import Practice, merged_practice


def counted(call: Call) -> list[Game]:
    return _counted_and_unreadable(call)[0]


def _counted_and_unreadable(call: Call) -> tuple[list[Game], int]:
    """One visit to History makes several requests, so the count is remembered."""
    profile, rows = call.profile(), call.tagged(f"finished {call.device}")

    def make() -> tuple[list[Game], int]:
        entries = list(filter(None, map(call.entry_in, rows)))
        return count(e for e in entries if profile.shows(e.id, True)), len(rows) - len(entries)

    return call.remembered(f"count {call.device}", (rows, profile.removed), make)


@request()
def history(call: Call, page: int = 1, night: float = 0, month: float = 0) -> Overview:
    """Gives History, with leagues since the times at which tonight and this month began."""
    games, unreadable = _counted_and_unreadable(call)
    return overview(games, page, (night, month, 0), unreadable)


@request()
def days(call: Call) -> Calendar:
    return calendar(call.entries(f"days {call.device}"), call.caller.today)


@request()
def rivals(call: Call, name: str) -> list[careers.Rival]:
    return careers.rivals(counted(call), name)


@request()
def spreadsheet(call: Call) -> export.Spreadsheet:
    return export.spreadsheet(counted(call))


@request(writes=True)
def practised(call: Call, progress: Practice) -> None:
    """Notes how some positions in Practice were answered."""
    profile = call.profile()
    call.save_profile(replace(profile, practice=merged_practice(profile.practice, progress)))
