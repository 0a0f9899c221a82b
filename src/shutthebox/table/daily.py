"""Today's game: a challenge whose seed is the date, and the streak of days that it makes."""

from collections.abc import Sequence
from datetime import date
from itertools import count, takewhile
from typing import Literal, NamedTuple, TypedDict

from shutthebox.engine.errors import InvalidRules
from shutthebox.table.challenge import USUAL_RULES
from shutthebox.text import values
from shutthebox.text.message import Text, t
from shutthebox.text.safe import quoted

RULES = USUAL_RULES


class Try(NamedTuple):
    """A device's game for one day."""

    day: str
    over: bool
    on_its_day: bool  # its first throw was made on that day, so it can count for a streak


class Progress(TypedDict):
    status: Literal["new", "playing", "over"]
    streak: int


def is_day(text: object) -> bool:
    try:
        return isinstance(text, str) and str(date.fromisoformat(text)) == text
    except ValueError:
        return False


def check_day(day: object) -> date:
    if not is_day(day):
        raise InvalidRules(t("A day is written like 2026-12-25, not {value}", value=quoted(day)))
    return date.fromisoformat(str(day))


def in_time(day: str, today: str) -> bool:
    """Says whether a day's game that is begun `today` counts for a streak.

    Tomorrow's game counts too, since it may come from a friend in a time zone that is a day ahead.
    """
    return is_day(today) and 0 <= (check_day(day) - check_day(today)).days <= 1


def title(day: str) -> Text:
    return t("The game of {day}", day=values.day(day))


def days_in_a_row(tries: Sequence[Try], last: str) -> int:
    """Counts the streak that ends on a day."""
    return _streak(_days(tries, over=True), check_day(last).toordinal())


def progress(tries: Sequence[Try], today: str) -> Progress:
    """Says how far today's game has come, and how long the streak is.

    A streak lasts until a whole day is missed. Yesterday's game can still be finished if it was
    begun in time, so it does not break the streak, though it is not counted yet. After a flight
    west, the streak's last day may be tomorrow.
    """
    now, finished = check_day(today).toordinal(), _days(tries, over=True)
    pending = _days(tries, over=False) & {now - 1} - finished
    last = max((day for day in finished | pending if abs(day - now) <= 1), default=now)
    streak = _streak(finished | pending, last)
    streak -= sum(last - streak < day for day in pending)
    over = [each.over for each in tries if each.day == today]
    return {"status": "over" if any(over) else "playing" if over else "new", "streak": streak}


def longest_streak(tries: Sequence[Try]) -> int:
    days = _days(tries, over=True)
    return max((_streak(days, last) for last in days if last + 1 not in days), default=0)


def _days(tries: Sequence[Try], over: bool) -> set[int]:
    return {check_day(e.day).toordinal() for e in tries if e.on_its_day and e.over == over}


def _streak(days: set[int], last: int) -> int:
    return len(list(takewhile(days.__contains__, count(last, -1))))
