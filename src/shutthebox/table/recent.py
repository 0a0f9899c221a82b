"""What can still be seen of past actions, which the game itself has no need to remember."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from shutthebox.engine import story
from shutthebox.engine.actions import Action
from shutthebox.engine.box import Tiles
from shutthebox.engine.game import Game
from shutthebox.engine.state import Event
from shutthebox.text.message import Text
from shutthebox.text.values import joined

T = TypeVar("T")

LOG_LENGTH = 6


class LastMove(NamedTuple):
    """What one seat did last."""

    flipped: Tiles = ()  # in answer to its latest throw
    left: Tiles | None = None  # the box as its last turn ended, if known, until it throws again
    last_score: int | None = None
    throws: int = 0  # in its present turn, or else its last
    began: int = 0  # the index of the action that began that same turn
    number: int = 0  # of its latest action, among everyone's and from 1
    made: int = 0  # how many actions it has made
    events: tuple[Event, ...] = ()  # all that its latest action brought about


class FinishedTurn(NamedTuple):
    seat: int
    actions: range  # the indices from its first action to its last. Others' may come between.
    score: int | None
    shut: bool


Row = tuple[int | None, ...]  # a round's scores, by seat


class Recent(NamedTuple):
    moves: tuple[LastMove, ...] = ()  # by seat
    scores: tuple[Row, ...] = ()  # for each round that has any
    round_winners: tuple[tuple[int, ...], ...] = ()
    turns: tuple[FinishedTurn, ...] = ()  # those that were scored, or that shut the box
    rolled_off: int = 0  # how many actions the roll-off took
    log: tuple[tuple[int, Text], ...] = ()  # the latest actions' numbers, with their news

    def after(self, game: Game, number: int, you: int | None) -> "Recent":
        """Gives this updated for the action that has just led to `game`, with its news logged."""
        entry = number, joined(story.news(game, you))
        return self._moved(game, number, (*self.log, entry)[-LOG_LENGTH:])

    def _moved(self, game: Game, number: int, log: tuple[tuple[int, Text], ...] = ()) -> "Recent":
        seat = game.events[0].seats[0]
        flipped, left, last_score, throws, began, _, made, _ = self.moves[seat]
        scores, winners = self.scores, self.round_winners
        turns, rolled_off = self.turns, self.rolled_off
        score, shut = None, False
        if game.events[0].kind in ("stuck", "shut", "score"):  # The turn was entered whole.
            flipped, left, throws, began = (), None, 0, number - 1
        for event in game.events:
            match event.kind:
                case "roll-off":
                    rolled_off = number
                case "throw" if left is None and throws:
                    flipped, throws = (), throws + 1
                case "throw":
                    flipped, left, throws, began = (), None, 1, number - 1
                case "flip":
                    flipped = event.tiles
                case "stuck" | "shut":
                    left, shut = event.tiles, event.kind == "shut"
                case "leave":
                    flipped, left, last_score, throws = (), None, None, 0
                case "score":
                    last_score = score = event.number
                    scores = _chalked(scores, game, seat, score)
                case "round":
                    winners = (*winners, event.seats)
        if shut or score is not None:
            turns = (*turns, FinishedTurn(seat, range(began, number), score, shut))
        move = LastMove(flipped, left, last_score, throws, began, number, made + 1, game.events)
        return Recent(_with(self.moves, seat, move), scores, winners, turns, rolled_off, log)

    def sheet(self, game: Game) -> tuple[Row, ...]:
        """Gives a row of scores for each round that any player has begun."""
        begun = max([game.round, *(game.seats[seat].turns + 1 for seat in game.to_move)])
        return self.scores + ((None,) * len(game.seats),) * (begun - len(self.scores))


def _chalked(scores: tuple[Row, ...], game: Game, seat: int, score: int) -> tuple[Row, ...]:
    """Adds a score. Nobody misses a round and plays a later one, so the nth turn is in round n."""
    index = game.seats[seat].turns - 1
    row = scores[index] if index < len(scores) else (None,) * len(game.seats)
    return _with(scores, index, _with(row, seat, score))


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def replay(game: Game, actions: Sequence[Action], you: int | None) -> tuple[Game, Recent]:
    """Plays actions from the start of a game. Only the last few are put into words."""
    recent, untold = Recent((LastMove(),) * len(game.seats)), len(actions) - LOG_LENGTH
    for number, action in enumerate(actions, 1):
        game = game.play(action)
        recent = recent.after(game, number, you) if number > untold else recent._moved(game, number)
    return game, recent
