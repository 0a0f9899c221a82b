"""Shut the Box: the rules, a perfect coach and exact odds.

The names in `__all__`, and `shutthebox.envs`, are the library. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from shutthebox.engine.actions import Flip, Leave, Left, Roll, Score
from shutthebox.engine.dice import throw
from shutthebox.engine.errors import (
    IllegalAction,
    InvalidRecord,
    InvalidRules,
    ShutTheBoxError,
    Unsolved,
)
from shutthebox.engine.game import Game
from shutthebox.engine.presets import preset
from shutthebox.engine.record import Record
from shutthebox.engine.recordfile import dumps, load, loads
from shutthebox.engine.rules import Rules
from shutthebox.engine.saving import save
from shutthebox.engine.state import Event, Outcome, Seat

__version__ = "2.0.0"
__all__ = [
    "Account",
    "Advice",
    "Choice",
    "Estimate",
    "Event",
    "Flip",
    "Game",
    "IllegalAction",
    "InvalidRecord",
    "InvalidRules",
    "Leave",
    "Left",
    "LossRow",
    "Mistake",
    "Odds",
    "Outcome",
    "Performance",
    "PolicyRow",
    "Record",
    "Review",
    "Roll",
    "Rules",
    "Score",
    "Seat",
    "ShutTheBoxError",
    "Simulation",
    "Strategy",
    "Unsolved",
    "advise",
    "dumps",
    "load",
    "loads",
    "losses",
    "odds",
    "policy",
    "preset",
    "review",
    "save",
    "simulate",
    "throw",
    "win_chances",
]

if TYPE_CHECKING:
    from shutthebox.analysis.library import (
        Account,
        Advice,
        Choice,
        Estimate,
        LossRow,
        Mistake,
        Odds,
        Performance,
        PolicyRow,
        Review,
        Simulation,
        Strategy,
        advise,
        losses,
        odds,
        policy,
        review,
        simulate,
        win_chances,
    )
else:

    def __getattr__(name: str) -> object:
        """Imports the names that need NumPy, when one of them is first used."""
        if name not in __all__:
            raise AttributeError(f"module 'shutthebox' has no attribute {name!r}")
        return getattr(import_module("shutthebox.analysis.library"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
