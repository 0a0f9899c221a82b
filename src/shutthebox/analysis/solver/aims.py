"""The aim to play for in any game, solved once and then kept."""

from dataclasses import replace
from functools import lru_cache
from weakref import WeakValueDictionary

from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.coverage import aim_kind, solver_for
from shutthebox.analysis.solver.moves import one_turn
from shutthebox.engine.box import fresh_box
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.record import check_goal
from shutthebox.engine.rules import Rules

Problem = tuple[type[Aim], Rules, int]

_ready: WeakValueDictionary[Problem, Aim] = WeakValueDictionary()
under_way: dict[Problem, float] = {}  # the share that is done, for solves that run in other threads


def aim_for(rules: Rules, players: int, goal: str = "score") -> Aim:
    """Gives the real aim if that is solved, or else the nearest. The first call is slow."""
    check_goal(goal)
    key = problem(rules, players, goal)
    aim = _ready[key] = _solved(key)
    return aim


def question(game: Game, goal: str) -> tuple[Rules, int, str]:
    """Gives `aim_for`'s arguments for a game as it stands. No solver allows for anyone leaving."""
    if anyone_left(game) and mode_of(game.rules).scored:
        return one_turn(game.rules), 1, "score"
    return game.rules, len(game.seats), goal


def aim_in(game: Game, goal: str) -> Aim:
    """Gives what the coach plays for at this moment of a game."""
    return aim_for(*question(game, goal))


def is_exact(game: Game, goal: str) -> bool:
    return is_solved(game.rules, len(game.seats), goal) and not anyone_left(game)


def anyone_left(game: Game) -> bool:
    return any(seat.gone for seat in game.seats)


def adopt(aim: Aim) -> None:
    """Keeps an aim that was solved elsewhere, as if it had been solved here."""
    _ready[key := (type(aim), aim.rules, aim.players)] = aim
    _ready[key] = _solved(key)  # If one was solved here too, that is the one that is kept.


def is_ready(rules: Rules, players: int, goal: str) -> bool:
    """Says whether `aim_for` would answer without solving anything."""
    return problem(rules, players, goal) in _ready


def share_done(rules: Rules, players: int, goal: str) -> float | None:
    return under_way.get(problem(rules, players, goal))


@lru_cache(maxsize=256)
def is_solved(rules: Rules, players: int, goal: str = "score") -> bool:
    """Says whether `aim_for` gives the player's real aim."""
    return solver_for(rules, players, goal) is not None


def effort(rules: Rules, players: int, goal: str) -> float:
    """Says about how many seconds `aim_for` takes from nothing, on a slow core."""
    kind, _, _ = problem(rules, players, goal)
    slower = 2.0 if rules.moves == "single" or rules.scoring == "digits" else 1
    slower *= {"add": 1, "add-subtract": 1.5}.get(rules.operations, 3)
    return slower * kind.effort(rules, players) * (1 << len(fresh_box(rules))) / 1e6


@lru_cache(maxsize=256)
def problem(rules: Rules, players: int, goal: str) -> Problem:
    """Names what has to be solved. Games that differ only in chips, or in who starts, share it."""
    return aim_kind(rules, players, goal), replace(rules, stake=0, first="listed"), players


@lru_cache(maxsize=32)
def _solved(key: Problem) -> Aim:
    kind, rules, players = key
    return _ready.get(key) or kind(rules, players)  # It may be out of this cache, but still in use.
