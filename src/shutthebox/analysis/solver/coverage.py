"""Which games are solved.

Each solver names every option that it models, with the values that it has been tested for. Any
other option must have its default. So a new option, or a new value, leaves a game unsolved until
it is added here, and the tests then hold that solver to the engine with it.
"""

from collections.abc import Container, Mapping
from typing import NamedTuple

from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.elimination import Elimination
from shutthebox.analysis.solver.fewest_throws import FewestThrows
from shutthebox.analysis.solver.lone import LoneShut, LowScore
from shutthebox.analysis.solver.long_game import LongGame
from shutthebox.analysis.solver.match import Match
from shutthebox.analysis.solver.one_round import OneRound, PresentRound
from shutthebox.engine.errors import Unsolved
from shutthebox.engine.rules import Rules, nonstandard
from shutthebox.text.message import Text, t

Models = Mapping[str, Container[object]]


class Solver(NamedTuple):
    aim: type[Aim]
    players: range
    models: Models
    reach: Text | None = None  # for someone whose game is just beyond it
    goal: str = "score"

    def misfits(self, rules: Rules) -> list[str]:
        """Lists the options whose values it does not model."""
        names = dict.fromkeys([*self.models, *nonstandard(rules)])
        return [name for name in names if getattr(rules, name) not in self.models.get(name, ())]


_TURN: Models = {
    "tiles": range(6, 13),
    "start": ("all", "three-down", "odds", "evens"),
    "operations": ("add", "add-subtract", "add-subtract-multiply"),
    "one_die": ("high-shut", "under-six", "six-or-less", "never"),
    "force_one_die": (False, True),
    "moves": ("any", "two", "three", "faces", "single"),
    "scoring": ("sum", "digits", "count"),
}
_GAME: Models = {
    **_TURN,
    "shut": ("wins", "scores-zero"),
    "stake": range(1_000_001),
    "first": ("roll-off", "listed"),
}
_ALONE: Models = {**_GAME, "order": ("turns", "throws", "together")}
_SMALL_SCORES: Models = {**_GAME, "scoring": ("sum", "count")}
_DOUBLES = ("extra-turn", "rethrow", "off")
_ONE, _TWO = range(1, 2), range(2, 3)
_LONE_REACH = t("a lone player's score is solved unless a shut box can cut the rounds short")

SOLVERS = [
    Solver(LowScore, _ONE, _ALONE, _LONE_REACH),
    # Where a shut box spares a lone player later rounds, it is worth more than its score of 0.
    Solver(
        LowScore, _ONE, {**_ALONE, "rounds": range(2, 100), "shut": ("scores-zero",)}, _LONE_REACH
    ),
    Solver(LoneShut, _ONE, {**_ALONE, "rounds": range(1, 100)}, _LONE_REACH, goal="shut"),
    Solver(
        OneRound,
        range(2, 5),
        {**_GAME, "scoring": ("digits",), "tiles": range(6, 10)},
        t("a round scored by digits is solved for up to 4 players and 9 tiles"),
    ),
    Solver(OneRound, range(2, 9), _SMALL_SCORES, t("one round is solved for up to 8 players")),
    Solver(
        Match,
        _TWO,
        {**_SMALL_SCORES, "rounds": range(2, 11)},
        t("several rounds are solved for 2 players, up to 10 rounds, by sum or count"),
    ),
    Solver(
        Elimination,
        _TWO,
        {**_GAME, "mode": ("elimination",), "limit": range(1, 101)},
        t("elimination is solved for 2 players, up to a limit of 100"),
    ),
    Solver(
        LongGame,
        _TWO,
        {**_GAME, "mode": ("long",), "doubles": _DOUBLES},
        t("the long game is solved for 2 players"),
    ),
]

# Where the whole game is not solved, a part of it that is a better guide than a low score.
_BEST_OF: Models = {"mode": ("best-of",), "rounds": range(1, 100)}
PARTS = [
    *(
        each._replace(aim=PresentRound, models={**each.models, **_BEST_OF})
        for each in SOLVERS
        if each.aim is OneRound
    ),
    Solver(FewestThrows, range(2, 41), {**_ALONE, "mode": ("race",)}),
]

# The games whose single turns are solved.
_ANY_TURN: Models = {
    **_ALONE,
    "mode": ("classic", "elimination", "long", "tournament", "best-of", "race"),
    "order": ("turns", "throws", "together", "own-pace"),
    "rounds": range(1, 100),
    "limit": range(1, 501),
    "doubles": _DOUBLES,
}


def solver_for(rules: Rules, players: int, goal: str = "score") -> Solver | None:
    """Finds the solver for a game, if it has one. `goal` matters only to a lone player."""
    for solver in _candidates(players, goal):
        if players in solver.players and not solver.misfits(rules):
            return solver
    return None


def aim_kind(rules: Rules, players: int, goal: str) -> type[Aim]:
    """Chooses what the coach plays for: the whole game, or a part of it, or else a low score."""
    parts = (each for each in PARTS if players in each.players and not each.misfits(rules))
    solver = solver_for(rules, players, goal) or next(parts, None)
    return solver.aim if solver else LowScore


def check_solved(rules: Rules, players: int, goal: str = "score") -> None:
    """Refuses a game that is not solved, and says how far the nearest solver reaches."""
    if solver_for(rules, players, goal):
        return

    def distance(solver: Solver) -> tuple[bool, int, int]:
        misfits = solver.misfits(rules)
        return "mode" in misfits, len(set(misfits) - set(solver.models)), len(misfits)

    nearest = min(_candidates(players, goal), key=distance)
    for name in nearest.misfits(rules):
        if name not in nearest.models or name in ("mode", "order"):
            raise _unsolved(_not_modelled(rules, name))
    assert nearest.reach
    raise _unsolved(nearest.reach)


def check_turn_solved(rules: Rules) -> None:
    """Refuses rules under which not even the odds of one turn are solved."""
    for name, value in nonstandard(rules).items():
        if value not in _ANY_TURN.get(name, ()):
            raise _unsolved(_not_modelled(rules, name))


def _candidates(players: int, goal: str) -> list[Solver]:
    if players > 1:
        return [each for each in SOLVERS if each.players != _ONE]
    return [each for each in SOLVERS if each.players == _ONE and each.goal == goal]


def _not_modelled(rules: Rules, name: str) -> Text:
    return t("it is not solved when {rule} is {value}", rule=name, value=getattr(rules, name))


def _unsolved(reason: Text) -> Unsolved:
    return Unsolved(t("This game cannot be solved exactly: {reason}", reason=reason))
