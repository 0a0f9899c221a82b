"""A game at one moment: who may act, what they may do, and what has just happened."""

from collections.abc import Iterable
from typing import Self

from shutthebox.engine import box
from shutthebox.engine.actions import Action, Flip, Leave, Left, Roll, score_of
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import check_dice
from shutthebox.engine.draft import Draft
from shutthebox.engine.errors import IllegalAction, InvalidRules
from shutthebox.engine.modes import MODES, mode_of
from shutthebox.engine.notebook import game_html
from shutthebox.engine.orders import ORDERS
from shutthebox.engine.players import DEFAULT_NAME, check_count, check_names
from shutthebox.engine.rolloff import roll_off
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.engine.state import Seat, State
from shutthebox.text.message import t
from shutthebox.text.names import called
from shutthebox.text.safe import quoted
from shutthebox.text.values import listed

# The rules under which one action can stand for a whole turn.
WHOLE_TURNS_NEED = {
    "mode": tuple(name for name, mode in MODES.items() if mode.scored),
    "order": tuple(name for name, order in ORDERS.items() if order.whole_turns),
}


class Game(State):
    """An immutable game, with no history. Begin with `Game.new`; go on with `play`."""

    __slots__ = ()

    @classmethod
    def new(cls, players: Iterable[str] = (DEFAULT_NAME,), rules: Rules = STANDARD) -> Self:
        if not isinstance(rules, Rules):
            wrong = t("The rules must come from Rules or preset, not {value}", value=quoted(rules))
            raise InvalidRules(wrong)
        if isinstance(players, str) or not isinstance(players, Iterable):
            wrong = t("The players must be a list of names, not {value}", value=quoted(players))
            raise InvalidRules(wrong)
        given = list(players)
        check_count(rules, len(given))
        names = check_names(given)
        everyone = tuple(range(len(names)))
        seats = (Seat(box.fresh_box(rules)),) * len(names)
        if rules.first == "roll-off" and len(names) > 1:
            return cls(rules, names, seats, (0,), order=(), contenders=everyone)
        draft = Draft(cls(rules, names, seats, (), everyone))
        draft.call_up(everyone)
        return draft.finish(cls)

    def __repr__(self) -> str:
        state = self.outcome or f"round {self.round}, to_move={self.to_move}"
        return f"<Game {self.players} {self.rules}: {state}, totals={self.totals}>"

    def _repr_html_(self) -> str:
        return game_html(self)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners if self.outcome else ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(seat.total for seat in self.seats)

    @property
    def chips(self) -> tuple[int, ...]:
        return tuple(seat.chips for seat in self.seats)

    @property
    def next_seat(self) -> int:
        """A seat that may act now. Where several may, one that owes a flip comes first."""
        if self.outcome:
            raise IllegalAction(t("The game is over"))
        return min(self.to_move, key=lambda seat: not self.seats[seat].must_flip)

    def opens(self, seat: int) -> bool:
        """Says whether this seat's flips open tiles, as the second player's do in the long game."""
        return mode_of(self.rules).opens(self, seat)

    def mid_turn(self, seat: int) -> bool:
        """Says whether a seat has made its present turn's first throw."""
        return self.seats[seat].begun

    def to_flip(self, seat: int) -> Tiles:
        """Gives the tiles left to flip: the open ones, or for an opener the shut ones."""
        tiles = self.seats[seat].open
        return box.without(box.full_box(self.rules), tiles) if self.opens(seat) else tiles

    def throws(self, seat: int) -> tuple[int, ...]:
        """Lists the numbers of dice that a seat may throw now."""
        if seat not in self.to_move or self.seats[seat].must_flip:
            return ()
        return (2,) if self.contenders else box.dice_allowed(self.rules, self.to_flip(seat))

    def flips(self, seat: int) -> tuple[Tiles, ...]:
        """Lists the flips that a seat may make now."""
        if seat not in self.to_move or not self.seats[seat].must_flip:
            return ()
        return box.flips(self.rules, self.to_flip(seat), self.seats[seat].dice)

    def play(self, action: Action) -> "Game":
        """Gives the game after an action, or raises `IllegalAction` with the reason."""
        if not isinstance(action, Action):
            wrong = t("An action is a Roll, a Flip, a Left, a Score or a Leave, not {value}")
            raise IllegalAction(wrong.given(value=quoted(action)))
        seat = self.check_seat(action.seat, must_be_due=not isinstance(action, Leave))
        draft, mode = Draft(self), mode_of(self.rules)
        if isinstance(action, Roll):
            self._check_roll(action)
            if self.contenders:
                roll_off(draft, seat, action.dice)
            else:
                draft.stake()
                mode.throw(draft, seat, action.dice, self.to_flip(seat))
        elif isinstance(action, Flip):
            self._check_flip(action)
            mode.flip(draft, seat, action.tiles)
        elif isinstance(action, Leave):
            self._check_leave(seat)
            mode.leave(draft, seat)
        else:
            self._check_whole_turn(seat)
            score = score_of(self.rules, action)
            left = action.tiles if isinstance(action, Left) else None
            draft.stake()
            mode.whole_turn(draft, seat, score, left)
        return draft.finish(type(self))

    def check_seat(self, seat: object, must_be_due: bool = True) -> int:
        if self.outcome:
            raise IllegalAction(t("The game is over"))
        if type(seat) is not int or not 0 <= seat < len(self.seats):
            raise IllegalAction(t("There is no seat {seat}", seat=quoted(seat)))
        if self.seats[seat].gone:
            raise IllegalAction(t("{name} has left the game", name=called(self.players[seat])))
        if must_be_due and seat not in self.to_move:
            waiting = listed(called(self.players[other]) for other in self.to_move)
            early = t("{name} cannot play now: the game is waiting for {names}", names=waiting)
            raise IllegalAction(early.given(name=called(self.players[seat])))
        return seat

    def _check_roll(self, roll: Roll) -> None:
        allowed = self.throws(roll.seat)
        if not allowed:
            owed = t("You rolled {throw}, and must choose tiles before you roll again")
            raise IllegalAction(owed.given(throw=sum(self.seats[roll.seat].dice)))
        check_dice(roll.dice)
        if len(roll.dice) not in allowed:
            two, one = t("You must roll two dice now"), t("You must roll one die now")
            raise IllegalAction(two if 2 in allowed else one)

    def _check_flip(self, flip: Flip) -> None:
        seat = self.seats[flip.seat]
        if not seat.must_flip:
            raise IllegalAction(t("You must roll before you choose tiles"))
        to_flip, opening = self.to_flip(flip.seat), self.opens(flip.seat)
        box.check_flip(self.rules, to_flip, seat.dice, flip.tiles, opening)

    def _check_leave(self, seat: int) -> None:
        if self.contenders:
            raise IllegalAction(t("Nobody can leave until the roll-off is settled"))
        if self.seats[seat].out:
            raise IllegalAction(t("{name} is out already", name=called(self.players[seat])))

    def _check_whole_turn(self, seat: int) -> None:
        check_whole_turns(self.rules)
        if self.contenders:
            raise IllegalAction(t("The roll-off must be settled before a whole turn is entered"))
        if self.mid_turn(seat):
            raise IllegalAction(t("A whole turn can be entered only before its first roll"))


def check_whole_turns(rules: Rules) -> None:
    for name, values in WHOLE_TURNS_NEED.items():
        if (value := getattr(rules, name)) not in values:
            refusal = t(
                "Scores alone cannot be kept when {rule} is {value}", rule=name, value=value
            )
            raise IllegalAction(refusal)
