"""The next state of a game, while one action's consequences are being worked out."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from shutthebox.engine.box import Tiles, without
from shutthebox.engine.chips import settle
from shutthebox.engine.orders import ORDERS
from shutthebox.engine.state import Event, Outcome, Reason, Seat, State

S = TypeVar("S", bound=State)


class Draft:
    """A `State` that can be changed, with the steps that every mode takes."""

    def __init__(self, before: State) -> None:
        self.rules = before.rules
        self.players = before.players
        self.seats = list(before.seats)
        self.to_move = before.to_move
        self.order = before.order
        self.contenders = before.contenders
        self.round = before.round
        self.extra_turn = before.extra_turn
        self.outcome = before.outcome
        self.events: list[Event] = []
        self.payers = before.payers

    def finish(self, kind: type[S]) -> S:
        return kind(
            self.rules,
            self.players,
            tuple(self.seats),
            self.to_move,
            self.order,
            self.contenders,
            self.round,
            self.extra_turn,
            self.outcome,
            tuple(self.events),
            self.payers,
        )

    def still_in(self) -> tuple[int, ...]:
        return self.following(self.order[-1])

    def following(self, seat: int) -> tuple[int, ...]:
        """Lists the seats still in the game, in playing order, beginning after this seat."""
        after, seats = self.order.index(seat) + 1, self.seats
        order = self.order[after:] + self.order[:after]
        return tuple([each for each in order if not (seats[each].out or seats[each].gone)])

    def with_shut_boxes(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.still_in() if not self.seats[seat].open)

    def dice_pass(self, seat: int, turn_over: bool) -> bool:
        """Says whether the dice pass on, once a seat has answered its throw.

        Where all throw at once, this takes the seat out of `to_move`, and the dice pass only when
        no seat is left there.
        """
        order = ORDERS[self.rules.order]
        if not order.at_once:
            return turn_over or not order.whole_turns
        self.to_move = tuple(other for other in self.to_move if other != seat)
        return not self.to_move

    def shut_tiles(self, seat: int, tiles: Tiles) -> bool:
        """Shuts tiles on a seat's box, and says whether the whole box is then shut."""
        self.events.append(Event("flip", (seat,), tiles=tiles))
        still_open = without(self.seats[seat].open, tiles)
        self.seats[seat] = self.seats[seat]._replace(open=still_open, must_flip=False)
        return not still_open

    def lowest(self, among: Sequence[int], key: Callable[[Seat], int]) -> tuple[int, ...]:
        least = min(key(self.seats[seat]) for seat in among)
        return tuple(seat for seat in among if key(self.seats[seat]) == least)

    def call_up(self, waiting: Sequence[int]) -> None:
        """Gives the dice to the first of these seats, or to all where they throw at once."""
        at_once = ORDERS[self.rules.order].at_once
        self.to_move = tuple(sorted(waiting)) if at_once else (waiting[0],)

    def count_shut(self, seat: int) -> None:
        self.seats[seat] = self.seats[seat]._replace(shuts=self.seats[seat].shuts + 1)
        self.events.append(Event("shut", (seat,)))

    def stake(self) -> None:
        """Puts every remaining player's stake in the pot, if the pot is empty."""
        if self.rules.stake and not self.payers:
            self.payers = self.still_in()

    def pay(self, takers: tuple[int, ...], doubled: bool = False) -> None:
        stake = self.rules.stake * (2 if doubled else 1)
        gains, self.payers = settle(len(self.seats), self.payers, takers, stake), ()
        if any(gains):
            self.seats = [
                each._replace(chips=each.chips + gain)
                for each, gain in zip(self.seats, gains, strict=True)
            ]
            self.events.append(Event("chips", takers, chips=gains))

    def end(self, reason: Reason, winners: tuple[int, ...]) -> None:
        self.outcome = Outcome(reason, tuple(sorted(winners)))
        self.to_move = ()
        self.events.append(Event("end", self.outcome.winners))
