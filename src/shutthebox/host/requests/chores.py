"""Requests that only the driver makes: on the host's timers, for a socket, or to keep tidy."""

from contextlib import suppress

from shutthebox.analysis.bots import needs_solver
from shutthebox.engine.dice import UNFORESEEABLE
from shutthebox.engine.orders import ORDERS
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.reading import Unreadable
from shutthebox.host.requests.finding import is_alive
from shutthebox.host.rows import NEVER_STARTED, Write
from shutthebox.table.commands.playing import play_bot
from shutthebox.table.table import Table


@request(writes=True, internal=True)
def play_bots(call: Call, id: str) -> None:
    """Plays one action for each bot that is due, once the last action has been on show for a while.

    Where all play at once, people's actions do not keep the bots waiting.
    """
    if not (table := call.table(id)).bots_due():
        return
    shown_for, pause = call.now - table.stamp.played, call.bots_pause(table)
    if 0 <= shown_for < pause and not ORDERS[table.rules.order].at_once:
        call.wake_bots(table, pause - shown_for)
        return
    call.takes(0.001 * len(table.bots_due()))
    for seat in table.bots_due():
        if seat in table.bots_due():
            if needs_solver(table.record_so_far().game, seat, str(table.strategy(seat))):
                call.solved(table.record_so_far())
            table = play_bot(table, seat, UNFORESEEABLE)
    call.wake_bots(call.save(table))


@request(internal=True)
def solve_ahead(call: Call, id: str) -> None:
    """Solves a game early, so that a hint or a perfect bot does not have to wait."""
    if record := call.table(id).record:
        call.solved(record)


@request(writes=True, internal=True)
def whole_table(call: Call, id: str) -> Table:
    """Gives the table itself rather than a view of it, which a new socket needs.

    It is declared as a write so that it takes the table's lock. Callers who arrive together then
    share one replay.
    """
    call.wake_bots(table := call.table(id))
    return table


@request(writes=True, internal=True)
def delete_old_lobbies(call: Call) -> None:
    """Deletes the evenings that never started, and that nobody has been at for a long time."""
    long_ago = call.now - call.state.timing.lobby_life
    entries = [each for each in call.entries(NEVER_STARTED) if each.played < long_ago]
    call.rows(f"evening {each.evening}" for each in entries)
    for entry in entries:
        with suppress(Unreadable):
            if is_alive(call, call.evening(entry.evening)):
                continue
        call.write(Write(f"entry {entry.id}", None))
        call.outcome.writes += [
            Write(f"table {entry.id}", None),
            Write(f"evening {entry.evening}", None),
        ]
