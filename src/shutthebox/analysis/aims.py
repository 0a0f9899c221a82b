"""What a player is playing for, put as the worth of each way of ending the present turn.

Each aim works out, once, what every turn of its game is worth from a full box. From then on, one
backward pass gives the worth of every position in any one turn.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal
from weakref import WeakValueDictionary

import numpy as np

from shutthebox.analysis.backward import backward, fixed_point, from_full_box
from shutthebox.analysis.moves import Array, Moves, moves_for
from shutthebox.engine.game import Game
from shutthebox.engine.record import check_goal
from shutthebox.engine.rules import Rules

Measure = Literal["win_chance", "shut_chance", "expected_score"]


class Aim(ABC):
    measure: Measure = "win_chance"
    exact = True  # this is the player's real aim

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.moves = moves_for(rules)
        # The distinct scores, ascending, and each box's place among them.
        self.scores, self.place = np.unique(self.moves.scores, return_inverse=True)
        self._solve()

    @abstractmethod
    def _solve(self) -> None:
        """Works out what later turns are worth."""

    @abstractmethod
    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        """All that matters to this seat's turn, apart from its box."""

    @abstractmethod
    def ends(self, *context: int) -> Array:
        """[channel, box, column] for `backward`."""

    def standings(self, game: Game, seat: int, worth: Array) -> list[float]:
        """Every seat's chance, given the channels of a position in this seat's turn."""
        own = float(worth[0])
        return [own if other == seat else 1 - own for other in range(self.players)]

    def _then_by_score(self, worth: Array) -> Array:
        """Adds the tie-break, to the worth of ending on each box."""
        return np.stack(np.broadcast_arrays(worth, -self.moves.scores[:, None]))


def turn_ends(moves: Moves, goal: str, number: Any = float) -> Array:
    """One turn for its own sake. The goal that is not chosen breaks ties."""
    check_goal(goal)
    ends = np.array([-moves.scores, np.arange(moves.count) == 0])[:, :, None]
    ends = ends if goal == "score" else ends[::-1]
    return ends.astype(float) if number is float else ends.astype(object) * number(1)


class LowScore(Aim):
    """The lowest expected score for this turn."""

    measure = "expected_score"

    def _solve(self) -> None:
        # Where a shut box spares a lone player later rounds, it is worth more than its score of 0.
        cut_short = self.rules.rounds > 1 and self.rules.shut == "wins"
        self.exact = self.players == 1 and not cut_short

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return ()

    def ends(self, *context: int) -> Array:
        return turn_ends(self.moves, "score")


class LoneShut(Aim):
    """To shut the box in any round: a miss leaves 1 - (1 - p)^(rounds to come)."""

    measure = "shut_chance"

    def _solve(self) -> None:
        self.turn = turn_ends(self.moves, "shut")
        self.miss = 1 - backward(self.moves, self.turn).positions[0, self.moves.count - 1, 0]

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return self.rules.rounds - game.round, bool(game.seats[seat].shuts)

    def ends(self, *context: int) -> Array:
        to_come, has_shut = context
        shut = self.turn[0]
        if has_shut:  # The game is won. Go on shutting for the love of it.
            return np.stack([np.ones_like(shut), shut])
        return self._then_by_score(np.maximum(shut, 1 - self.miss**to_come))


class OneRound(Aim):
    """One turn each. What went before matters only as the best score, and how many hold it.

    shares[k][:, best, tied - 1] is, as the kth player (from 0) begins: the share of each present
    leader, then the shares of players k and later. After the last player a leader has 1 / tied.
    """

    def _solve(self) -> None:
        last, scores = self.players, len(self.scores)
        self.shares = {last: np.broadcast_to(1 / np.arange(1, last + 1), (1, scores, last))}
        for turn in range(last - 1, 0, -1):
            best, tied = np.indices((scores, turn)).reshape(2, -1)
            worth = from_full_box(self.moves, self._ends(turn, best, tied + 1), self.place)
            self.shares[turn] = worth[[2, 0, *range(3, len(worth))]].reshape(-1, scores, turn)

    def _ends(self, turn: int, best: Array, tied: Array) -> Array:
        """[channel, score, column]. Channels: own share, tie-break, a leader's, later players'."""
        mine = np.arange(len(self.scores))[:, None]
        now_tied = np.where(mine < best, 1, tied + (mine == best))
        leader, *later = self.shares[turn + 1][:, np.minimum(mine, best), now_tied - 1]
        by_score = np.broadcast_to(-self.scores[:, None], leader.shape)
        ends = np.stack([leader * (mine <= best), by_score, leader * (mine >= best), *later])
        if self.rules.shut == "wins":
            ends[:, 0] = 0
            ends[0, 0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        done = [each.score for each in game.seats if each.score is not None]
        if not done:
            return 0, len(self.scores), 0
        return len(done), int(self.scores.searchsorted(min(done))), done.count(min(done))

    def ends(self, *context: int) -> Array:
        turn, best, tied = context
        return self._ends(turn, np.array([best]), np.array([tied]))[:, self.place]

    def standings(self, game: Game, seat: int, worth: Array) -> list[float]:
        own, _, leader, *later = worth.tolist()
        done = [game.seats[other].total for other in game.order[: game.order.index(seat)]]
        shares = [*(leader * (score == min(done)) for score in done), own, *later]
        return [shares[game.order.index(other)] for other in range(self.players)]


class Match(Aim):
    """Two players, several rounds. With d the mover's total less the rival's, before turn t:

    W(t, d) = best turn, where scoring s is worth 1 - W(t + 1, -(d + s))
    """

    def _solve(self) -> None:
        turns, most = 2 * self.rules.rounds, int(self.scores[-1])
        self.chances = {turns: (-1, np.array([1, 0.5, 0]))}  # the lowest d, and W from there up
        for turn in range(turns - 1, 0, -1):
            # Only the gaps that can arise, and of those only the ones that can still be closed.
            mine, theirs = turn // 2, (turn + 1) // 2
            low = -min(most * theirs, most * (self.rules.rounds - mine) + 1)
            high = min(most * mine, most * (self.rules.rounds - theirs) + 1)
            ends = self._ends(turn, np.arange(low, high + 1))
            self.chances[turn] = low, from_full_box(self.moves, ends[None], self.place)[0]

    def _ends(self, turn: int, gaps: Array) -> Array:
        low, chances = self.chances[turn + 1]
        ends: Array = 1 - chances.take(-(gaps + self.scores[:, None]) - low, mode="clip")
        if self.rules.shut == "wins":
            ends[0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        turn = 2 * (game.round - 1) + game.order.index(seat)
        return turn, game.seats[seat].total - game.seats[1 - seat].total

    def ends(self, *context: int) -> Array:
        turn, gap = context
        return self._then_by_score(self._ends(turn, np.array([gap]))[self.place])


class Elimination(Aim):
    """Two players. With totals a for the mover and b for the rival:

    W(a, b) = best turn, where scoring s is worth 1 - W(b, a + s), or 0 if a + s reaches the limit

    Totals only rise, so each sum a + b needs only higher sums, and, if a shut box scores 0, itself.
    """

    def _solve(self) -> None:
        limit = self.rules.limit
        self.chances = np.full((limit, limit + 1), 0.5)
        self.chances[:, limit] = 1
        for both in range(2 * limit - 2, -1, -1):
            mine = np.arange(max(0, both - limit + 1), min(both, limit - 1) + 1)
            self._solve_diagonal(mine, both - mine)

    def _solve_diagonal(self, mine: Array, theirs: Array) -> None:
        def step(guess: Array) -> Array:
            self.chances[mine, theirs] = guess
            ends = self._ends(mine, theirs)[None]
            return np.asarray(from_full_box(self.moves, ends, self.place)[0])

        guess = self.chances[np.minimum(mine + 1, self.rules.limit - 1), theirs + 1]
        settled = step(guess) if self.rules.shut == "wins" else fixed_point(step, guess)
        self.chances[mine, theirs] = settled

    def _ends(self, mine: Array, theirs: Array) -> Array:
        after = np.minimum(mine + self.scores[:, None], self.rules.limit)
        ends: Array = 1 - self.chances[theirs, after]
        if self.rules.shut == "wins":
            ends[0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return game.seats[seat].total, game.seats[1 - seat].total

    def ends(self, *context: int) -> Array:
        mine, theirs = np.array(context)[:, None]
        return self._then_by_score(self._ends(mine, theirs)[self.place])


class LongGame(Aim):
    """Shutting and opening are the same game. With b the mover's tiles left to flip:

    W(b) = best turn, where being stuck with c is worth 1 - W(the other tiles), or W(c) if an extra
           turn is earned; and flipping the last tile is worth 1
    """

    def _solve(self) -> None:
        def step(guess: Array) -> Array:
            worth = backward(self.moves, self._ends(guess)[None], extra_turns=True)
            return worth.positions[0, : self.moves.count, 0]

        self.chances = fixed_point(step, np.linspace(1, 0, self.moves.count))

    def _ends(self, chances: Array) -> Array:
        # Listed as they are, the boxes' complements come in reverse order.
        ends = np.stack([1 - chances[::-1], chances], axis=1)
        ends[-1, 0] = chances[-1]  # A rival with nothing to flip can only hand the box back.
        ends[0] = 1
        return ends

    def context(self, game: Game, seat: int) -> tuple[int, ...]:
        return ()

    def ends(self, *context: int) -> Array:
        return self._then_by_score(self._ends(self.chances))


def why_unsolved(rules: Rules, players: int) -> str | None:
    """What makes a game of several players too large to solve, judged before any work is done."""
    digits = rules.scoring == "digits"
    if rules.order != "turns":
        return "only games played in whole turns are solved"
    if rules.mode == "elimination" and (players > 2 or rules.limit > 100):
        return "elimination is solved for 2 players, up to a limit of 100"
    if rules.rounds > 1 and (players > 2 or rules.rounds > 10 or digits):
        return "several rounds are solved for 2 players, up to 10 rounds, by sum or count"
    if rules.mode == "classic" and digits and (players > 4 or rules.tiles > 9):
        return "a round scored by digits is solved for up to 4 players and 9 tiles"
    return "one round is solved for up to 8 players" if players > 8 else None


def takes_long(rules: Rules, players: int) -> bool:
    """Whether solving may take over a second."""
    large = rules.limit > 45 or (rules.tiles > 9 and rules.mode != "long")
    return large and players > 1 and not why_unsolved(rules, players)


def aim_for(rules: Rules, players: int, goal: str = "score") -> Aim:
    """The real aim where it can be solved, and else the lowest score. The first call is slow."""
    check_goal(goal)
    key = _key(rules, players, goal)
    aim = _ready[key] = _cached_aim(*key)
    return aim


def is_ready(rules: Rules, players: int, goal: str) -> bool:
    """Whether `aim_for` would answer without solving anything."""
    return _key(rules, players, goal) in _ready


_ready: WeakValueDictionary[tuple[Rules, int, str], Aim] = WeakValueDictionary()


@lru_cache(maxsize=256)
def _key(rules: Rules, players: int, goal: str) -> tuple[Rules, int, str]:
    return replace(rules, stake=0, first="listed"), players, goal if players == 1 else "score"


@lru_cache(maxsize=32)
def _cached_aim(rules: Rules, players: int, goal: str) -> Aim:
    if aim := _ready.get((rules, players, goal)):  # Dropped from this cache, but still in use.
        return aim
    if players == 1:
        return (LoneShut if goal == "shut" else LowScore)(rules, players)
    if why_unsolved(rules, players):
        return LowScore(rules, players)
    if rules.mode == "classic":
        return (Match if rules.rounds > 1 else OneRound)(rules, players)
    return (LongGame if rules.mode == "long" else Elimination)(rules, players)
