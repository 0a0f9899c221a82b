"""The library's analysis: what each function takes, said exactly, and checked."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Any, Literal, overload

import numpy as np

from shutthebox.analysis import coach
from shutthebox.analysis import odds as one_turn
from shutthebox.analysis import policy as rows
from shutthebox.analysis import simulate as many_games
from shutthebox.analysis.accounts import Account
from shutthebox.analysis.coach import Advice, Choice
from shutthebox.analysis.odds import Odds
from shutthebox.analysis.own_strategy import ChooseDice, ChooseFlip
from shutthebox.analysis.performance import Estimate, Performance, Simulation
from shutthebox.analysis.policy import LossRow, PolicyRow
from shutthebox.analysis.review import Mistake, Review, review
from shutthebox.analysis.simulate import Choose
from shutthebox.analysis.solver import chances
from shutthebox.engine.actions import Flip, Roll
from shutthebox.engine.box import Tiles, fresh_box
from shutthebox.engine.errors import InvalidRules, expect
from shutthebox.engine.game import Game
from shutthebox.engine.record import Goal, Record
from shutthebox.engine.rules import STANDARD, Rules

__all__ = [
    "Account", "Advice", "Choice", "Estimate", "LossRow", "Mistake", "Odds", "Performance",
    "PolicyRow", "Review", "Simulation", "Strategy", "advise", "losses", "odds", "policy",
    "review", "simulate", "win_chances",
]  # fmt: skip

Bot = Literal["optimal", "thumb", "highest", "random"]
Strategy = Bot | ChooseFlip


def _rules(rules: Rules) -> Rules:
    expect("rules", rules, Rules, "from Rules or preset")
    return rules


def _tiles(open: Iterable[int]) -> Tiles:
    expect("open", open, Iterable, "a list of tiles")
    return Flip(0, open).tiles


def advise(
    game: Game | Record | None = None,
    seat: int | None = None,
    *,
    goal: Goal | None = None,
    open: Iterable[int] | None = None,
    roll: Iterable[int] | int | None = None,
    rules: Rules | None = None,
) -> Advice:
    """Ranks a seat's choices in a game, by default the next seat's; or those at one box alone.

    Such a box has the `open` tiles, and a `roll`: the dice or their total. With no roll, the choice
    is of how many dice. A lone player's `goal` is the lowest score, unless a `Record` has another.
    """
    if game is None:
        if seat is not None:
            raise TypeError("seat is for a game: a position has only its box")
        rules = STANDARD if rules is None else _rules(rules)
        tiles = fresh_box(rules) if open is None else _tiles(open)
        if isinstance(roll, Integral | int):
            roll = coach.throw_making(rules, tiles, int(roll))
        dice = () if roll is None else Roll(0, roll).dice
        return coach.advise_box(
            rules, tiles, dice, coach.goal_for(coach.fewest_players(rules), goal)
        )
    expect("game", game, Game | Record, "a Game or a Record")
    if any(each is not None for each in (open, roll, rules)):
        raise TypeError("open, roll and rules are for a position: a game has its own")
    record = game if isinstance(game, Record) else Record(game)
    game, goal = record.game, coach.goal_for(len(record.game.seats), goal, record.goal)
    seat = int(seat) if isinstance(seat, np.integer) else seat
    return coach.hint(game, game.next_seat if seat is None else seat, goal)


@overload
def odds(
    rules: Rules = ...,
    *,
    open: Iterable[int] | None = ...,
    goal: Goal = ...,
    strategy: Strategy = ...,
    dice: ChooseDice | None = ...,
    exact: Literal[False] = ...,
) -> Odds[float]: ...
@overload
def odds(
    rules: Rules = ...,
    *,
    open: Iterable[int] | None = ...,
    goal: Goal = ...,
    strategy: Strategy = ...,
    dice: ChooseDice | None = ...,
    exact: Literal[True],
) -> Odds[Fraction]: ...
@overload
def odds(
    rules: Rules = ...,
    *,
    open: Iterable[int] | None = ...,
    goal: Goal = ...,
    strategy: Strategy = ...,
    dice: ChooseDice | None = ...,
    exact: bool,
) -> Odds[float] | Odds[Fraction]: ...
def odds(
    rules: Rules = STANDARD,
    *,
    open: Iterable[int] | None = None,
    goal: Goal = "score",
    strategy: Strategy = "optimal",
    dice: ChooseDice | None = None,
    exact: bool = False,
) -> Odds[Any]:
    """Gives one turn's odds, from the `open` tiles or a fresh box; with `exact`, as fractions.

    `strategy` is a bot's name, or your own `function(open, throw, flips)` that returns a flip. With
    your own, `dice(open)` may choose 1 or 2 where both are allowed.
    """
    if open is not None:
        expect("open", open, Iterable, "a list of tiles")
    expect("exact", exact, bool | np.bool_, "True or False")
    return one_turn.odds(
        _rules(rules), open=open, goal=goal, strategy=strategy, dice=dice, exact=exact
    )


def win_chances(
    players: int | Sequence[Strategy], rules: Rules = STANDARD, *, fair: bool = False
) -> list[float]:
    """Gives each player's exact share of the win.

    `players` is a number of perfect ones, or a list of strategies such as `odds` takes. The first
    listed starts. In a `fair` match, each starts equally often: for two, that is both orders.
    """
    expect("fair", fair, bool | np.bool_, "True or False")
    return chances.win_chances(players, _rules(rules), fair)


def simulate(
    players: Sequence[Strategy | Choose],
    rules: Rules = STANDARD,
    *,
    games: int = 10_000,
    seed: int | None = None,
    goal: Goal = "score",
) -> Simulation:
    """Plays many games, in any mode. A player is a strategy such as `odds` takes, or a function.

    A `function(game, seat)` is asked wherever there is a choice, and returns a flip or a number of
    dice. With None, it does as the `highest` bot would.
    """
    expect("players", players, list | tuple, "a list of bots' names or functions")
    expect("games", games, Integral, "a whole number")
    expect("seed", seed, Integral | None, "a whole number")
    if games < 1:
        raise InvalidRules(f"games must be at least 1, not {games}")
    seed = None if seed is None else int(seed)
    return many_games.simulate(_rules(rules), list(players), int(games), seed, goal)


def policy(
    rules: Rules = STANDARD,
    *,
    goal: Goal = "score",
    to_beat: int | None = None,
    strategy: Strategy | None = None,
    dice: ChooseDice | None = None,
) -> list[PolicyRow]:
    """Lists every choice in one turn, or with a `strategy` only the choices that it makes.

    Each has its `value`, with the best play after it, and what it `cost`s against the best choice.
    The value is the expected score, or the chance to shut, or the chance to score under `to_beat`.
    """
    expect("to_beat", to_beat, Integral | None, "a whole number")
    return rows.policy(_rules(rules), goal, to_beat, strategy, dice)


def losses(
    strategy: Strategy,
    rules: Rules = STANDARD,
    *,
    goal: Goal = "score",
    dice: ChooseDice | None = None,
) -> list[LossRow]:
    """Lists a strategy's mistakes in a turn, the greatest `loss` first. They add up to its gap."""
    return rows.losses(_rules(rules), strategy, goal, dice)
