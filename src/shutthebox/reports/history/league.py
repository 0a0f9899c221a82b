"""One ranked table of the people who play together."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import title_of
from shutthebox.text.message import Text


class LeagueLine(TypedDict):
    place: int
    name: str
    played: int
    won: int
    shuts: int
    chips: int
    averages: list[float | None]  # of a turn, under each of the league's rules


class League(TypedDict):
    games: int
    rules: list[Text]  # the most played first
    lines: list[LeagueLine]


@dataclass(slots=True)
class _Tally:
    played: int = 0
    won: int = 0
    shuts: int = 0
    chips: int = 0
    turns: dict[str, int] = field(default_factory=lambda: defaultdict(int))  # by rules
    points: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    @property
    def rank(self) -> tuple[int, ...]:
        """Most wins is first, then fewest games for them, then most chips."""
        return -self.won, self.played if self.won else 0, -self.chips


def leagues(games: Sequence[Game], starts: Sequence[float]) -> list[League]:
    """Gives a league for the games since each of these times. Only those between people count."""
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    counts: Counter[str] = Counter()  # games, by rules
    uncounted, found = list(games), {}
    for start in sorted(starts, reverse=True):
        while uncounted and uncounted[-1].entry.played >= start:
            game = uncounted.pop()
            if len(people := [each for each in game.lines if not each.bot]) < 2:
                continue
            counts[game.rules] += 1
            for line in people:
                tally = tallies[line.name]
                tally.played += line.played
                tally.won += line.won
                tally.shuts += line.shuts
                tally.chips += line.chips
                tally.turns[game.rules] += line.turns
                tally.points[game.rules] += line.points
        found[start] = _league(tallies, counts)
    return [found[start] for start in starts]


def _league(tallies: Mapping[str, _Tally], counts: Counter[str]) -> League:
    scored = {rules for each in tallies.values() for rules, turns in each.turns.items() if turns}
    every = [rules for rules, _ in counts.most_common() if rules in scored]
    ranked = sorted(tallies.items(), key=lambda pair: (pair[1].rank, pair[0]))
    places: dict[tuple[int, ...], int] = {}
    return {
        "games": counts.total(),
        "rules": list(map(title_of, every)),
        "lines": [
            {
                "place": places.setdefault(tally.rank, place),
                "name": name,
                "played": tally.played,
                "won": tally.won,
                "shuts": tally.shuts,
                "chips": tally.chips,
                "averages": [
                    tally.points[rules] / tally.turns[rules] if tally.turns[rules] else None
                    for rules in every
                ],
            }
            for place, (name, tally) in enumerate(ranked, 1)
        ],
    }
