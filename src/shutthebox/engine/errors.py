"""What can go wrong. Every message is a sentence for a player, without its full stop."""


class ShutTheBoxError(ValueError):
    """Input that the game cannot accept."""


class InvalidRules(ShutTheBoxError):
    """Rules or players that do not make a game."""


class IllegalAction(ShutTheBoxError):
    """An action that the rules do not allow now."""


class InvalidRecord(ShutTheBoxError):
    """A saved game that cannot be read or replayed."""


class Unsolved(ShutTheBoxError):
    """A game too large to solve exactly."""
