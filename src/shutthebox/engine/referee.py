"""What follows from a legal action: whose go it is, and how turns, rounds and games end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.chips import settle
from shutthebox.engine.dice import Dice
from shutthebox.engine.state import Event, Outcome, Reason, Seat

if TYPE_CHECKING:
    from shutthebox.engine.game import Game


class Referee:
    """A scratch copy of a game, which lives for one action."""

    def __init__(self, game: Game) -> None:
        self.before = game
        self.rules = game.rules
        self.seats = list(game.seats)
        self.to_move = game.to_move
        self.order = game.order
        self.contenders = game.contenders
        self.round = game.round
        self.extra_turn = game.extra_turn
        self.outcome = game.outcome
        self.events: list[Event] = []

    def result(self) -> Game:
        return type(self.before)(
            self.rules,
            self.before.players,
            tuple(self.seats),
            self.to_move,
            self.order,
            self.contenders,
            self.round,
            self.extra_turn,
            self.outcome,
            tuple(self.events),
        )

    def throw(self, seat: int, dice: Dice) -> None:
        if self.contenders:
            self._roll_off(seat, dice)
            return
        fits = bool(box.flips(self.rules, self.before.to_flip(seat), dice))
        self.seats[seat] = self.seats[seat]._replace(dice=dice, must_flip=fits, begun=True)
        self.extra_turn = box.earns_turn(self.rules, self.extra_turn, dice)
        self.events.append(Event("throw", (seat,), dice))
        if fits:
            return
        if self.rules.mode == "long":
            self._hand_over_box(seat, dice)
        else:
            self._end_turn(seat, dice)
            self._move_on(seat)

    def flip(self, seat: int, tiles: Tiles) -> None:
        self.events.append(Event("flip", (seat,), tiles=tiles))
        if self.rules.mode == "long":
            self._flip_shared_box(seat, tiles)
            return
        left = box.without(self.seats[seat].open, tiles)
        self.seats[seat] = self.seats[seat]._replace(open=left, must_flip=False)
        if not left:
            self._end_turn(seat)
        self._move_on(seat)

    def whole_turn(self, seat: int, left: Tiles) -> None:
        self.seats[seat] = self.seats[seat]._replace(open=left, dice=(), begun=True)
        self._end_turn(seat)
        self._move_on(seat)

    # Who starts

    def _roll_off(self, seat: int, dice: Dice) -> None:
        self.seats[seat] = self.seats[seat]._replace(dice=dice)
        self.events.append(Event("roll-off", (seat,), dice))
        if seat != self.contenders[-1]:
            self.to_move = (self.contenders[self.contenders.index(seat) + 1],)
            return
        highest = self._lowest(self.contenders, lambda each: -sum(each.dice))
        if len(highest) > 1:
            self.events.append(Event("tie", highest))
            self.contenders, self.to_move = highest, highest[:1]
            return
        self.events.append(Event("start", highest))
        self.contenders = ()
        self.order = (*range(highest[0], len(self.seats)), *range(highest[0]))
        self._call_up(self.order)

    # The long game

    def _flip_shared_box(self, seat: int, tiles: Tiles) -> None:
        now_open = tuple(sorted({*self.seats[seat].open} ^ {*tiles}))
        self.seats = [each._replace(open=now_open, must_flip=False) for each in self.seats]
        if tiles != self.before.to_flip(seat):
            return
        if not now_open:
            self._shut(seat)
        self._pay((seat,), doubled=False)
        self._end("opened" if now_open else "shut", (seat,))

    def _hand_over_box(self, seat: int, dice: Dice) -> None:
        self.events.append(Event("stuck", (seat,), dice, self.seats[seat].open))
        self.seats[seat] = self.seats[seat]._replace(begun=False)
        if self.extra_turn:
            self.events.append(Event("extra-turn", (seat,)))
        else:
            self.to_move = (1 - seat,)
        self.extra_turn = False

    # Classic and elimination

    def _end_turn(self, seat: int, dice: Dice = ()) -> None:
        left = self.seats[seat].open
        if left:
            self.events.append(Event("stuck", (seat,), dice, left))
        else:
            self._shut(seat)
        score = box.score(self.rules, left)
        total = self.seats[seat].total + score
        self.seats[seat] = self.seats[seat]._replace(score=score, total=total)
        self.events.append(Event("score", (seat,), number=score))

    def _shut(self, seat: int) -> None:
        self.seats[seat] = self.seats[seat]._replace(shuts=self.seats[seat].shuts + 1)
        self.events.append(Event("shut", (seat,)))

    def _move_on(self, seat: int) -> None:
        """Goes on from a seat that has answered its throw, with a flip or by being stuck."""
        if self.rules.order == "turns" and self.seats[seat].score is None:
            return
        if self.rules.order == "together":
            self.to_move = tuple(other for other in self.to_move if other != seat)
            if self.to_move:
                return
        self._judge()
        if self.outcome:
            return
        after = self.order.index(seat) + 1
        waiting = [
            other
            for other in self.order[after:] + self.order[:after]
            if self.seats[other].score is None and not self.seats[other].out
        ]
        if waiting:
            self._call_up(waiting)
        else:
            self._end_round()

    def _call_up(self, waiting: Sequence[int]) -> None:
        together = self.rules.order == "together"
        self.to_move = tuple(sorted(waiting)) if together else (waiting[0],)

    def _judge(self) -> None:
        """Settles what cannot wait for the end of the round: a shut box, then who is out."""
        shut = tuple(seat for seat in self.order if not self.seats[seat].open)
        if shut and self.rules.shut == "wins":
            self._pay(shut, doubled=True)
            self._end("shut", shut)
        elif self.rules.mode == "elimination":
            self._eliminate()

    def _eliminate(self) -> None:
        were_in = self._still_in()
        for seat in were_in:
            if (total := self.seats[seat].total) >= self.rules.limit:
                self.seats[seat] = self.seats[seat]._replace(out=True)
                self.events.append(Event("out", (seat,), number=total))
        still_in = self._still_in()
        if len(still_in) <= 1:
            winners = still_in or self._lowest(were_in, lambda each: each.total)
            self._pay(winners, doubled=False)
            self._end("last-in" if still_in else "all-out", winners)

    def _end_round(self) -> None:
        alone = len(self.seats) == 1
        if self.rules.mode == "classic" and not alone:
            takers = self._lowest(self.order, lambda each: each.score or 0)
            self.events.append(Event("round", takers, number=self.round))
            self._pay(takers, doubled=not self.seats[takers[0]].open)
        if self.rules.mode == "elimination" or self.round < self.rules.rounds:
            self._next_round()
        elif not alone:
            self._end("lowest", self._lowest(self.order, lambda each: each.total))
        elif self.seats[0].shuts:
            self._end("shut", (0,))
        else:
            self._end("played-out", ())

    def _next_round(self) -> None:
        self.round += 1
        fresh = box.full_box(self.rules)
        self.seats = [each._replace(open=fresh, begun=False, score=None) for each in self.seats]
        self._call_up(self._still_in())

    def _still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if not self.seats[seat].out)

    def _lowest(self, among: Sequence[int], key: Callable[[Seat], int]) -> tuple[int, ...]:
        least = min(key(self.seats[seat]) for seat in among)
        return tuple(seat for seat in among if key(self.seats[seat]) == least)

    def _pay(self, takers: tuple[int, ...], doubled: bool) -> None:
        gains = settle(len(self.seats), takers, self.rules.stake * (2 if doubled else 1))
        if any(gains):
            self.seats = [
                each._replace(chips=each.chips + gain)
                for each, gain in zip(self.seats, gains, strict=True)
            ]
            self.events.append(Event("chips", takers, chips=gains))

    def _end(self, reason: Reason, winners: tuple[int, ...]) -> None:
        self.outcome = Outcome(reason, tuple(sorted(winners)))
        self.to_move = ()
        self.events.append(Event("end", self.outcome.winners))
