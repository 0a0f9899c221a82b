"""The actions of a kept score that a correction has set aside.

A record has to be in playing order. So when a correction leaves a turn missing, the actions after
it are held until their turn comes. Those that no longer count are held too, in case the correction
is itself corrected.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from shutthebox.engine.actions import Action, Leave, WholeTurn, score_of
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.game import Game
from shutthebox.text.message import t


@dataclass(frozen=True)
class Held:
    """An action, with the turn that it belongs to."""

    round: int
    turn_of: int  # a seat. It may not be the action's, since anyone may leave in another's turn.
    action: Action
    lent: bool = False  # a stand-in made it

    def point(self, game: Game) -> tuple[int, int]:
        """Gives the round, and the place in its playing order."""
        return self.round, game.order.index(self.turn_of)

    def could_count(self, game: Game) -> bool:
        seat = game.seats[self.action.seat]
        return not (game.over or seat.out or seat.gone)

    def is_due(self, game: Game) -> bool:
        if not self.could_count(game):
            return False
        point, now = self.point(game), point_of(game)
        return point <= now if isinstance(self.action, Leave) else point == now


def point_of(game: Game) -> tuple[int, int]:
    """Gives a game's round, and the mover's place in its order, to compare with `Held.point`."""
    return game.round, game.order.index(game.to_move[0])


def in_order(held: Iterable[Held], game: Game) -> tuple[Held, ...]:
    """Sorts held actions into playing order, and refuses any that could not be this game's."""
    held = tuple(held)
    for each in held:
        for seat in (each.turn_of, each.action.seat):
            if type(seat) is not int or seat not in game.order:
                raise IllegalAction(t("There is no seat {seat}", seat=seat))
        if isinstance(each.action, WholeTurn):
            score_of(game.rules, each.action)
    return tuple(sorted(held, key=lambda each: each.point(game)))
