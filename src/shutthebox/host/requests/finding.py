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
_TRIES_AT_A_NEW_CODE = 10


class Unfinished(TypedDict):
    id: str
    status: Status
    played: float
    title: Text
    names: Sequence[str]
    by_link: bool  # a challenge or a day's game, which goes by its title
    your_go: bool  # it is this device's go, and someone on another device is waiting


class Home(TypedDict):
    unfinished: list[Unfinished]
    daily: daily.Progress


@request()
def home(call: Call) -> Home:
    """Lists the unfinished games to go back to, and the device's progress in the day's games.

    The machine that serves a home network also gets every open table.
    """
    lists, days = [f"unfinished {call.device}"], f"days {call.device}"
    if call.caller.at_server:
        lists.append(UNFINISHED_AND_OPEN)
    call.tagged(*lists, days)  # This loads them all at once.
    profile, entries = call.profile(), call.entries(*lists)
    listed = (each for each in entries if profile.shows(each.id, False))
    shown = sorted(listed, key=lambda each: (call.device not in each.due, -each.played))
    return {
        "unfinished": [
            {
                "id": e.id,
                "status": e.status,
                "played": e.played,
                "title": e.title,
                "names": e.names,
                "by_link": e.by_link,
                "your_go": call.device in e.due,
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
    return setup.setup_form(call.state.site())


@request()
def about(call: Call, id: str) -> About:
    return reports.about(call.table(id))


@request()
def site(call: Call) -> str | None:
    """Gives the address at which other devices can reach this host, if they can."""
    return call.state.site()


@request(writes=True, rate="guesses")
def enter_code(call: Call, code: str) -> str | None:
    """Gives the id of the table that a code leads to, or null for the code of a position in Odds.

    A projector's code makes this device a projector, and works only once.
    """
    if not (id := latest_with_code(call, code)):
        if len(code) <= CODE_DIGITS:
            raise NoSuchTable(t("No table has that code now. Check it with whoever made the table"))
        position_of(code)  # This refuses a code that is not a position's either.
    elif code == (table := call.table(id)).evening.projector_code:
        projectors = (*table.evening.projectors, call.device)[-MOST_PROJECTORS:]
        call.save(table.with_evening(projectors=projectors, projector_code=None))
    return id


def latest_with_code(call: Call, code: str) -> str | None:
    """Gives the id of the latest table of the evening with a code, if exactly one such is alive.

    Two evenings can share a code, if `with_unused_code` reused it or a backup brought one in.
    """
    evenings = [parsed(Evening, row) for row in call.tagged(f"code {code}")]
    call.rows(f"entry {each.tables[-1]}" for each in evenings)
    alive = [each.tables[-1] for each in evenings if is_alive(call, each)]
    return alive[0] if len(alive) == 1 else None


def is_alive(call: Call, evening: Evening) -> bool:
    if not (entry := call.entry(evening.tables[-1])):
        return False
    life = call.state.timing.life(evening.over_days or entry.status == "playing")
    return max(entry.played, evening.changed) > call.now - life or entry.id in call.state.attended


def with_unused_code(call: Call, make: Callable[[], Table]) -> Table:
    """Makes an evening's first table, and makes it again for as long as its code is in use."""
    for attempt in count():
        code = (table := call.once(f"table {attempt}", make)).evening.code
        # An old evening may be taken up again, so its code is reused only if few are left.
        if not code or not call.tagged(f"code {code}"):
            break
        if attempt >= _TRIES_AT_A_NEW_CODE and not latest_with_code(call, code):
            break
    return table
