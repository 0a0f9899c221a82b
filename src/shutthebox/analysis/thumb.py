"""The four rules of thumb: what a player is taught, and how the `thumb` strategy chooses.

Each rule about tiles settles only what the rules before it have left tied.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from shutthebox.engine.box import Tiles, without
from shutthebox.engine.dice import usual_count
from shutthebox.engine.rules import Rules
from shutthebox.text.message import Text, t

Move = Tiles | int  # a flip, or a number of dice
M = TypeVar("M", bound=Move)

MIDDLE = {6, 7, 8}  # the commonest rolls
EXCEPTION = "exception"  # It stands in a rule's place, where none of them finds the best move.


class Rule(NamedTuple):
    name: Text
    detail: Text
    merit: Callable[[Tiles, Any], Any]  # of a move, with these tiles to flip. More is better.


@cache
def middle_rolls(tiles: Tiles) -> frozenset[int]:
    """Gives those of 6, 7 and 8 that some of these tiles add up to."""
    totals = {0}
    for tile in tiles:
        totals |= {total + tile for total in totals}
    return frozenset(totals & MIDDLE)


def _average_tile(tiles: Tiles, flip: Tiles) -> float:
    """Gives a flip's average. Of flips with the same total, the one with fewest tiles has most."""
    return sum(flip) / len(flip)


RULES = {
    "fewest": Rule(
        t("Use the fewest tiles"),
        t("One tile is better than two, and two are better than three."),
        _average_tile,
    ),
    "middle": Rule(
        t("Keep a way to make 6, 7 and 8"),
        t("If you still have a choice, keep as many of these as you can. They come up most."),
        lambda tiles, flip: len(middle_rolls(without(tiles, flip))),
    ),
    "highest": Rule(
        t("Take the highest tile"),
        t("If you still have a choice, take the highest tile, and then the next highest."),
        lambda tiles, flip: flip[::-1],
    ),
    "dice": Rule(
        t("Roll one die once your tiles add up to 6 or less"),
        t("Until then, roll two dice."),
        lambda tiles, count: count == usual_count((1, 2), tiles),
    ),
}
FOR_TILES = ("fewest", "middle", "highest")

# Where a roll can count as several numbers, the fewest tiles could be one small one.
_BIGGEST = RULES["fewest"]._replace(
    name=t("Use the biggest tiles"),
    detail=t("Go by their average: a 6 is better than 3 and 7, which are better than a 4."),
)


def rule(key: str, rules: Rules) -> Rule:
    """Gives a rule in the words that suit these house rules. It chooses the same under all."""
    several_numbers = rules.operations != "add" or rules.moves == "single"
    return _BIGGEST if key == "fewest" and several_numbers else RULES[key]


def _about(move: Move) -> Sequence[str]:
    return ["dice"] if isinstance(move, int) else FOR_TILES


def ranked(tiles: Tiles, moves: Iterable[M]) -> list[M]:
    """Puts some flips, or some numbers of dice, in the order that the rules prefer them."""

    def merits(move: M) -> list[Any]:
        return [RULES[key].merit(tiles, move) for key in _about(move)]

    return sorted(moves, key=merits, reverse=True)


def deciding(tiles: Tiles, one: Move, other: Move) -> str:
    """Gives the first rule that tells two different moves apart."""
    merits = {key: RULES[key].merit for key in _about(one)}
    return next(key for key, merit in merits.items() if merit(tiles, one) != merit(tiles, other))


def favoured(keys: Iterable[str], tiles: Tiles, moves: Sequence[M]) -> Sequence[M]:
    """Gives the moves that are left once some of the rules have been applied, in order."""
    for key in keys:
        if len(moves) > 1:
            merits = [RULES[key].merit(tiles, move) for move in moves]
            most = max(merits)
            moves = [move for move, merit in zip(moves, merits, strict=True) if merit == most]
    return moves
