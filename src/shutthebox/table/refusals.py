"""Why a table says no, where the rules of the game have no objection."""

from typing import NamedTuple

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.text.message import Text


class NotAllowed(ShutTheBoxError):
    """This device may not do that."""


class NotNow(ShutTheBoxError):
    """The table has moved on, or has not come so far."""


class NoSuchTable(ShutTheBoxError):
    """There is no table with that id."""


class Refusal(NamedTuple):
    """An error that has yet to be raised. A view checks many permissions, and raising is slow."""

    kind: type[ShutTheBoxError]
    words: Text


def enforce(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal.kind(refusal.words)
