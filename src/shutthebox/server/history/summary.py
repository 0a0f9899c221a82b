"""One finished game, boiled down so that ten thousand can be read at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from shutthebox.analysis.review import review
from shutthebox.engine import story
from shutthebox.engine.actions import Roll
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record

TOTALS = range(2, 13)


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
