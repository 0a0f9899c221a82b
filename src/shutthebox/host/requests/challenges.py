"""Requests for playing by a link."""

import re
from collections import Counter
from dataclasses import replace
from typing import Annotated, TypedDict

from shutthebox.engine.options import Value
from shutthebox.engine.rules import Rules, nonstandard
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.groups import Groups, Wanted
from shutthebox.host.rows import seed_tag
from shutthebox.table import permissions
from shutthebox.table.challenge import USUAL_RULES, Challenge, Link, new_seed
from shutthebox.table.commands import challenging
from shutthebox.table.formats import link as links
from shutthebox.table.limits import Limit
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.table import Table
from shutthebox.table.view.shape import View
from shutthebox.text.message import t

LONGEST_IN_A_QR_CODE = 1200  # bytes. A denser code cannot be scanned from a phone's screen.

LongText = Annotated[str, Limit(0, 10**6)]


@request(writes=True, rate="tables")
def challenge(
    call: Call,
    rules: dict[str, Value],
    for_class: bool = False,
    own_dice: bool = False,
    sums: bool = False,
    group: Wanted | None = None,
) -> View:
    """Makes a challenge with new dice: one to play, or one to hand out to a class.

    The `rules` are those that differ from a challenge's usual ones.
    """
    seed = call.once("seed", new_seed)
    made = Challenge(seed, for_class=for_class, own_dice=for_class and own_dice)
    link = Link(Rules.from_dict(nonstandard(USUAL_RULES) | rules), made, sums=for_class and sums)
    table = _new_table(call, link, collects=for_class)
    return call.show(
        call.save(Groups(call).with_new(table, group) if group and for_class else table)
    )


@request(writes=True, rate="tables")
def open_link(call: Call, text: LongText) -> View:
    """Takes in the results that a link carries, and gives this device's table for its challenge.

    A class's link opens a game for a pupil to play. If it carries a pupil's result, it opens the
    table where the teacher collects results.
    """
    call.takes(0.01 + len(text) * 1e-4)
    link = call.once("link", lambda: links.loads(text))
    seed, collects = link.challenge.seed, link.challenge.for_class and bool(link.challenge.others)
    table = table_with_seed(call, seed, collects)
    own_try = collects and not table and table_with_seed(call, seed)
    if own_try and own_try.status != "over":  # A classmate's result would give the dice away.
        return call.show(own_try)
    table = table or _new_table(call, link, collects)
    return call.show(call.save(challenging.take_in(table, link, call.caller.today)))


@request(writes=True, rate="tables")
def next_pupil(call: Call, id: str) -> View:
    """Gives a class's game again, for another pupil who shares this device."""
    table = call.table(id)
    enforce(
        permissions.why_not_share(table, call.device)
        or permissions.why_not_rematch(table, call.device)
    )
    if table.collects or not (table.challenge and table.challenge.for_class):
        raise NotNow(t("A challenge has one try"))
    link = Link(table.rules, replace(table.challenge, name=""), sums=table.evening.sums)
    return call.show(call.save(_new_table(call, link)))


@request(writes=True)
def share(call: Call, id: str, name: str | None = None) -> str:
    """Gives the end of the link to a challenge, with every result that this table knows of."""
    table = call.table(id)
    enforce(permissions.why_not_share(table, call.device))
    if name and not table.collects:
        known = table.challenge and (table.challenge.name or table.challenge.for_class)
        # A backup restored since the table was made may show who this player is.
        if not known and len(table.evening.tables) == 1:
            table = as_before(call, table)
        table = call.save(challenging.sign(table, call.device, name))
    return links.dumps(challenging.link_from(table))


class QrCode(TypedDict):
    size: int  # in squares, with the margin
    path: str  # for SVG, to be stroked one square wide


@request()
def qr_code(call: Call, text: LongText) -> QrCode | None:
    """Draws some text as a QR code, unless there is too much of it."""
    from segno import make_qr

    if len(text.encode()) > LONGEST_IN_A_QR_CODE:
        return None
    call.takes(len(text) * 2e-4)
    matrix, margin = make_qr(text, error="L").matrix, 4
    runs = (
        f"M{run.start() + margin} {y + margin}.5h{len(run[0])}"
        for y, row in enumerate(matrix)
        for run in re.finditer(b"\1+", row)
    )
    return {"size": len(matrix) + 2 * margin, "path": "".join(runs)}


def table_with_seed(call: Call, seed: str, collects: bool = False) -> Table | None:
    """Finds the device's own try at a challenge or a day's game, preferring a finished try.

    For a class's challenge it finds the latest try, since pupils may share the device.
    """
    # A request that goes on to make the table also saves the profile that is read here. So if two
    # do that at once, the second conflicts, is attempted again, and finds the first one's table.
    call.profile()
    entries = call.entries(seed_tag(call.device, seed, collects))
    if not entries:
        return None
    first = min(entries, key=lambda each: (each.status != "over", each.played))
    table = call.table(first.id)
    if table.challenge and table.challenge.for_class:
        return call.table(max(entries, key=lambda each: each.played).id)
    return table


def _new_table(call: Call, link: Link, collects: bool = False) -> Table:
    call.save_profile(call.profile())  # See `table_with_seed`.
    if collects:
        return challenging.to_collect(call.device, link)
    table = challenging.to_play(call.device, link, {"date": call.caller.today})
    return table if link.challenge.for_class else as_before(call, table)


def as_before(call: Call, table: Table) -> Table:
    """Makes a table's player the person who has played most of the device's challenges and days."""
    earlier = call.entries(f"challenges {call.device}", f"days {call.device}")
    people = Counter(
        each.people[0]
        for each in sorted(earlier, key=lambda each: each.played)
        if each.id != table.id
    )
    return challenging.as_person(table, people.most_common(1)[0][0]) if people else table
