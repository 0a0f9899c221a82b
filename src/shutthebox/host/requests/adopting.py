"""Taking over a game that the app's page began by itself, before Python had started.

The page stores a `QuickGame` in the row that its table is to have. See `transport/device/quick`.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.reading import parsed
from shutthebox.host.requests.challenges import LongText, as_before
from shutthebox.host.rows import QUICK, Write
from shutthebox.table import daily
from shutthebox.table.challenge import USUAL_RULES, Challenge, Link
from shutthebox.table.commands import challenging, playing, starting, undoing
from shutthebox.table.commands.seating import Player
from shutthebox.table.formats import link, typed_json
from shutthebox.table.limits import MOST_ACTIONS, Id, Limit
from shutthebox.table.table import Table

UNDO = "undo"


@dataclass(frozen=True)
class QuickGame:
    """A game alone under the standard rules. With a seed, it is a challenge or a day's game."""

    date: Id  # the player's local date, which is fixed at the first throw
    moves: Annotated[tuple[Id, ...], Limit(0, MOST_ACTIONS)] = ()  # each an action's text, or UNDO
    seed: Id | None = None
    rounds: int = 1
    links: tuple[LongText, ...] = ()  # the challenge links that have been opened for this game


@request(writes=True, internal=True)
def adopt_quick_game(call: Call) -> None:
    """Replays the oldest `QuickGame` through the engine, and stores it as an ordinary table.

    Games are adopted one at a time, so that each can find the person who played those before it.
    """
    if not (entry := min(call.entries(QUICK), key=lambda each: each.played, default=None)):
        return
    try:
        game = parsed(QuickGame, *call.rows([f"table {entry.id}"]))
        table = begun(call.device, entry.id, game)
        table = played(as_before(call, table) if game.seed else table, game)
    except ShutTheBoxError:  # The game is damaged. Its row stays, but it must not block the rest.
        call.write(Write(f"entry {entry.id}", None))
    else:
        call.now = entry.played
        call.save(table)


def begun(device: str, id: str, game: QuickGame) -> Table:
    """Gives a quick game's table before its first throw. Its player has the table's own id."""
    notes = {"date": game.date}
    if game.seed:
        rules = replace(USUAL_RULES, rounds=game.rounds)
        asked = Link(rules, Challenge(game.seed))
        table = challenging.to_play(device, asked, notes)
    else:
        table = starting.make(device, [Player(unnamed=True)], notes)
    table = replace(table, id=id, evening=replace(table.evening, id=id, tables=(id,)))
    return challenging.as_person(table, id)


def played(table: Table, game: QuickGame) -> Table:
    """Takes in the links that were opened for a quick game, and makes its moves."""
    for text in game.links:
        with suppress(ShutTheBoxError):  # The page cannot tell a forged link from a true one.
            table = challenging.take_in(table, link.loads(text), game.date)
    if table.actions:  # A link has shown that the player had their one try on another device.
        return table
    for revision, move in enumerate(game.moves, 1):
        if move == UNDO:
            table = undoing.undo(replace(table, revision=revision), table.evening.maker, revision)
        else:
            table = playing.play(table, typed_json.action_from_text(move))
    in_time = game.moves and table.day and daily.in_time(table.day, game.date)
    return replace(table, on_its_day=bool(in_time))
