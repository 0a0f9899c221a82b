"""The strategies that have names, and how those that need no solver choose."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shutthebox.analysis import thumb
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice, usual_count
from shutthebox.engine.errors import InvalidRules
from shutthebox.text.message import t
from shutthebox.text.names import BOTS
from shutthebox.text.safe import quoted
from shutthebox.text.values import either

STRATEGIES = tuple(BOTS)
# Players are offered only these, the easiest first.
OFFERED = {name: BOTS[name] for name in ("random", "thumb", "optimal")}


class Habit(NamedTuple):
    """A strategy that sees only its box. It picks evenly among the options that it gives."""

    flips: Callable[[Tiles, Dice, tuple[Tiles, ...]], Sequence[Tiles]]
    counts: Callable[[tuple[int, ...], Tiles], Sequence[int]]


def knowing(keys: Sequence[str]) -> Habit:
    """Gives the habit of a player who knows only these rules of thumb.

    Such a player picks at random among the flips that are left, and otherwise rolls two dice.
    """
    for_tiles = [key for key in keys if key in thumb.FOR_TILES]
    return Habit(
        lambda to_flip, dice, flips: thumb.favoured(for_tiles, to_flip, flips),
        lambda allowed, to_flip: (
            thumb.favoured(["dice"], to_flip, allowed) if "dice" in keys else [max(allowed)]
        ),
    )


HABITS = {
    "thumb": knowing(list(thumb.RULES)),
    "highest": Habit(
        lambda to_flip, dice, flips: [max(flips, key=lambda tiles: tiles[::-1])],
        lambda allowed, to_flip: [usual_count(allowed, to_flip)],
    ),
    "random": Habit(lambda to_flip, dice, flips: flips, lambda allowed, to_flip: allowed),
}


def check_strategy(name: object) -> str:
    if not isinstance(name, str) or name not in STRATEGIES:
        unknown = t("A strategy must be {allowed}, not {value}", allowed=either(STRATEGIES))
        raise InvalidRules(unknown.given(value=quoted(name)))
    return name
