"""How a bot acts. NumPy is loaded only once a perfect bot has a choice to make."""

from collections.abc import Sequence
from random import Random

from shutthebox.analysis.strategies import HABITS
from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import throw
from shutthebox.engine.game import Game


def needs_solver(game: Game, seat: int, strategy: str) -> bool:
    """Says whether a bot's next action has to wait for the game to be solved."""
    return strategy == "optimal" and len(game.flips(seat) or game.throws(seat)) > 1


def bot_action(game: Game, seat: int, strategy: str, rng: Random, goal: str = "score") -> Action:
    """Gives a bot's next action. It chooses how many dice before it sees what they show."""
    flips: Sequence[Tiles] = game.flips(seat)
    counts: Sequence[int] = game.throws(seat)
    if needs_solver(game, seat, strategy):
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
