"""A person, who stays the same person whatever they are called."""

import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.table.limits import Id, Time

if TYPE_CHECKING:
    Strategy = str
else:  # What is read from a request or a file is checked against this.
    Strategy = Literal[STRATEGIES]


def new_id(random_bytes: int = 16) -> str:
    return secrets.token_urlsafe(random_bytes)


@dataclass(frozen=True)
class Person:
    """Someone who plays, or a bot. The id belongs to no evening, so many evenings can share it."""

    id: Id
    name: str
    bot: Strategy | None = None
    unnamed: bool = False  # the player gave no name, and is spoken to as "you"
    renamed: Time = 0  # when the name was last corrected
