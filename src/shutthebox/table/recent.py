"""What can still be seen of past actions, which the game itself has no need to remember."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from shutthebox.engine import story
from shutthebox.engine.actions import Action
from shutthebox.engine.box import Tiles
from shutthebox.engine.game import Game
from shutthebox.text.message import Text
from shutthebox.text.values import joined

T = TypeVar("T")

LOG_LENGTH = 6


class LastMove(NamedTuple):
    """One seat's."""

    flipped: Tiles = ()  # in answer to its latest throw
    left: Tiles | None = None  # the box as its last turn ended, until it throws again
    last_score: int | None = None
    throws: int = 0  # in that turn, or this one


Row = tuple[int | None, ...]  # a round's scores, by seat


class Recent(NamedTuple):
    moves: tuple[LastMove, ...] = ()  # by seat
    scores: tuple[Row, ...] = ()  # for each round that has any
    round_winners: tuple[tuple[int, ...], ...] = ()
    log: tuple[tuple[int, Text], ...] = ()  # the latest actions' numbers, with their news

    def after(self, game: Game, number: int, you: int | None) -> "Recent":
        entry = number, joined(story.news_and_ending(game, you))
        return self.moved(game)._replace(log=(*self.log, entry)[-LOG_LENGTH:])

    def moved(self, game: Game) -> "Recent":
        seat = game.events[0].seats[0]
        move, scores, winners = self.moves[seat], self.scores, self.round_winners
        for event in game.events:
            match event.kind:
                case "throw":
                    made = move.throws if move.left is None else 0
                    move = LastMove(last_score=move.last_score, throws=made + 1)
                case "flip":
                    move = move._replace(flipped=event.tiles)
                case "stuck" | "shut":
                    # A turn that was entered whole has no dice, and no flip to show.
                    move = (move if game.seats[seat].dice else LastMove())._replace(
                        left=event.tiles
                    )
                case "leave":
                    move = LastMove()
                case "score":
                    move = move._replace(last_score=event.number)
                    scores = _chalked(scores, game, seat, event.number)
                case "round":
                    winners = (*winners, event.seats)
        return Recent(_with(self.moves, seat, move), scores, winners, self.log)

    def sheet(self, game: Game) -> tuple[Row, ...]:
        """A row for each round begun. At own pace, one player's beginning it is enough."""
        begun = max([game.round, *(game.seats[seat].turns + 1 for seat in game.to_move)])
        return self.scores + ((None,) * len(game.seats),) * (begun - len(self.scores))


def _chalked(scores: tuple[Row, ...], game: Game, seat: int, score: int) -> tuple[Row, ...]:
    """Nobody misses a round and plays a later one, so a seat's nth turn is in round n."""
    index = game.seats[seat].turns - 1
    row = scores[index] if index < len(scores) else (None,) * len(game.seats)
    return _with(scores, index, _with(row, seat, score))


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def replay(game: Game, actions: Sequence[Action], you: int | None) -> tuple[Game, Recent]:
    """From a new game."""
    recent, untold = Recent((LastMove(),) * len(game.seats)), len(actions) - LOG_LENGTH
    for number, action in enumerate(actions, 1):
        game = game.play(action)
        recent = recent.after(game, number, you) if number > untold else recent.moved(game)
    return game, recent
