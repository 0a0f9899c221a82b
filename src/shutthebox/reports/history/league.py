"""One ranked table of the people who play together."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import rules_of
from shutthebox.table.group import League, LeagueLine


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
        """Gives the key to sort by: most wins, then fewest games for them, then most chips."""
        return -self.won, self.played if self.won else 0, -self.chips

    def average(self, rules: str) -> float | None:
        return self.points[rules] / self.turns[rules] if self.turns[rules] else None


def league(games: Sequence[Game], with_bots: bool = False) -> League:
    """Ranks the people in these games. A game in which nobody had a person to beat is left out."""
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    counts: Counter[str] = Counter()  # games, by rules
    for game in reversed(games):
        lines = [each for each in game.lines if with_bots or not each.bot]
        if len(lines) < (1 if game.entry.led else 2):
            continue
        counts[game.rules] += 1
        for line in lines:
            tally = tallies[line.name]
            tally.played += line.played
            tally.won += line.won
            tally.shuts += line.shuts
            tally.chips += line.chips
            tally.turns[game.rules] += line.turns
            tally.points[game.rules] += line.points
    scored = {rules for each in tallies.values() for rules, turns in each.turns.items() if turns}
    every = [rules for rules, _ in counts.most_common() if rules in scored]
    ranked = sorted(tallies.items(), key=lambda pair: (pair[1].rank, pair[0]))
    places: dict[tuple[int, ...], int] = {}
    standings = (
        LeagueLine(
            places.setdefault(each.rank, place),
            name,
            *(each.played, each.won, each.shuts, each.chips),
            tuple(map(each.average, every)),
        )
        for place, (name, each) in enumerate(ranked, 1)
    )
    return League(counts.total(), tuple(map(rules_of, every)), tuple(standings))
