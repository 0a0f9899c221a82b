"""The facts of a game at one moment: where each player stands, and what has just happened."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.rules import Rules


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
    turns: int = 0  # how many of the player's turns have been scored
    points: int = 0  # rounds won, in a game that is played for points
    gone: bool = False  # the player has left the game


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
        "leave",  # seats left the game
        "round",  # seats won round number
        "chips",  # seats took the pot; chips has every seat's gain or loss
        "end",  # seats won the game
    ]
    seats: tuple[int, ...]
    dice: Dice = ()
    tiles: Tiles = ()
    number: int = 0
    chips: tuple[int, ...] = ()


Reason = Literal[
    "shut",
    "opened",
    "lowest",
    "last-in",
    "all-out",
    "played-out",
    "most-points",
    "walkover",
    "given-up",
]


class Outcome(NamedTuple):
    """Why a game ended, and who won. A lone player who has `played-out` or `given-up` has not."""

    reason: Reason
    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """What a `Game` knows, without what it can do."""

    rules: Rules
    players: tuple[str, ...]
    seats: tuple[Seat, ...]
    to_move: tuple[int, ...]  # the seats that may act now, ascending
    order: tuple[int, ...]  # playing order; empty until the roll-off is settled
    contenders: tuple[int, ...] = ()  # the seats still in the roll-off
    round: int = 1
    extra_turn: bool = False  # in the long game: the player would play on if stuck
    outcome: Outcome | None = None
    events: tuple[Event, ...] = ()  # what the latest action brought about
    payers: tuple[int, ...] = ()  # the seats whose stakes are in the pot
