"""Positions that show a rule of thumb at work, or an exception; and what the rules are worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shutthebox.analysis import thumb
from shutthebox.analysis.odds import follow
from shutthebox.analysis.policy import RankedTurn, move_of
from shutthebox.analysis.solver.chain import habit_chain
from shutthebox.analysis.solver.moves import moves_for
from shutthebox.analysis.strategies import knowing
from shutthebox.analysis.thumb import EXCEPTION, Move
from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.rules import Rules


class Drill(NamedTuple):
    """A choice in a turn that is played for a low score."""

    rule: str  # the one that settles it, or `EXCEPTION`
    tiles: Tiles
    dice: Dice  # none if the choice is of how many
    best: Move
    tempting: Move  # the best by the rules of thumb, of the other moves
    cost: float  # of the tempting move

    @property
    def shows_its_rule(self) -> bool:
        """Whether its rule is needed: not if taking the highest tile keeps 6, 7 and 8 too."""
        both = [self.best, self.tempting]
        return self.rule != "middle" or self.best not in thumb.favoured(
            ["highest"], self.tiles, both
        )


def drills(rules: Rules, most_tiles: int) -> Iterator[Drill]:
    """Gives each choice with so many tiles open, or fewer. Throws that are alike count once."""
    turn = RankedTurn(rules, "score")
    throws = {box.flips(rules, box.fresh_box(rules), dice): dice for dice in THROWS[2]}.values()
    for tiles in (each for each in turn.moves.boxes if 0 < len(each) <= most_tiles):
        for dice in ((), *throws):
            rows = turn.flips(tiles, dice) if dice else turn.counts(tiles)
            costs = {move_of(row): row["cost"] for row in rows}
            if len(costs) > 1:
                first, second, *_ = thumb.ranked(tiles, costs)
                if costs[first]:
                    yield Drill(EXCEPTION, tiles, dice, move_of(rows[0]), first, costs[first])
                else:
                    rule = thumb.deciding(tiles, first, second)
                    yield Drill(rule, tiles, dice, first, second, costs[second])


def average_with(rules: Rules, keys: Sequence[str]) -> float:
    """Gives the average score of a player who knows only these rules of thumb."""
    moves = moves_for(rules)
    fresh = [moves.count - 1]
    return float(follow(moves, habit_chain(rules, knowing(keys), fresh), fresh).expected_score)
