"""The parts of a game: where a player stands, what has just happened, and how it ended."""

from typing import Literal, NamedTuple

from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice


class Seat(NamedTuple):
    """Where one player stands."""

    open: Tiles  # the player's box; in the long game, the one box that both share
    dice: Dice = ()  # the latest throw
    must_flip: bool = False  # that throw still waits for its flip
    begun: bool = False  # the player has acted in this turn
    score: int | None = None  # this round's score, once the turn is over
    total: int = 0
    chips: int = 0
    shuts: int = 0  # boxes shut in this game
    out: bool = False


class Event(NamedTuple):
    """One thing that an action brought about."""

    kind: Literal[
        "roll-off",  # seats threw dice to see who starts
        "tie",  # seats throw again
        "start",  # seats won the roll-off
        "throw",  # seats threw dice
        "flip",  # seats flipped tiles
        "stuck",  # seats ended a turn with tiles open, after dice if they are known
        "shut",  # seats shut the box
        "score",  # seats scored number
        "extra-turn",  # seats play on
        "out",  # seats went out, on a total of number
        "round",  # seats won round number
        "chips",  # seats took the pot; chips has every seat's gain or loss
        "end",  # seats won the game
    ]
    seats: tuple[int, ...]
    dice: Dice = ()
    tiles: Tiles = ()
    number: int = 0
    chips: tuple[int, ...] = ()


Reason = Literal["shut", "opened", "lowest", "last-in", "all-out", "played-out"]


class Outcome(NamedTuple):
    """Why a game ended, and who won. A lone player who `played-out` leaves no winner."""

    reason: Reason
    winners: tuple[int, ...]
