"""The days' games that a device has played, for a calendar."""

from collections.abc import Sequence
from typing import TypedDict

from shutthebox.reports.history.entry import Entry, Result
from shutthebox.table import daily


class Day(TypedDict):
    id: str
    total: int | None  # None while the game is unfinished
    on_its_day: bool


class Calendar(TypedDict):
    days: dict[str, Day]
    streak: int
    longest: int


def calendar(entries: Sequence[Entry], today: str) -> Calendar:
    """Gives each day's game, and the streaks.

    Where a restore has left two games for one day, the first to be finished is shown.
    """
    days: dict[str, Day] = {}
    for each in sorted(entries, key=lambda entry: (entry.status != "over", entry.played)):
        total = Result(*each.results[0]).total if each.results else None
        days.setdefault(str(each.day), Day(id=each.id, total=total, on_its_day=each.on_its_day))
    tries = [each.as_try for each in entries]
    streak = daily.progress(tries, today)["streak"]
    return {"days": days, "streak": streak, "longest": max(streak, daily.longest_streak(tries))}
