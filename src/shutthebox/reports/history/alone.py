"""How the games played alone have gone. Winning is rare there, so this is about playing well."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from shutthebox.reports.history.careers import in_groups
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import title_of
from shutthebox.text.message import Text


class Alone(TypedDict):
    """The games under one set of rules. From `perfect` on, it waits for the coach."""

    title: Text
    games: int
    turns: int
    best: int
    average: float
    shuts: int
    perfect: float | None  # what a turn of perfect play averages
    accuracy: float | None  # the share of choices that were the best
    size: int  # games to each point of the trend
    trend: list[float]


def alone(games: Sequence[Game]) -> list[Alone]:
    """Gives the figures for each set of rules, the most played first."""
    by_rules: dict[str, list[Game]] = defaultdict(list)
    for game in games:
        if game.alone and game.lines[0].turns:
            by_rules[game.rules].append(game)
    return [_under(*pair) for pair in sorted(by_rules.items(), key=lambda pair: -len(pair[1]))]


def _under(rules: str, games: list[Game]) -> Alone:
    lines = [game.lines[0] for game in games]
    figures = [game.judged.alone for game in games if game.judged and game.judged.alone]
    moves = [(best, made) for best, made, _ in figures if made]
    turns, groups = sum(each.turns for each in lines), in_groups(moves)
    return {
        "title": title_of(rules),
        "games": len(lines),
        "turns": turns,
        "best": min(each.best or 0 for each in lines),
        "average": sum(each.points for each in lines) / turns,
        "shuts": sum(each.shuts for each in lines),
        "perfect": figures[0][2] if figures else None,
        "accuracy": _accuracy(moves) if moves else None,
        "size": len(groups[0]) if groups else 1,
        "trend": list(map(_accuracy, groups)),
    }


def _accuracy(moves: Sequence[tuple[float, float]]) -> float:
    return sum(best for best, _ in moves) / sum(made for _, made in moves)
