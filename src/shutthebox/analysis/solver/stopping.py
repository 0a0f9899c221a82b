"""How a solve that is running in a thread is given up."""

from collections.abc import Callable
from contextvars import ContextVar

# Whoever starts a solve may set this. It is asked many times a second.
is_wanted: ContextVar[Callable[[], bool]] = ContextVar("is_wanted", default=lambda: True)


class Stopped(Exception):
    """Nobody wants the solve any more. Nothing of it is kept."""


def stop_if_unwanted() -> None:
    if not is_wanted.get()():
        raise Stopped
