"""A game at one moment: who may act, what they may do, and what has just happened."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from shutthebox.engine import box
from shutthebox.engine.actions import Action, Flip, Left, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import check_dice
from shutthebox.engine.errors import IllegalAction, InvalidRules
from shutthebox.engine.players import check_count, check_names
from shutthebox.engine.referee import Referee
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.engine.state import Event, Outcome, Seat
from shutthebox.engine.words import listed, quoted, shown


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """An immutable game, with no history. Begin with `Game.new`; go on with `play`."""

    rules: Rules
    players: tuple[str, ...]
    seats: tuple[Seat, ...]
    to_move: tuple[int, ...]  # the seats that may act now, ascending
    order: tuple[int, ...]  # playing order; empty until the roll-off is settled
    contenders: tuple[int, ...] = ()  # the seats still in the roll-off
    round: int = 1
    extra_turn: bool = False  # in the long game: the player would play on if stuck
    outcome: Outcome | None = None
    events: tuple[Event, ...] = ()  # what the latest action brought about

    @classmethod
    def new(cls, players: Iterable[str] = ("You",), rules: Rules = STANDARD) -> Self:
        if not isinstance(rules, Rules):
            raise InvalidRules(f"The rules must come from Rules or preset, not {quoted(rules)}")
        if isinstance(players, str | int):
            raise InvalidRules(f"The players must be a list of names, not {quoted(players)}")
        given = list(players)
        check_count(rules, len(given))
        names = check_names(given)
        everyone = tuple(range(len(names)))
        seats = (Seat(box.full_box(rules)),) * len(names)
        if rules.first == "roll-off" and len(names) > 1:
            return cls(rules, names, seats, (0,), order=(), contenders=everyone)
        return cls(rules, names, seats, everyone if rules.order == "together" else (0,), everyone)

    def __repr__(self) -> str:
        state = self.outcome or f"round {self.round}, to_move={self.to_move}"
        return f"<Game {self.players} {self.rules}: {state}, totals={self.totals}>"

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
            raise IllegalAction("The game is over")
        return min(self.to_move, key=lambda seat: not self.seats[seat].must_flip)

    def opens(self, seat: int) -> bool:
        """Whether this is the long game's opener."""
        return self.rules.mode == "long" and self.order[1:] == (seat,)

    def mid_turn(self, seat: int) -> bool:
        """Whether a seat has made its present turn's first throw."""
        return self.seats[seat].begun

    def to_flip(self, seat: int) -> Tiles:
        """The tiles left to flip: the open ones, or for an opener the shut ones."""
        tiles = self.seats[seat].open
        return box.without(box.full_box(self.rules), tiles) if self.opens(seat) else tiles

    def throws(self, seat: int) -> tuple[int, ...]:
        """The numbers of dice that a seat may throw now."""
        if seat not in self.to_move or self.seats[seat].must_flip:
            return ()
        return (2,) if self.contenders else box.dice_allowed(self.rules, self.to_flip(seat))

    def flips(self, seat: int) -> tuple[Tiles, ...]:
        """The flips that a seat may make now."""
        if seat not in self.to_move or not self.seats[seat].must_flip:
            return ()
        return box.flips(self.rules, self.to_flip(seat), self.seats[seat].dice)

    def play(self, action: Action) -> "Game":
        """The game after an action. Raises `IllegalAction`, saying why, if it is not allowed."""
        if not isinstance(action, Roll | Flip | Left):
            raise IllegalAction(f"An action is a Roll, a Flip or a Left, not {quoted(action)}")
        seat = self.check_seat(action.seat)
        referee = Referee(self)
        if isinstance(action, Roll):
            self._check_roll(action)
            referee.throw(seat, action.dice)
        elif isinstance(action, Flip):
            self._check_flip(action)
            referee.flip(seat, action.tiles)
        else:
            self._check_left(action)
            referee.whole_turn(seat, action.tiles)
        return referee.result()

    def check_seat(self, seat: object) -> int:
        if self.outcome:
            raise IllegalAction("The game is over")
        if type(seat) is not int or not 0 <= seat < len(self.seats):
            raise IllegalAction(f"There is no seat {quoted(seat)}")
        if seat not in self.to_move:
            waiting = listed(shown(self.players[other]) for other in self.to_move)
            name = shown(self.players[seat])
            raise IllegalAction(f"{name} cannot play now: the game is waiting for {waiting}")
        return seat

    def _check_roll(self, roll: Roll) -> None:
        allowed = self.throws(roll.seat)
        if not allowed:
            thrown = sum(self.seats[roll.seat].dice)
            raise IllegalAction(f"You threw {thrown}, and must flip before you throw again")
        check_dice(roll.dice)
        if len(roll.dice) not in allowed:
            raise IllegalAction(f"You must throw {'two dice' if 2 in allowed else 'one die'} now")

    def _check_flip(self, flip: Flip) -> None:
        seat = self.seats[flip.seat]
        if not seat.must_flip:
            raise IllegalAction("You must throw before you flip")
        gone = "open" if self.opens(flip.seat) else "shut"
        box.check_flip(self.rules, self.to_flip(flip.seat), seat.dice, flip.tiles, gone)

    def _check_left(self, left: Left) -> None:
        check_whole_turns(self.rules)
        if self.contenders:
            raise IllegalAction("The roll-off must be settled before a whole turn is entered")
        if self.mid_turn(left.seat):
            raise IllegalAction("A whole turn can be entered only before its first throw")
        box.check_tiles(self.rules, left.tiles)


WHOLE_TURNS_NEED = {"mode": ("classic", "elimination"), "order": ("turns",)}


def check_whole_turns(rules: Rules) -> None:
    for name, values in WHOLE_TURNS_NEED.items():
        if (value := getattr(rules, name)) not in values:
            raise IllegalAction(f"Scores alone cannot be kept when {name} is {value}")
