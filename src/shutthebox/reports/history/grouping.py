"""Which group an evening belongs in, going by who was there."""

from collections import defaultdict, deque
from collections.abc import Iterable

from shutthebox.engine.players import loosely
from shutthebox.reports.history.entry import Entry, Result

_RECALLED = 20  # how many of each person's latest evenings are remembered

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
        """Gives the group of the past evening whose people are most like these, if any is alike.

        Two evenings are alike if more than half of those who came to either came to both. They are
        also alike if three or more came to both, and those are at least half of this `company`. So
        a club can have guests, but two of its members who play with their Gran are another group. A
        class is never taken for a club.
        """
        met = dict.fromkeys(e for name in sorted(company) for e in self._evenings[name, is_class])
        best, group = 0.0, None
        for other, its_group in met:
            shared = len(company & other)
            likeness = shared / len(company | other)
            if likeness > best and (likeness > 0.5 or shared >= max(3, len(company) / 2)):
                best, group = likeness, its_group
        return group
