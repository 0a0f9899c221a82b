"""How much of a table's play one device may see."""

from dataclasses import replace
from typing import NamedTuple

from shutthebox.engine.actions import Leave
from shutthebox.engine.modes import mode_of
from shutthebox.engine.record import Record
from shutthebox.engine.rules import OPTIONS, Rules, blocker
from shutthebox.table import permissions
from shutthebox.table.refusals import NotAllowed
from shutthebox.table.table import Table
from shutthebox.text.message import t


class Sight(NamedTuple):
    boxes: frozenset[int]  # the seats whose tiles and dice it sees
    scores: frozenset[str]  # the people whose scores and chips it sees


def sight_of(table: Table, device: str) -> Sight | None:
    """Gives a device's sight of a table, or None if it sees everything."""
    if permissions.sees_everything(table, device):
        return None
    if permissions.is_projector(table, device):
        every_box = frozenset(range(len(table.seats)))
        return None if table.evening.ranking else Sight(every_box, frozenset())
    own = frozenset(each.id for each in table.evening.on(device))
    return Sight(frozenset(table.seats_of(device)), own)


def own_game(table: Table, device: str) -> Table:
    """Gives a pupil's own turns as a game alone, which can be reviewed and saved like any other.

    It is refused for a device with no seat, and in a game whose turns do not stand on their own.
    """
    record, seats = table.record_so_far(), table.seats_of(device)
    if not (seats and mode_of(table.rules).scored):
        raise NotAllowed(t("Only whoever made this table can do that"))
    seat = seats[-1]
    turns = record.game.seats[seat].turns + table.still_plays(seat)
    chosen = {**table.rules.to_dict(), "mode": "classic", "order": "turns", "stake": 0}
    chosen |= {"shut": "scores-zero", "rounds": turns if turns in OPTIONS["rounds"].values else 99}
    rules = Rules.from_dict({key: chosen[key] for key in chosen if not blocker(key, chosen)})
    own = Record.new([table.names[seat]], rules)
    for action in record.actions[table.recent.rolled_off :]:
        if action.seat == seat and not (own.game.over or isinstance(action, Leave)):
            own = own.play(replace(action, seat=0))
    own_seat = replace(table.seats[seat], lent_since=None, lent_before=())
    evening = replace(table.evening, members=(replace(table.players[seat], brought=0),), won={})
    return replace(
        table, evening=evening, rules=rules, seats=(own_seat,), record=own, held=()
    ).replayed()
