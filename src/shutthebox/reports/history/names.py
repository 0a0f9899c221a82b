"""Who is who from one evening to the next, and what each of them is called now."""

import unicodedata
from collections.abc import Mapping, Sequence

from shutthebox.engine.players import DEFAULT_NAME, loosely, unused_name
from shutthebox.reports.history.entry import Entry
from shutthebox.table.challenge import mark_of


def present_names(entries: Sequence[Entry], same_as: Mapping[str, str]) -> dict[str, list[str]]:
    """Gives the present names of each entry's players, by its id. The entries are oldest first.

    Two players are one person if they have the same id, as in evenings begun from their group; or
    else the same name, in any spelling; or names that have been joined.
    """
    latest: dict[str, str] = {}  # the present name of each id
    by_spelling: dict[str, str] = {}  # the present name for each loose spelling
    found: dict[str, list[str]] = {}
    for entry in reversed(entries):
        names = found[entry.id] = []
        for person, name in zip(entry.people, entry.names, strict=True):
            # A player by a link has one id, whether or not they have given their name.
            known = None if entry.by_link else latest.get(person)
            now = known or by_spelling.get(loosely(name), name)
            latest[person] = by_spelling[loosely(name)] = now
            names.append(now)
    joins = {loosely(old): by_spelling.get(loosely(new), new) for old, new in same_as.items()}
    for entry in entries:
        names = [joined(each, joins) for each in found[entry.id]] if joins else found[entry.id]
        found[entry.id] = names if len(set(names)) == len(names) else _kept_apart(entry, names)
    return found


def joined(name: str, joins: Mapping[str, str]) -> str:
    """Gives the name that a name has been joined to. The keys of `joins` are loose spellings."""
    chain = [name]
    while (joined_to := joins.get(loosely(chain[-1]))) is not None:
        if joined_to in chain:  # Two devices joined them in opposite ways.
            return min(chain[chain.index(joined_to) :])
        chain.append(joined_to)
    return chain[-1]


def _kept_apart(entry: Entry, wanted: Sequence[str]) -> list[str]:
    """Gives distinct names to the players of one game, where `wanted` has a name twice.

    Two who played each other are two people. Whoever played under the shared name keeps it.
    """

    def had_it(seat: int) -> bool:
        return len({unicodedata.normalize("NFC", e[seat]) for e in (wanted, entry.names)}) == 1

    names: dict[int, str] = {}
    for seat in sorted(range(len(wanted)), key=had_it, reverse=True):
        own, taken = entry.names[seat], names.values()
        choices = wanted[seat], own, unused_name(own, taken)
        names[seat] = next(each for each in choices if each not in taken)
    return [names[seat] for seat in range(len(wanted))]


def between_friends(entries: list[Entry]) -> list[Entry]:
    """Names the people who have met by a link, and drops the repeats of their challenges.

    Each person gets their latest name, changed if a rival's would clash with another's. A repeat
    arises when a restored backup brings another player's table for a challenge that is here
    already.
    """
    marks = {e.id: _marks(e) for e in entries if e.by_link and len(e.people) > 1}
    if not marks:
        return entries
    latest = {each[0]: "" for each in marks.values()}  # The device's own player is named first.
    counted, repeats = set[tuple[str, str]](), set()
    met = [each for each in entries if each.id in marks]
    for entry in sorted(met, key=lambda each: -len(each.people)):
        if (entry.origin, marks[entry.id][0]) in counted:
            repeats.add(entry.id)
        counted |= {(entry.origin, mark) for mark in marks[entry.id]}
    for entry in met:
        for mark, name in zip(marks[entry.id], entry.names, strict=True):
            if name != DEFAULT_NAME or not latest.get(mark):
                latest[mark] = name
    own, names, taken = {each[0] for each in marks.values()}, dict[str, str](), set[str]()
    for mark, name in latest.items():
        is_namesake = loosely(name) in taken and mark not in own
        names[mark] = unused_name(name, names.values()) if is_namesake else name
        taken.add(loosely(names[mark]))
    return [
        each._replace(names=[names[mark] for mark in marks[each.id]]) if each.id in marks else each
        for each in entries
        if each.id not in repeats
    ]


def _marks(entry: Entry) -> list[str]:
    """Gives each player's mark. An entry holds its own player's full id, and the others' marks."""
    return [mark_of(entry.people[0]), *entry.people[1:]]
