"""The ways in which a bot can play. NumPy is loaded only once an optimal one has to choose."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice, throw, usual_count
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import Game
from shutthebox.text.message import t
from shutthebox.text.names import BOTS
from shutthebox.text.safe import quoted
from shutthebox.text.values import either

STRATEGIES = BOTS


class Habit(NamedTuple):
    """A strategy that sees only its box. It picks evenly among the options that it gives."""

    flips: Callable[[Tiles, Dice, tuple[Tiles, ...]], Sequence[Tiles]]
    counts: Callable[[tuple[int, ...], Tiles], Sequence[int]]


HABITS = {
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


def bot_action(game: Game, seat: int, strategy: str, rng: Random, goal: str = "score") -> Action:
    """The bot chooses first. Only then, if it is a throw, are the dice thrown."""
    flips: Sequence[Tiles] = game.flips(seat)
    counts: Sequence[int] = game.throws(seat)
    if strategy == "optimal" and len(flips) + len(counts) > 1:
        from shutthebox.analysis.solver.aims import aim_in
        from shutthebox.analysis.solver.turn import Turn

        turn = Turn(aim_in(game, goal), game, seat)
        flips = [tiles for tiles, _ in turn.flips()[:1]]
        counts = [count for count, _ in turn.dice()[:1]]
    elif len(flips) > 1:
        flips = HABITS[strategy].flips(game.to_flip(seat), game.seats[seat].dice, tuple(flips))
    elif len(counts) > 1:
        counts = HABITS[strategy].counts(tuple(counts), game.to_flip(seat))
    return Flip(seat, rng.choice(flips)) if flips else Roll(seat, throw(rng.choice(counts), rng))
