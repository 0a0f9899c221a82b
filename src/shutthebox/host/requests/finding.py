"""Requests for the first screen and the forms, and for getting to a table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import TypedDict

from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.reading import parsed
from shutthebox.host.rows import UNFINISHED_AND_OPEN
from shutthebox.reports import about as reports
from shutthebox.reports import setup
from shutthebox.reports.about import About
from shutthebox.reports.position_codes import position_of
from shutthebox.table import daily
from shutthebox.table.evening import CODE_DIGITS, Evening
from shutthebox.table.refusals import NoSuchTable
from shutthebox.table.table import Status, Table
from shutthebox.text.message import Text, t

MOST_UNFINISHED = 20
MOST_PROJECTORS = 8


class Unfinished(TypedDict):
    id: str
    status: Status
    played: float
    title: Text
    names: Sequence[str]
    by_link: bool  # a challenge or a day's game, which goes by its title


class Home(TypedDict):
    unfinished: list[Unfinished]
    daily: daily.Progress


@request()
def home(call: Call) -> Home:
    """Lists the games to go back to. The machine that serves a home gets every open one."""
    lists = [f"unfinished {call.device}", *[UNFINISHED_AND_OPEN] * call.caller.at_server]
    call.tagged(*lists, days := f"days {call.device}")
    profile, entries = call.profile(), call.entries(*lists)
    shown = sorted((e for e in entries if profile.shows(e.id, False)), key=lambda e: -e.played)
    return {
        "unfinished": [
            {
                "id": e.id,
                "status": e.status,
                "played": e.played,
                "title": e.title,
                "names": e.names,
                "by_link": e.by_link,
            }
            for e in shown[:MOST_UNFINISHED]
        ],
        "daily": daily.progress([each.as_try for each in call.entries(days)], call.caller.today),
    }


@request(writes=True)
def remove(call: Call, id: str) -> None:
    """Takes a game off this device's lists. The others who sat at it keep theirs."""
    profile, entry = call.profile(), call.entry(id)
    if entry:
        call.save_profile(replace(profile, removed={**profile.removed, id: entry.status == "over"}))


@request()
def setup_form(call: Call) -> setup.SetupForm:
    return setup.setup_form(shared=bool(call.state.site()))


@request()
def about(call: Call, id: str) -> About:
    return reports.about(call.table(id))


@request()
def site(call: Call) -> str | None:
    """Gives the address at which other devices can reach this host, if they can."""
    return call.state.site()


@request(writes=True, rate="guesses")
def enter_code(call: Call, code: str) -> str | None:
    """Gives the table that a code leads to, or null if it is that of a position in Odds.

    A projector's code makes this device the projector, and then works no more.
    """
    if not (id := latest_with_code(call, code)):
        if len(code) <= CODE_DIGITS:
            raise NoSuchTable(t("No table has that code now. Check it with whoever made the table"))
        position_of(code)
    elif code == (table := call.table(id)).evening.projector_code:
        projectors = (*table.evening.projectors, call.device)[-MOST_PROJECTORS:]
        call.save(table.with_evening(projectors=projectors, projector_code=None))
    return id


def latest_with_code(call: Call, code: str) -> str | None:
    """Finds the latest table of the one evening that has a code, and that is still alive.

    A new evening avoids the codes in use, but an old one may come back to life and share one.
    """
    ids = [parsed(Evening, row).tables[-1] for row in call.tagged(f"code {code}")]
    call.rows(f"entry {id}" for id in ids)
    since = call.now - call.state.timing.lobby_life
    entries = filter(None, map(call.entry, ids))
    alive = [each.id for each in entries if each.played > since or each.id in call.state.attended]
    return alive[0] if len(alive) == 1 else None


def with_unused_code(call: Call, make: Callable[[], Table]) -> Table:
    """Makes an evening's first table, and makes it again for as long as its code is in use."""
    tables = (call.once(f"table {attempt}", make) for attempt in count())
    return next(
        e for e in tables if not (e.evening.code and latest_with_code(call, e.evening.code))
    )
