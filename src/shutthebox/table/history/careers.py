"""How each name has done."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from shutthebox.table.history.people import people
from shutthebox.table.history.summary import Past, title_of

TREND_POINTS = 24


@dataclass(slots=True)
class _UnderRules:
    games: int = 0
    turns: int = 0
    points: int = 0
    bests: list[int] = field(default_factory=list)
    costs: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by measure


@dataclass(slots=True)
class _Career:
    games: int = 0
    alone: int = 0  # of those games
    wins: int = 0
    shuts: int = 0
    chips: int = 0
    streak: int = 0
    longest: int = 0
    rules: dict[str, _UnderRules] = field(default_factory=lambda: defaultdict(_UnderRules))


def careers(games: Sequence[Past], person: Mapping[str, str]) -> list[dict[str, Any]]:
    """Each name's statistics, the busiest first. Scores are per turn, and kept apart by rules."""
    found: dict[str, _Career] = defaultdict(_Career)
    for _, _, summary in games:
        rules = summary.scoring_rules
        for name, won, _, _, chips, own, shuts, turns, points, best, costs in summary.seats:
            career = found[person[name]]
            played, wins = summary.counts(own, won, turns)
            career.shuts += shuts
            career.chips += chips
            career.games += played
            career.alone += played and bool(summary.alone)
            career.wins = max(0, career.wins + wins)
            if own and summary.reason:  # A game that was ended early is neither won nor lost.
                career.streak = career.streak + wins if won else 0
                career.longest = max(career.longest, career.streak)
            elif not (own or turns or costs):
                continue
            under = career.rules[rules]
            under.games += 1
            under.turns += turns
            under.points += points
            if best is not None:
                under.bests.append(best)
            for measure, cost in costs.items():
                under.costs[measure].append(cost)
    return [
        {
            "name": name,
            **{key: getattr(career, key) for key in _Career.__slots__ if key != "rules"},
            "rules": [_under_rules(rules, under) for rules, under in career.rules.items()],
        }
        for name, career in sorted(found.items(), key=lambda pair: -pair[1].games)
    ]


def rivals(games: Sequence[Past], name: str) -> list[dict[str, Any]]:
    """One name's head to head. A game is won against each rival whom you finish ahead of.

    It is no part of `careers`, which would then grow with every pair of names.
    """
    person = people(games)
    name = person.get(name, name)
    found: dict[str, dict[str, int]] = defaultdict(lambda: {"won": 0, "lost": 0, "level": 0})
    for game in (each for each in games if each.summary.reason):
        places = {person[each.name]: each.place for each in game.summary.results() if each.own}
        if mine := places.pop(name, None):
            for rival, theirs in places.items():
                found[rival]["level" if mine == theirs else "won" if mine < theirs else "lost"] += 1
    return [{"name": rival, **tally} for rival, tally in found.items()]


def _under_rules(rules: str, under: _UnderRules) -> dict[str, Any]:
    trends = []
    for measure, costs in under.costs.items():
        size = -(-len(costs) // TREND_POINTS)
        points = [fmean(costs[low : low + size]) for low in range(0, len(costs), size)]
        trends.append({"measure": measure, "average": fmean(costs), "size": size, "points": points})
    return {
        "title": title_of(rules),
        "games": under.games,
        "best": min(under.bests, default=None),
        "average": under.points / under.turns if under.turns else None,
        "trends": trends,
    }
