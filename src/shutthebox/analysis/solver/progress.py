"""How a long solve says how far it has got, and how it is given up."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Whoever starts a solve may set these. The first is told the share that is done, from 0 to 1. The
# second is asked many times a second.
on_progress: ContextVar[Callable[[float], object]] = ContextVar(
    "on_progress", default=lambda share: None
)
is_wanted: ContextVar[Callable[[], bool]] = ContextVar("is_wanted", default=lambda: True)


class Stopped(Exception):
    """Nobody wants the solve any more. Nothing of it is kept."""


def check_wanted() -> None:
    if not is_wanted.get()():
        raise Stopped


def reported(steps: Sequence[T], size: Callable[[T], float]) -> Iterator[T]:
    """Gives the steps of a solve, and reports after each. A step's time goes by its `size`."""
    done, whole = 0.0, sum(map(size, steps))
    for step in steps:
        yield step
        done += size(step)
        on_progress.get()(done / whole)
