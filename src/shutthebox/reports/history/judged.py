"""What the coach adds to a finished game's entry. It is slow to work out, so it comes later."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from shutthebox.reports.history.entry import key_of
from shutthebox.table.table import Table

if TYPE_CHECKING:
    from shutthebox.analysis.review import Mistake, Review

SLIPS_EACH = 5
WORTH_PRACTISING = 0.05  # points, of score or of percentage


class Judged(NamedTuple):
    measure: str
    costs: Sequence[Mapping[str, float]]  # each seat's, by measure; empty if it had no choice
    alone: Sequence[float] | None  # for a lone player: best moves, all moves, and a perfect turn
    slips: Sequence[tuple[int, int, str]]  # people's worst flips: the action, seat and position


def judge(table: Table, review: "Review") -> Judged:
    from shutthebox.analysis.odds import odds
    from shutthebox.analysis.review import in_points

    costs, slips, alone = [], [], None
    for seat, member in enumerate(table.players):
        own, mistakes = own_choices(table, review, seat)
        measures = dict.fromkeys([review.measure, *(e.measure for e in mistakes)] if own else [])
        costs.append(
            {str(m): round(sum(e.cost for e in mistakes if e.measure == m), 6) for m in measures}
        )
        flips = [e for e in mistakes if e.dice and in_points(e.measure, e.cost) >= WORTH_PRACTISING]
        for each in flips[: 0 if member.bot else SLIPS_EACH]:
            position = repr((key_of(table.rules), each.tiles, each.best.flip))
            slips.append((each.action, seat, sha256(position.encode()).hexdigest()[:8]))
        if len(table.seats) == 1 and not member.bot:
            perfect = round(float(odds(table.rules).expected_score), 3)
            alone = len(own) - len(mistakes), len(own), perfect
    return Judged(review.measure, costs, alone, slips)


def own_choices(table: Table, review: "Review", seat: int) -> tuple[set[int], list["Mistake"]]:
    """Gives the actions at which a seat's own player had a choice, and the mistakes among them."""
    own = {
        number for number in review.decisions[seat] if not table.seats[seat].was_lent(number - 1)
    }
    return own, [each for each in review.mistakes if each.action in own]
