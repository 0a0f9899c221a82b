"""A review's accounts: what each player's prospects were at the start, and what moved them.

Each measure has an accountant, which is given every action in order.
"""

from array import array
from math import fsum
from typing import NamedTuple

from shutthebox.analysis.coach import value
from shutthebox.analysis.measures import Measure
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.aims import aim_in
from shutthebox.analysis.solver.chances import chances
from shutthebox.analysis.solver.moves import Array
from shutthebox.analysis.solver.turn import Turn
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of


class Account(NamedTuple):
    """One player's part of a review: start + luck + choices = result."""

    start: float
    luck: float
    choices: float
    result: float


class _Ledger:
    """One player's entries. They are added up only at the end, and exactly."""

    def __init__(self) -> None:
        # Arrays take a quarter of the memory of lists, and a long game has millions of entries.
        self.start, self.luck, self.choices = array("d"), array("d"), array("d")

    def enter(self, before: float, chosen: float, after: float) -> None:
        self.choices.extend((chosen, -before))
        self.luck.extend((after, -chosen))

    def close(self, result: float) -> Account:
        return Account(fsum(self.start), fsum(self.luck), fsum(self.choices), result)


class _ChanceAccountant:
    """Keeps accounts in chances to win or to shut, where every action can move everyone's."""

    def __init__(self, aim: Aim, first: Game) -> None:
        self.aim, self.ledgers = aim, [_Ledger() for _ in first.seats]
        self._open(first)

    def _chances(self, game: Game) -> list[float]:
        return chances(self.aim, game)

    def _open(self, game: Game) -> None:
        self.now = chances(self.aim, game)
        for ledger, chance in zip(self.ledgers, self.now, strict=True):
            ledger.start.append(chance)

    def enter(self, before: Game, seat: int, chosen: Array | None, after: Game) -> None:
        was, self.now = self.now, self._chances(after)
        midway = was if chosen is None else self.aim.standings(before, seat, chosen)
        if after.seats[seat].gone:  # Leaving is a choice.
            midway = self.now
        for ledger, *steps in zip(self.ledgers, was, midway, self.now, strict=True):
            ledger.enter(*steps)

    def prospects(self, game: Game) -> list[float]:
        return self.now

    def close(self, last: Game) -> tuple[Account, ...]:
        return tuple(each.close(now) for each, now in zip(self.ledgers, self.now, strict=True))


class _RoundAccountant(_ChanceAccountant):
    """Keeps accounts in rounds won, where a round that is shared counts as a share."""

    def __init__(self, aim: Aim, first: Game) -> None:
        super().__init__(aim, first)
        self.won = [0.0] * len(first.seats)

    def _chances(self, game: Game) -> list[float]:
        if takers := next((each.seats for each in game.events if each.kind == "round"), ()):
            return [(seat in takers) / len(takers) for seat in range(len(game.seats))]
        return super()._chances(game)

    def enter(self, before: Game, seat: int, chosen: Array | None, after: Game) -> None:
        super().enter(before, seat, chosen, after)
        if after.round > before.round:
            self.won = [won + share for won, share in zip(self.won, self.now, strict=True)]
            self._open(after)

    def close(self, last: Game) -> tuple[Account, ...]:
        results = zip(self.ledgers, self.won, self.now, strict=True)
        return tuple(ledger.close(won + now) for ledger, won, now in results)


class _ThrowAccountant:
    """Keeps accounts in throws: those made so far, and those that the box should still take."""

    def __init__(self, aim: Aim, first: Game) -> None:
        self.aim, self.thrown = aim, [0] * len(first.seats)
        self.now = [value(Turn(aim, first, 0).fresh())] * len(first.seats)
        self.ledgers = [_Ledger() for _ in first.seats]
        for ledger, throws in zip(self.ledgers, self.now, strict=True):
            ledger.start.append(throws)

    def enter(self, before: Game, seat: int, chosen: Array | None, after: Game) -> None:
        if chosen is None:
            return
        midway, own = self.thrown[seat] + value(chosen), after.seats[seat]
        self.thrown[seat] += not before.seats[seat].must_flip
        standing = self.aim.ends()[:, self.aim.moves.number[own.open], 0]
        now = self.thrown[seat] + value(
            Turn(self.aim, after, seat).worth() if own.must_flip else standing
        )
        self.ledgers[seat].enter(self.now[seat], midway, now)
        self.now[seat] = now

    def prospects(self, game: Game) -> list[float]:
        return list(self.now)

    def close(self, last: Game) -> tuple[Account, ...]:
        return tuple(each.close(now) for each, now in zip(self.ledgers, self.now, strict=True))


class _ScoreAccountant:
    """Keeps accounts in points, where each turn opens at what a fresh box scores with the coach.

    Until someone leaves, the coach may be playing to win, and not for a low score. The expected
    score is then that of its way of playing, so that following a hint never costs anything.

    Leaving out an unfinished turn would bias luck, since the turns that get cut short are the long
    ones, so it counts as it stands.
    """

    def __init__(self, aim: Aim, first: Game) -> None:
        self.fresh = value(Turn(aim, first, 0).fresh())
        self.aim, self.ledgers = aim_in(first, "score"), [_Ledger() for _ in first.seats]
        self.unfinished = [0.0] * len(first.seats)

    def _score(self, worth: Array) -> float:
        """Gives a position's expected score. An aim that is a chance has it as its tie-break."""
        return value(worth if self.aim.measure == "expected_score" else worth[1:])

    def _turn(self, game: Game, seat: int) -> Turn:
        return Turn(self.aim, game, seat, everyone=True)

    def enter(self, before: Game, seat: int, chosen: Array | None, after: Game) -> None:
        if after.seats[seat].gone:
            self._change_aim(after)
        if before.contenders or after.seats[seat].gone:
            return
        was = self.unfinished[seat]
        if not before.mid_turn(seat):
            self.ledgers[seat].start.append(was := self._score(self._turn(before, seat).fresh()))
        midway = was if chosen is None else self._score(chosen)
        if scores := [event.number for event in after.events if event.kind == "score"]:
            self.unfinished[seat] = 0
        elif after.seats[seat].must_flip:
            self.unfinished[seat] = self._score(self._turn(after, seat).worth())
        else:
            self.unfinished[seat] = midway
        self.ledgers[seat].enter(was, midway, self.unfinished[seat] + sum(scores))

    def _change_aim(self, game: Game) -> None:
        """Values a turn in progress again once someone has left. For its player, that is luck."""
        self.aim = aim_in(game, "score")
        for seat in filter(game.mid_turn, game.to_move):
            was, now = self.unfinished[seat], self._score(self._turn(game, seat).worth())
            self.ledgers[seat].enter(was, was, now)
            self.unfinished[seat] = now

    def prospects(self, game: Game) -> list[float]:
        """Gives each expected total, counting the turns that are sure to be offered."""
        turns = 0 if game.over else mode_of(game.rules).rounds(game.rules) or 0
        return [
            seat.total
            + unfinished
            + self.fresh * max(0, turns - len(ledger.start)) * (not seat.gone)
            for seat, unfinished, ledger in zip(
                game.seats, self.unfinished, self.ledgers, strict=True
            )
        ]

    def close(self, last: Game) -> tuple[Account, ...]:
        results = zip(self.ledgers, last.totals, self.unfinished, strict=True)
        return tuple(ledger.close(total + unfinished) for ledger, total, unfinished in results)


ACCOUNTANTS: dict[Measure, type[_ChanceAccountant | _ScoreAccountant | _ThrowAccountant]] = {
    "win_chance": _ChanceAccountant,
    "shut_chance": _ChanceAccountant,
    "round_chance": _RoundAccountant,
    "expected_score": _ScoreAccountant,
    "expected_throws": _ThrowAccountant,
}
