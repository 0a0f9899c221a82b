"""Going from one of an evening's tables to the next, and back."""

from dataclasses import replace

from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules, nonstandard
from shutthebox.table import permissions
from shutthebox.table.commands import starting
from shutthebox.table.commands.starting import Notes
from shutthebox.table.person import new_id
from shutthebox.table.refusals import enforce
from shutthebox.table.seat import Seat
from shutthebox.table.table import PlayOff, Table


def rematch(
    table: Table, device: str, notes: Notes, lobby: bool = False, pass_start: bool = False
) -> Table:
    """Gives the evening's next table. It waits in the lobby if asked to, or if short of players."""
    enforce(permissions.why_not_rematch(table, device) or permissions.why_not_change(table))
    following = _next_lobby(table, device, pass_start)
    if lobby or len(following.seats) not in mode_of(following.rules).players:
        return following
    record = table.record_so_far()
    # Any notes that another program wrote are kept for the next game.
    kept = {key: value for key, value in record.notes.items() if key != "goal"}
    following = starting.begin(following, {**kept, **notes})
    by_person = {table.seats[seat].person: each for seat, each in record.player_notes.items()}
    carried = {
        seat: by_person[each] for each, seat in following.seat_of.items() if each in by_person
    }
    return replace(following, record=replace(following.record_so_far(), player_notes=carried))


def _next_lobby(table: Table, device: str, pass_start: bool) -> Table:
    evening, id, played = table.evening, new_id(), table.play_off or table
    # A kept score has no roll-off, so whoever has the first seat starts.
    first = 1 if pass_start and table.dice_kind == "score-only" else 0
    people = list(table.seat_of)
    if not table.play_off:
        evening = evening.in_order(people[first:] + people[:first])
    evening = evening.with_winnings(table.id, table.winnings)
    lent = {seat.person for seat in table.seats if seat.lent}
    if evening.open and len(own := table.seats_of(device)) == 1:
        lent.discard(table.seats[own[0]].person)  # Whoever asks on their own phone means to play.
    seats = [
        Seat(each.id, lent_since=0 if each.id in lent else None)
        for each in evening.members
        if not each.sitting_out
    ]
    return Table(
        id=id,
        evening=replace(evening, tables=(*evening.tables, id), waiting=True),
        rules=played.rules,
        dice_kind=played.dice_kind,
        goal=table.goal,
        hints=table.hints or bool(table.day),
        seats=tuple(seats[: mode_of(played.rules).players[-1]]),
    )


def play_off(
    tie: Table, lobby: Table | None, device: str, notes: Notes, pass_start: bool = False
) -> Table:
    """Starts one round on the same box, for no chips, between those who tied.

    If the next table is already waiting in the `lobby`, it becomes the play-off.
    """
    enforce(permissions.why_not_play_off(tie, device))
    lobby = lobby or _next_lobby(tie, device, pass_start)
    dropped = ("stake", "mode", "rounds", "limit") if mode_of(tie.rules).scored else ("stake",)
    rules = {name: value for name, value in nonstandard(tie.rules).items() if name not in dropped}
    waiting = {seat.person: seat for seat in lobby.seats}
    people = (tie.seats[seat].person for seat in permissions.tied(tie))
    settles = tie.play_off.settles if tie.play_off else tie.origin
    table = replace(
        lobby,
        evening=lobby.evening.in_order(waiting),
        rules=Rules.from_dict(rules),
        dice_kind=tie.dice_kind,
        seats=tuple(waiting.get(person) or Seat(person) for person in people),
        play_off=PlayOff(settles, lobby.rules, lobby.dice_kind),
    )
    return starting.begin(table, notes)


def go_back(table: Table, previous: Table, device: str) -> Table:
    """Withdraws a table that nobody has played at, and gives the table before it.

    That earlier table is the evening's latest again, so its result can be changed.
    """
    enforce(permissions.why_not_go_back(table, device))
    return replace(previous, evening=table.evening.without_latest())
