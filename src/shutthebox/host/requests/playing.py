"""Requests that look at a table, and move its game on."""

from typing import Literal

from shutthebox.engine import recordfile
from shutthebox.engine.actions import Flip, Left, Roll, Score, WholeTurn
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import UNFORESEEABLE, Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.reading import REPLAY
from shutthebox.table import permissions
from shutthebox.table.commands import corrections, handover, playing, sums, undoing
from shutthebox.table.commands.corrections import Preview, Turn
from shutthebox.table.formats import saved_game
from shutthebox.table.refusals import enforce
from shutthebox.table.table import Table
from shutthebox.table.view.shape import View
from shutthebox.table.view.sight import own_game
from shutthebox.text.message import Text


def to_replay(call: Call, id: str) -> Table:
    """Gives a table for work that may play its whole game again."""
    table = call.table(id)
    call.takes(REPLAY * len(table.actions))
    return table


def to_look_back_on(call: Call, id: str) -> Table:
    """Gives as much of a game as the caller may see: all of it, or a pupil's own turns."""
    table = to_replay(call, id)
    return (
        table if permissions.sees_everything(table, call.device) else own_game(table, call.device)
    )


@request("GET /{id}")
def look(call: Call, id: str) -> View:
    """Gives the caller's view of a table. Whoever has the id can watch.

    The WebSocket at `./live` sends a view after each change.
    """
    return call.show(call.table(id))


@request("POST /{id}/actions", writes=True)
def act(
    call: Call,
    id: str,
    seat: int,
    step: int,
    throw: Literal[1, 2] | None = None,
    roll: Dice | None = None,
    flip: Tiles | None = None,
    left: Tiles | None = None,
    score: int | None = None,
) -> View:
    """Plays exactly one of `throw`, `roll`, `flip`, `left` and `score`.

    The step must be the seat's present one, so a request cannot apply twice.
    """
    moves: list[playing.Move] = [playing.Throw(seat, throw)] if throw else []
    if roll is not None:
        moves.append(Roll(seat, roll))
    if flip is not None:
        moves.append(Flip(seat, flip))
    if whole := _whole_turn(seat, left, score):
        moves.append(whole)
    if len(moves) != 1:
        raise IllegalAction("An action needs exactly one of throw, roll, flip, left and score")
    table = call.table(id)
    enterable = call.presence(table).enterable if whole else ()
    after = playing.act(
        table, call.device, step, moves[0], UNFORESEEABLE, enterable, call.caller.today
    )
    return call.show(call.save(after))


def _whole_turn(seat: int, left: Tiles | None, score: int | None) -> WholeTurn | None:
    if left is None:
        return None if score is None else Score(seat, score)
    if score is not None:
        raise IllegalAction("A turn is entered by left or by score, and not by both")
    return Left(seat, left)


@request("POST /{id}/undo", writes=True)
def undo(call: Call, id: str, revision: int) -> View:
    """Takes back the latest action by a person.

    With the app's dice, that must be your own flip, and no throw may have followed it.
    """
    return call.show(call.save(undoing.undo(to_replay(call, id), call.device, revision)))


@request("POST /{id}/correct", writes=True)
def correct(
    call: Call,
    id: str,
    revision: int,
    round: int,
    seat: int,
    left: Tiles | None = None,
    score: int | None = None,
) -> View:
    """Replaces one turn of a kept score with `left` or `score`, until the next game starts.

    Rounds count from 1.
    """
    if not (entry := _whole_turn(seat, left, score)):
        raise IllegalAction("A correction needs left or score")
    after = corrections.correct(to_replay(call, id), call.device, revision, round, entry)
    return call.show(call.save(after))


@request()
def preview(
    call: Call, id: str, round: int, seat: int, left: Tiles | None = None, score: int | None = None
) -> Preview:
    """Says how a turn was entered, and what would follow from correcting that."""
    table = to_replay(call, id)
    enforce(permissions.why_not_correct(table, call.device))
    return corrections.preview(table, Turn(round, seat), _whole_turn(seat, left, score))


@request("POST /{id}/end", writes=True)
def end(call: Call, id: str) -> View:
    """Stops the game with no winners. The table's maker may, and so may a player who is held up."""
    table = call.table(id)
    return call.show(call.save(handover.end(table, call.device, call.presence(table).waited_for)))


@request("GET /{id}/record")
def record(call: Call, id: str) -> str:
    """Gives the game so far as a file. At a `led` table, a pupil gets only their own turns."""
    return recordfile.dumps(saved_game.to_record(to_look_back_on(call, id)))


@request(writes=True)
def hurry(call: Call, id: str) -> View:
    """Has the bots skip their pauses, until a person is next to play."""
    return call.show(call.save(playing.hurry(call.table(id), call.device)))


@request(writes=True)
def switch(
    call: Call,
    id: str,
    sums_on: bool | None = None,
    ranking: bool | None = None,
    person: str | None = None,
) -> View:
    """Switches the ranking on or off, or whether a `person` (or everyone) does their own sums."""
    return call.show(call.save(sums.switch(call.table(id), call.device, sums_on, ranking, person)))


@request(writes=True)
def admit_stuck(call: Call, id: str, seat: int, step: int) -> View:
    """Ends the turn of a player who has worked out that their throw fits no flip."""
    return call.show(call.save(sums.admit_stuck(call.table(id), call.device, seat, step)))


@request()
def check_sum(call: Call, id: str, seat: int, tiles: Tiles) -> Text:
    """Says what is wrong with a try at a sum. Nothing is recorded."""
    return sums.reply(call.table(id), call.device, seat, tiles)
