"""Requests that look back on a device's finished games: all of them, or one group's."""

from dataclasses import replace

from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.groups import Groups
from shutthebox.reports.history import careers
from shutthebox.reports.history import spreadsheet as export
from shutthebox.reports.history.calendar import Calendar, calendar
from shutthebox.reports.history.count import Game, count
from shutthebox.reports.history.group import (
    ALONE,
    BOTS,
    BUILT_IN,
    LINKS,
    GroupReport,
    GroupSummary,
    Period,
    built_in_group,
    report,
    summary,
)
from shutthebox.reports.history.overview import Overview, overview
from shutthebox.table.formats.backup import Practice, merged_practice
from shutthebox.table.group import Group

ON_THE_FIRST_SCREEN = 3  # groups

_THIS_SEASON = Period()


def counted(call: Call) -> list[Game]:
    return _counted_and_unreadable(call)[0]


def _counted_and_unreadable(call: Call) -> tuple[list[Game], int]:
    """Gives the device's finished games, and how many entries could not be read.

    The count is cached, since one visit to History makes several requests.
    """
    profile, rows = call.profile(), call.tagged(f"finished {call.device}")

    def make() -> tuple[list[Game], int]:
        entries = list(filter(None, map(call.entry_in, rows)))
        return count(e for e in entries if profile.shows(e.id, True)), len(rows) - len(entries)

    return call.remembered(f"count {call.device}", (rows, profile.removed), len(rows), make)


def _with_games(call: Call, id: str) -> tuple[Group, list[Game]]:
    if id in BUILT_IN:
        own = [each for each in counted(call) if built_in_group(each) == id]
        # These are counted again on their own, so that they take no names from other games.
        return Group(id), own if id == ALONE else count(
            e.entry for g in own for e in (g, *g.play_offs)
        )
    found = Groups(call).sort_evenings()
    return found.one(id), found.games(found.one(id))


@request()
def history(call: Call, page: int = 1) -> Overview:
    games, unreadable = _counted_and_unreadable(call)
    return overview(games, call.device, page, unreadable)


@request()
def days(call: Call) -> Calendar:
    return calendar(call.entries(f"days {call.device}"), call.caller.today)


@request(writes=True)
def groups(call: Call) -> list[GroupSummary]:
    """Lists the groups that have a name or any games, the latest to have played first."""
    counted(call)
    found = Groups(call).sort_evenings()
    found.load_games()
    own = [summary(each, found.games(each)) for each in found.by_id.values()]
    built_in = [summary(*_with_games(call, id)) for id in (LINKS, BOTS)]
    listed = [e for e in own if e["name"] or e["games"]] + [e for e in built_in if e["games"]]
    return sorted(listed, key=lambda each: -each["played"])


@request(writes=True)
def regular_groups(call: Call) -> list[GroupSummary]:
    """Gives the few groups for the first screen. Only an unnamed group's games are counted.

    An unnamed group is listed only if it is among the latest to have met, and has met on more than
    one day.
    """
    found = Groups(call).sort_evenings()
    latest = sorted(found.by_id.values(), key=lambda each: -each.met)
    unnamed = [
        summary(each, found.games(each)) for each in latest[:ON_THE_FIRST_SCREEN] if not each.name
    ]
    named = [summary(each, []) for each in latest if each.name]
    return (named + [each for each in unnamed if each["regular"]])[:ON_THE_FIRST_SCREEN]


@request(writes=True)
def league(call: Call, group: str, period: Period = _THIS_SEASON) -> GroupReport:
    """Gives all that a group's screen shows, for one period."""
    return report(*_with_games(call, group), period)


@request(writes=True)
def rivals(call: Call, group: str, name: str, period: Period = _THIS_SEASON) -> list[careers.Rival]:
    return careers.rivals(period.games(*_with_games(call, group)), name)


@request(writes=True)
def spreadsheet(call: Call, group: str, period: Period = _THIS_SEASON) -> export.Spreadsheet:
    return export.spreadsheet(period.games(*_with_games(call, group)))


@request(writes=True)
def practised(call: Call, progress: Practice) -> None:
    """Notes how some positions in Practice were answered."""
    profile = call.profile()
    call.save_profile(replace(profile, practice=merged_practice(profile.practice, progress)))
