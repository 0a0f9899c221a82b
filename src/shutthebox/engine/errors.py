"""What can go wrong. Every message is a sentence for a player, without its last full stop."""

from types import UnionType

from shutthebox.text.message import Text
from shutthebox.text.safe import quoted


class ShutTheBoxError(ValueError):
    """Input that the game cannot accept."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Text) else each for each in args))
        self.text = args[0] if args else ""  # translatable, whereas `args` are in English

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, vars(self) | {"text": str(self.text)}


class InvalidRules(ShutTheBoxError):
    """Rules or players that do not make a game."""


class IllegalAction(ShutTheBoxError):
    """An action that the rules do not allow now."""


class InvalidRecord(ShutTheBoxError):
    """A saved game that cannot be read or replayed."""


class Unsolved(ShutTheBoxError):
    """A game too large to solve exactly."""


def expect(name: str, value: object, kind: type | UnionType, words: str) -> None:
    """Raises `TypeError` if an argument to the library is of the wrong kind.

    Only a programmer sees the message, so it is not translated.
    """
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {words}, not {quoted(value)}")
