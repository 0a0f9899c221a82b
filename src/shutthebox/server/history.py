"""A device's past games, and the statistics of the names that played in them."""

import csv
import io
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import permutations
from math import exp, factorial
from statistics import fmean
from typing import Any, NamedTuple

from shutthebox.analysis.review import review
from shutthebox.engine import story
from shutthebox.engine.actions import Roll
from shutthebox.engine.dice import THROWS
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.words import printable

TOTALS = range(2, 13)
TREND_POINTS = 24


class Line(NamedTuple):
    """How one seat did in one game."""

    name: str
    won: bool
    place: int  # 1 for the winners. The rest are ranked only where the lowest total won.
    total: int
    chips: int
    shuts: int
    turns: int  # those that were scored
    best: int | None
    cost: float | None  # of all its mistakes, if it had any choice to make


class Summary(NamedTuple):
    """Stored as a JSON list. To change its shape, add a migration that empties `summaries`."""

    title: str
    rules: str  # the title, without what changes no score
    measure: str
    ending: str
    lines: Sequence[Sequence[Any]]  # each a `Line`
    throws: dict[str, list[int]]  # for the app's dice and for real ones, by the total of two


class Past(NamedTuple):
    id: str
    played: float
    summary: Summary


def summarise(record: Record, lent: Collection[int]) -> Summary:
    """The choices and throws of seats that were `lent` to a bot are not all a person's own."""
    game, judged = record.game, review(record)
    scores: list[list[int]] = [[] for _ in game.seats]
    throws: dict[str, list[int]] = defaultdict(lambda: [0] * len(TOTALS))
    for _, action, after in record.steps():
        scores[action.seat] += [event.number for event in after.events if event.kind == "score"]
        if isinstance(action, Roll) and len(action.dice) == 2 and action.seat not in lent:
            real = record.notes["dice"] == "real" and action.seat not in record.player_notes
            throws["real" if real else "app"][TOTALS.index(sum(action.dice))] += 1
    lines = [
        Line(
            name,
            seat in game.winners,
            _place(game, seat),
            state.total,
            state.chips,
            state.shuts,
            len(scores[seat]),
            min(scores[seat], default=None),
            round(sum(each.cost for each in judged.mistakes if each.seat == seat), 6)
            if judged.decisions[seat] and seat not in lent
            else None,
        )
        for seat, (name, state) in enumerate(zip(game.players, game.seats, strict=True))
    ]
    rules = story.summary(replace(game.rules, stake=0))
    return Summary(
        story.summary(game.rules), rules, judged.measure, story.ending(game), lines, dict(throws)
    )


def _place(game: Game, seat: int) -> int:
    if game.outcome and game.outcome.reason == "lowest":
        return 1 + sum(total < game.totals[seat] for total in game.totals)
    return 1 if seat in game.winners else 1 + len(game.winners)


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
    wins: int = 0
    shuts: int = 0
    chips: int = 0
    streak: int = 0
    longest: int = 0
    rules: dict[str, _UnderRules] = field(default_factory=lambda: defaultdict(_UnderRules))


def players(games: Sequence[Past]) -> list[dict[str, Any]]:
    """Each name's statistics, the busiest first. Scores are per turn, and kept apart by rules."""
    careers: dict[str, _Career] = defaultdict(_Career)
    results: Counter[tuple[tuple[str, int], ...]] = Counter()
    for _, _, (_, rules, measure, _, lines, _) in games:
        results[tuple([(line[0], line[2]) for line in lines])] += 1
        for name, won, _, total, chips, shuts, turns, best, cost in lines:
            career = careers[name]
            career.games += 1
            career.wins += won
            career.shuts += shuts
            career.chips += chips
            career.streak = career.streak + 1 if won else 0
            career.longest = max(career.longest, career.streak)
            under = career.rules[rules]
            under.games += 1
            under.turns += turns
            under.points += total
            if best is not None:
                under.bests.append(best)
            if cost is not None:
                under.costs[measure].append(cost)
    rivals = _head_to_head(results)
    return [
        {
            "name": name,
            **{key: getattr(career, key) for key in _Career.__slots__ if key != "rules"},
            "rules": [_under_rules(rules, under) for rules, under in career.rules.items()],
            "rivals": [{"name": rival, **tally} for rival, tally in rivals[name].items()],
        }
        for name, career in sorted(careers.items(), key=lambda pair: -pair[1].games)
    ]


def _head_to_head(
    results: Counter[tuple[tuple[str, int], ...]],
) -> dict[str, dict[str, dict[str, int]]]:
    """A game is won against each rival whom you finish ahead of."""
    found: dict[str, dict[str, dict[str, int]]] = defaultdict(
        lambda: defaultdict(lambda: {"won": 0, "lost": 0, "level": 0})
    )
    for result, times in results.items():
        for (name, mine), (rival, theirs) in permutations(result, 2):
            outcome = "level" if mine == theirs else "won" if mine < theirs else "lost"
            found[name][rival][outcome] += times
    return found


def _under_rules(rules: str, under: _UnderRules) -> dict[str, Any]:
    trends = []
    for measure, costs in under.costs.items():
        size = -(-len(costs) // TREND_POINTS)
        points = [fmean(costs[low : low + size]) for low in range(0, len(costs), size)]
        trends.append({"measure": measure, "average": fmean(costs), "size": size, "points": points})
    return {
        "rules": rules,
        "games": under.games,
        "best": min(under.bests, default=None),
        "average": under.points / under.turns if under.turns else None,
        "trends": trends,
    }


def fairness(games: Sequence[Past]) -> list[dict[str, Any]]:
    """The throws of two dice beside what fair dice would give, for each kind of dice."""
    ways = [sum(n for dice, n in THROWS[2].items() if sum(dice) == total) for total in TOTALS]
    found = []
    for kind in ("app", "real"):
        counts = (game.summary.throws[kind] for game in games if kind in game.summary.throws)
        if seen := [sum(column) for column in zip(*counts, strict=True)]:
            expected = [sum(seen) * each / 36 for each in ways]
            rows = list(zip(TOTALS, seen, expected, strict=True))
            found.append({"dice": kind, "rows": rows, "words": _judge(seen, expected)})
    return found


def _judge(seen: list[int], expected: list[float]) -> str:
    """Pearson's chi-squared test. With ten degrees of freedom, its tail is a short series."""
    if min(expected) < 5:
        return f"Too few throws to tell: {sum(seen)} so far, and it takes 180."
    half = sum((s - e) ** 2 / e for s, e in zip(seen, expected, strict=True)) / 2
    tail = exp(-half) * sum(half**k / factorial(k) for k in range(5))
    if tail < 0.01:
        return f"Odd. Over {sum(seen):,} throws, fair dice stray this far less than 1% of the time."
    how_often = f"{tail:.0%} of the time"
    return f"They look fair. Over {sum(seen):,} throws, fair dice stray this far {how_often}."


def spreadsheet(games: Iterable[Past]) -> bytes:
    """A row for each seat of each game. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["game", "finished", "rules", "measure", *Line._fields])
    for number, (_, played, summary) in enumerate(games, 1):
        when = f"{datetime.fromtimestamp(played):%Y-%m-%d %H:%M}"
        for name, won, *figures in summary.lines:
            # A spreadsheet would run these as formulas. The apostrophe keeps them text.
            safe = f"'{name}" if unicodedata.normalize("NFKC", name)[0] in "=+-@" else name
            writer.writerow(
                [number, when, summary.title, summary.measure, printable(safe), int(won), *figures]
            )
    return text.getvalue().encode("utf-8-sig")
