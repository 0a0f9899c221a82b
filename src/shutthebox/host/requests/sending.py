"""Requests that pass one evening to another member of its group, and take one in."""

from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated, TypedDict

from shutthebox.engine.players import loosely
from shutthebox.host import rows
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.groups import Groups, Wanted
from shutthebox.host.reading import REPLAY
from shutthebox.host.requests.backups import in_group, own_evenings, take_in, whole_evenings
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import played_at
from shutthebox.reports.history.group import regulars
from shutthebox.reports.history.names import joined
from shutthebox.table.evening import Evening
from shutthebox.table.formats import sent_evening
from shutthebox.table.formats.backup import OWNER
from shutthebox.table.formats.sent_evening import SentEvening
from shutthebox.table.group import Group
from shutthebox.table.limits import Limit
from shutthebox.table.refusals import NotNow
from shutthebox.text.message import Text, t, tn
from shutthebox.text.names import called
from shutthebox.text.values import joined as sentences

LinkText = Annotated[str, Limit(0, 2 * sent_evening.LONGEST)]


class ToSend(TypedDict):
    link: str
    file: str


@request()
def send_evening(call: Call, group: str, evening: str) -> ToSend:
    """Gives one of a group's evenings, and nothing else that is on this device."""
    entries = call.entries(rows.group_tag(call.device, group))
    if not (wholes := whole_evenings(call, [each for each in entries if each.evening == evening])):
        raise NotNow(t("That evening is in none of this device's groups"))
    own = Groups(call).one(group)
    whole = replace(wholes[0], evening=_with_joined_names(wholes[0].evening, own))
    sent = sent_evening.of(whole, own, call.device)
    return {"link": sent_evening.as_link(sent), "file": sent_evening.as_file(sent)}


def _with_joined_names(evening: Evening, group: Group) -> Evening:
    joins = {loosely(old): new for old, new in group.same_as.items()}
    for member in evening.members:
        if not (member.bot or evening.called(name := joined(member.name, joins))):
            evening = evening.with_member(member.id, name=name)
    return evening


class Unsure(TypedDict):
    name: str
    likeliest: str | None  # the absent member whom it most resembles


class Match(TypedDict):
    played: float
    games: int
    new_games: int
    names: list[str]
    is_class: bool
    group: str | None  # the id of the group that it would go in, or null for a new group
    group_name: str  # the sender's name for the group
    unsure: list[Unsure]  # the evening's names that the group does not know
    absent: list[str]  # the group's people whom the evening does not name, and so may be `unsure`


@request(writes=True)
def match_evening(call: Call, text: LinkText, group: str | None = None) -> Match:
    """Says which group a sent evening would go in, and which of its names to ask about.

    `group` is the player's own choice of group, or an empty string for a new one.
    """
    sent, groups = _read(call, text), Groups(call).sort_evenings()
    groups.load_games()
    games = {id: groups.games(each) for id, each in groups.by_id.items()}
    tables = [each for each in sent.whole.tables if each.id not in sent.whole.removed]
    origins = {each.origin for each in tables if not each.play_off}
    copies = {g.entry.origin: id for id in games for g in games[id] if g.entry.origin in origins}
    if copies or group is None:
        group = next(iter(copies.values()), None) or _likeliest(sent, groups)
    found = groups.by_id.get(group or "")
    unknown, absent = _strangers(sent, found, games[found.id]) if found else ([], [])
    return {
        "played": played_at(sent.whole.tables[0], sent.whole.evening),
        "games": len(origins),
        "new_games": len(origins - copies.keys()),
        "names": _names(sent),
        "is_class": sent.whole.evening.led,
        "group": found.id if found else None,
        "group_name": sent.group_name,
        "unsure": [{"name": e, "likeliest": _most_like(e, absent)} for e in unknown if absent],
        "absent": absent,
    }


class Taken(TypedDict):
    group: str
    words: Text
    season: int | None  # if a new game falls in a closed season, that season's number from 1


@request(writes=True, rate="restores")
def take_evening(call: Call, text: LinkText, to: Wanted, same_as: dict[str, str]) -> Taken:
    """Adds a sent evening to a group. `same_as` says who any of its unknown names are."""
    sent, ours, groups = _read(call, text), own_evenings(call), Groups(call)
    origins = {each.origin for each in sent.whole.tables}
    copies = (e.evening for e in ours if any(table.origin in origins for table in e.tables))
    held_in = next((each.groups.get(call.device) for each in copies), None)
    group = groups.by_id.get(held_in or "") or groups.find_or_make(to, sent.whole.evening.led)
    unknown, absent = _strangers(sent, group, groups.games(group))
    joins = {old: new for old, new in same_as.items() if old in unknown and new in absent}
    if twice := next((each for each in absent if [*joins.values()].count(each) > 1), None):
        raise NotNow(t("Only one of them can be {name}", name=called(twice)))
    if joins:
        group = groups.edit(group, same_as={**group.same_as, **joins})
    if sent.group_name and not (group.name or groups.called(sent.group_name)):
        group = groups.named(group, sent.group_name)
    played = played_at(sent.whole.tables[0], sent.whole.evening)
    groups.save(replace(group, met=max(group.met, played)))
    merge, back = take_in(call, ours, [in_group(sent.whole, group.id)], {})
    had = {table.origin for each in ours for table in each.tables} | {*sent.whole.removed}
    new = [each for each in sent.whole.tables if not {each.origin, each.id} & had]
    added = sum(not each.play_off for each in new) + back
    changed = merge.counts["added"] - len(merge.removed) + back - added
    times = [played_at(each, sent.whole.evening) for each in new]
    closed = (n for n, e in enumerate(group.seasons, 1) if any(time < e.until for time in times))
    season = next(closed, None)
    updated = tn("{count} game was brought up to date.", "{count} games were brought up to date.")
    said = [
        (tn("{count} game was added.", "{count} games were added.", count=added), added),
        (updated.given(count=changed), changed > 0),
        (t("Its season is closed: reopen that to count it."), season),
        (t("It was here already."), not added and changed <= 0),
    ]
    words = sentences([each for each, wanted in said if wanted])
    return {"group": group.id, "words": words, "season": season}


def _read(call: Call, text: str) -> SentEvening:
    call.takes(0.01 + 2 * REPLAY * len(text))
    return call.once("sent", lambda: sent_evening.from_link(text))


def _names(sent: SentEvening) -> list[str]:
    return [each.name for each in sent.whole.evening.members if not (each.bot or each.removed)]


def _likeliest(sent: SentEvening, groups: Groups) -> str | None:
    """Finds the group that a sent evening belongs in: by its id, its name, or else its people."""
    same = groups.by_id.get(sent.whole.evening.groups.get(OWNER, "")) or groups.called(
        sent.group_name
    )
    if same:
        return same.id
    company = frozenset(map(loosely, _names(sent)))
    return groups.acquaintance().likeliest(company, sent.whole.evening.led)


def _strangers(sent: SentEvening, group: Group, games: list[Game]) -> tuple[list[str], list[str]]:
    """Gives the evening's names that a group does not know, and its people who were not there."""
    now_called = {loosely(g.entry.names[e.seat]): e.name for g in games for e in g.lines}
    joins = {loosely(old): new for old, new in group.same_as.items()}
    here = {name: now_called.get(loosely(joined(name, joins))) for name in _names(sent)}
    unknown = [name for name in here if not here[name]]
    return unknown, [name for name in regulars(games) if name not in here.values()]


def _most_like(name: str, others: list[str]) -> str | None:
    """Finds a name that is the long or short form of this one, or that is spelt nearly alike."""
    by_spelling = {loosely(each): each for each in others}
    own = loosely(name)
    alike = [each for each in by_spelling if each.startswith(own) or own.startswith(each)]
    alike = alike or get_close_matches(own, by_spelling, n=1, cutoff=0.75)
    return by_spelling[alike[0]] if alike else None
