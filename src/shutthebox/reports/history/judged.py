"""What the coach adds to a finished game's entry. It is slow to work out, so it comes later."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from shutthebox.analysis.measures import in_points
from shutthebox.analysis.thumb import EXCEPTION
from shutthebox.reports.history.entry import Entry, key_of
from shutthebox.table.table import Table

if TYPE_CHECKING:
    from shutthebox.analysis.review import Mistake, Review

SLIPS_EACH = 5
WORTH_PRACTISING = 0.05  # points, of score or of percentage


class Judged(NamedTuple):
    measure: str
    costs: Sequence[Mapping[str, float]]  # each seat's, by measure; empty if it had no choice
    alone: Sequence[float] | None  # for a lone player: best moves, all moves, and a perfect turn
    slips: Sequence[tuple[int, int, str, str]]  # people's worst: action, seat, position and rule
    choices: Sequence[int]  # how many each seat had
    broken: Sequence[Mapping[str, tuple[int, float]]]  # each seat's rules: how often, at what cost


def judged_in(entry: Entry) -> Judged | None:
    """Gives an entry's figures. Any that an earlier coach left incomplete are worked out again."""
    figures = entry.judged or ()
    return Judged(*figures) if len(figures) == len(Judged._fields) else None


def judge(table: Table, review: "Review") -> Judged:
    """Boils a finished game's review down to what History and Practice need."""
    from shutthebox.analysis.odds import odds

    costs, slips, choices, broken, alone = [], [], [], [], None
    for seat, member in enumerate(table.players):
        own, mistakes = own_choices(table, review, seat)
        measures = dict.fromkeys([review.measure, *(e.measure for e in mistakes)] if own else [])
        costs.append(
            {str(m): round(sum(e.cost for e in mistakes if e.measure == m), 6) for m in measures}
        )
        choices.append(len(own))
        broken.append({} if member.bot else _broken(mistakes, review.measure))
        if member.bot:
            continue
        dear = [each for each in mistakes if in_points(each.measure, each.cost) >= WORTH_PRACTISING]
        slips += [(e.action, seat, _position(table, e), e.rule) for e in dear[:SLIPS_EACH]]
        if len(table.seats) == 1:
            perfect = round(float(odds(table.rules).expected_score), 3)
            alone = len(own) - len(mistakes), len(own), perfect
    return Judged(review.measure, costs, alone, slips, choices, broken)


def _position(table: Table, mistake: "Mistake") -> str:
    """Gives a short name that is the same whenever the same question comes up."""
    position = repr((key_of(table.rules), mistake.tiles, mistake.best.flip))
    return sha256(position.encode()).hexdigest()[:8]


def _broken(mistakes: Sequence["Mistake"], measure: str) -> dict[str, tuple[int, float]]:
    savings = defaultdict(list)
    for each in mistakes:
        if each.measure == measure and each.rule != EXCEPTION:
            savings[each.rule].append(each.reason.saving)
    return {rule: (len(each), round(sum(each), 6)) for rule, each in savings.items()}


def own_choices(table: Table, review: "Review", seat: int) -> tuple[set[int], list["Mistake"]]:
    """Gives the actions at which a seat's own player had a choice, and the mistakes among them."""
    own = {
        number for number in review.decisions[seat] if not table.seats[seat].was_lent(number - 1)
    }
    return own, [each for each in review.mistakes if each.action in own]
