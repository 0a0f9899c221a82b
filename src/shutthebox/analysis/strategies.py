"""The ways in which a bot can play. NumPy is loaded only once an optimal one has to choose."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice, throw, usual_dice
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.words import listed, quoted

STRATEGIES = {"optimal": "Perfect bot", "highest": "High-tile bot", "random": "Random bot"}


class Habit(NamedTuple):
    """A strategy that sees only its box. It picks evenly among the options that it gives."""

    flips: Callable[[Tiles, Dice, tuple[Tiles, ...]], Sequence[Tiles]]
    dice: Callable[[tuple[int, ...], Tiles], Sequence[int]]


HABITS = {
    "highest": Habit(
        lambda left, dice, flips: [max(flips, key=lambda tiles: tiles[::-1])],
        lambda allowed, left: [usual_dice(allowed, left)],
    ),
    "random": Habit(lambda left, dice, flips: flips, lambda allowed, left: allowed),
}


def check_strategy(name: object) -> str:
    if not isinstance(name, str) or name not in STRATEGIES:
        raise InvalidRules(f"A strategy must be {listed(STRATEGIES, 'or')}, not {quoted(name)}")
    return name


def bot_action(game: Game, seat: int, strategy: str, rng: Random, goal: str = "score") -> Action:
    """The bot chooses first. Only then, if it is a throw, are the dice thrown."""
    flips: Sequence[Tiles] = game.flips(seat)
    counts: Sequence[int] = game.throws(seat)
    if strategy == "optimal" and len(flips) + len(counts) > 1:
        from shutthebox.analysis.aims import aim_for
        from shutthebox.analysis.turn import Turn

        turn = Turn(aim_for(game.rules, len(game.seats), goal), game, seat)
        flips = [tiles for tiles, _ in turn.flips()[:1]]
        counts = [count for count, _ in turn.dice()[:1]]
    elif len(flips) > 1:
        flips = HABITS[strategy].flips(game.to_flip(seat), game.seats[seat].dice, tuple(flips))
    elif len(counts) > 1:
        counts = HABITS[strategy].dice(tuple(counts), game.to_flip(seat))
    return Flip(seat, rng.choice(flips)) if flips else Roll(seat, throw(rng.choice(counts), rng))


def bots_of(record: Record) -> dict[int, str]:
    """Each bot's seat and strategy."""
    notes = record.player_notes.items()
    return {seat: check_strategy(each["bot"]) for seat, each in notes if each.get("bot")}
