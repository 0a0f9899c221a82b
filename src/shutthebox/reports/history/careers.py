"""How each person has done: in all, under each set of rules, and against each rival."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean
from typing import TypedDict, TypeVar

from shutthebox.reports.history.count import Game, Line
from shutthebox.reports.history.entry import title_of
from shutthebox.text.message import Text

T = TypeVar("T")

TREND_POINTS = 24


class Trend(TypedDict):
    """What a player's choices cost in a game, over time."""

    measure: str
    average: float
    size: int  # games to each point
    points: list[float]


class UnderRules(TypedDict):
    title: Text
    games: int
    best: int | None  # the best score in one turn
    average: float | None
    trends: list[Trend]


class Career(TypedDict):
    name: str
    games: int
    wins: int
    shuts: int
    chips: int
    streak: int
    longest: int
    rules: list[UnderRules]


class Rival(TypedDict):
    name: str
    won: int
    lost: int
    level: int


@dataclass(slots=True)
class _Tally:
    streak: int = 0
    longest: int = 0
    lines: list[Line] = field(default_factory=list)
    by_rules: dict[str, list[Line]] = field(default_factory=lambda: defaultdict(list))


def careers(games: Sequence[Game]) -> list[Career]:
    """Gives each person's statistics, the busiest first."""
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for game in games:
        for line in game.lines:
            tally = tallies[line.name]
            tally.lines.append(line)
            if line.own and game.decided:
                tally.streak = tally.streak + 1 if line.won else 0
                tally.longest = max(tally.longest, tally.streak)
            if line.own or line.turns or line.costs:
                tally.by_rules[game.rules].append(line)
    return sorted((_career(*each) for each in tallies.items()), key=lambda each: -each["games"])


def _career(name: str, tally: _Tally) -> Career:
    return {
        "name": name,
        "games": sum([line.played for line in tally.lines]),
        "wins": sum([line.won for line in tally.lines]),
        "shuts": sum([line.shuts for line in tally.lines]),
        "chips": sum([line.chips for line in tally.lines]),
        "streak": tally.streak,
        "longest": tally.longest,
        "rules": [_under_rules(*each) for each in tally.by_rules.items()],
    }


def _under_rules(rules: str, lines: Sequence[Line]) -> UnderRules:
    costs: dict[str, list[float]] = defaultdict(list)
    for line in lines:
        for measure, cost in line.costs.items():
            costs[measure].append(cost)
    trends: list[Trend] = []
    for measure, each in costs.items():
        groups = in_groups(each)
        trends.append(
            {
                "measure": measure,
                "average": fmean(each),
                "size": len(groups[0]),
                "points": list(map(fmean, groups)),
            }
        )
    turns = sum([line.turns for line in lines])
    return {
        "title": title_of(rules),
        "games": len(lines),
        "best": min([line.best for line in lines if line.best is not None], default=None),
        "average": sum([line.points for line in lines]) / turns if turns else None,
        "trends": trends,
    }


def in_groups(items: Sequence[T]) -> list[Sequence[T]]:
    """Cuts a series into at most `TREND_POINTS` runs of equal length. The last may be shorter."""
    size = ceil(len(items) / TREND_POINTS) or 1
    return [items[low : low + size] for low in range(0, len(items), size)]


def rivals(games: Sequence[Game], name: str) -> list[Rival]:
    """Gives one person's head to head. A game is won against each rival whom you finish ahead of.

    This is kept out of `careers`, whose reply would otherwise grow with every pair of people.
    """
    found: dict[str, Rival] = {}
    for game in games:
        places = {each.name: each.place for each in game.lines if each.own}
        if game.decided and (mine := places.pop(name, None)):
            for rival, theirs in places.items():
                tally = found.setdefault(rival, {"name": rival, "won": 0, "lost": 0, "level": 0})
                tally["level" if mine == theirs else "won" if mine < theirs else "lost"] += 1
    return list(found.values())
