"""Which group an evening belongs in, going by who was there."""

from collections import defaultdict, deque
from collections.abc import Iterable

from shutthebox.engine.players import loosely
from shutthebox.reports.history.entry import Entry, Result

_RECALLED = 20  # evenings of each person's

Company = frozenset[str]  # the people at one evening, by the loose spelling of their names


def by_evening(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Sorts entries into their evenings, in the order in which those began."""
    evenings = defaultdict(list)
    for entry in sorted(entries, key=lambda each: each.played):
        evenings[entry.evening].append(entry)
    return evenings


def company_at(entries: Iterable[Entry]) -> Company:
    return frozenset(
        loosely(name)
        for entry in entries
        for seat, name in enumerate(entry.names)
        if not (Result(*entry.results[seat]).bot or seat in entry.removed)
    )


class Acquaintance:
    """Remembers the latest evenings that each person was at, and the group that each is in."""

    def __init__(self) -> None:
        self._evenings: dict[tuple[str, bool], deque[tuple[Company, str]]]
        self._evenings = defaultdict(lambda: deque(maxlen=_RECALLED))

    def note(self, company: Company, is_class: bool, group: str) -> None:
        for name in company:
            self._evenings[name, is_class].appendleft((company, group))

    def likeliest(self, company: Company, is_class: bool) -> str | None:
        """Gives the group with the evening that is most like this one, if that is like enough.

        It is if most of those who came to either came to both; or if three or more did, and they
        are at least half of those here. So a club can have guests, but two of its members who play
        with their Gran are another group. A class is never taken for a club.
        """
        met = dict.fromkeys(e for name in sorted(company) for e in self._evenings[name, is_class])
        best, group = 0.0, None
        for other, its_group in met:
            shared = len(company & other)
            likeness = shared / len(company | other)
            if likeness > best and (likeness > 0.5 or shared >= max(3, len(company) / 2)):
                best, group = likeness, its_group
        return group
