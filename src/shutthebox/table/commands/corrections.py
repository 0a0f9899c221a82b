"""Putting right one turn of a kept score, and leaving the others as they were."""

from dataclasses import replace
from typing import NamedTuple, TypedDict

from shutthebox.engine import story
from shutthebox.engine.actions import Left, WholeTurn, score_of
from shutthebox.engine.box import Tiles
from shutthebox.engine.errors import IllegalAction
from shutthebox.table import permissions
from shutthebox.table.held import Held, in_order
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.seat import Seat
from shutthebox.table.table import Table
from shutthebox.text.message import Text, t, tn
from shutthebox.text.names import called
from shutthebox.text.subject import About, Cast
from shutthebox.text.values import joined

_GOES_OUT = About(t("You go out in round {round}."), t("{name} goes out in round {round}."))
_BACK_IN = About(t("You are not out after all."), t("{name} is not out after all."))
_NEXT = About(
    t("Next to enter is your turn in round {round}."),
    t("Next to enter is {name}'s turn in round {round}."),
)


class Turn(NamedTuple):
    """A cell of the score sheet."""

    round: int  # from 1
    seat: int


class Preview(TypedDict):
    left: Tiles | None  # as the turn was entered, unless that was as a score
    score: int
    consequences: list[Text]
    chips: Text | None


def correct(table: Table, device: str, revision: int, round: int, entry: WholeTurn) -> Table:
    """Replaces one seat's turn in one round with another entry.

    If the evening's next table is waiting in the lobby, the chips carried to it are corrected too.
    If the correction means that this game is not over, that next table is withdrawn.
    """
    enforce(permissions.why_not_correct(table, device))
    if revision != table.revision:
        raise NotNow(t("That revision is stale: the game has moved on"))
    turn = Turn(round, entry.seat)
    was, after = _corrected(table, turn, entry)
    if after is table:
        return table
    if table.following:
        paid = table.evening.with_winnings(table.id, after.winnings)
        after = replace(after, evening=paid if after.status == "over" else paid.without_latest())
    scores = score_of(table.rules, was), score_of(table.rules, entry)
    return after.with_remark(device, "corrected", table.names[turn.seat], turn.round, *scores)


def preview(table: Table, turn: Turn, entry: WholeTurn | None = None) -> Preview:
    """Says how a turn was entered, and what would follow from changing that to `entry`."""
    was, after = _corrected(table, turn, entry)
    gains = zip(table.names, table.chips, after.chips, strict=True)
    moved = [joined([called(name), f"{now - old:+}"]) for name, old, now in gains if now != old]
    return {
        "left": was.tiles if isinstance(was, Left) else None,
        "score": score_of(table.rules, was),
        "consequences": _consequences(table, after, turn.seat),
        "chips": t("Chips move: {gains}.", gains=joined(moved, ", ")) if moved else None,
    }


def _corrected(table: Table, turn: Turn, entry: WholeTurn | None) -> tuple[WholeTurn, Table]:
    """Gives a turn as it was entered, and the table with `entry` in its place.

    Every action is taken out of the record and held, and then the actions that still fit are
    played.
    """
    record = table.record_so_far()
    if table.dice_kind != "score-only":
        raise IllegalAction(t("Only a kept score can be corrected"))
    everything, rolled_off = _all_held(table), table.recent.rolled_off
    index, was = _find(table, everything, turn)
    if entry is None or entry == was:
        return was, table
    everything[index] = Held(*turn, entry)
    rewound = replace(
        table.replayed(record.actions[:rolled_off]),
        seats=tuple(each.rewound(rolled_off) for each in table.seats),
        held=in_order(everything, record.game),
    )
    after = rewound.with_held_played()
    if after.record_so_far().game.over or _held_turns(after, counting=True):
        after = replace(after, ended_early=False)  # It has a result after all, or turns to ask for.
    return was, replace(after, seats=_with_steps(table, after))


def _all_held(table: Table) -> list[Held]:
    played = (
        Held(game.round, game.to_move[0], action, table.seats[action.seat].was_lent(index))
        for index, (game, action, _) in enumerate(table.record_so_far().steps())
        if not game.contenders
    )
    return [*played, *table.held]


def _find(table: Table, everything: list[Held], turn: Turn) -> tuple[int, WholeTurn]:
    for index, each in enumerate(everything):
        if (each.round, each.turn_of) == turn and isinstance(each.action, WholeTurn):
            return index, each.action
    if not 0 <= turn.seat < len(table.seats):
        raise IllegalAction(t("There is no seat {seat}", seat=turn.seat))
    missing = t("No turn of {name}'s was entered in round {round}", round=turn.round)
    raise IllegalAction(missing.given(name=called(table.names[turn.seat])))


def _with_steps(before: Table, after: Table) -> tuple[Seat, ...]:
    """Gives the seats with their steps raised, so that requests sent earlier are refused.

    A seat that is still due to play the same turn keeps its step: its player may be entering it.
    """
    was, now = before.record_so_far().game, after.record_so_far().game
    same = before.to_move if (before.to_move, was.round) == (after.to_move, now.round) else ()
    return tuple(
        replace(each, step=before.seats[seat].step + (seat not in same))
        for seat, each in enumerate(after.seats)
    )


def _held_turns(table: Table, counting: bool) -> int:
    game = table.record_so_far().game
    turns = (each for each in table.held if isinstance(each.action, WholeTurn))
    return sum(each.could_count(game) == counting for each in turns)


def _consequences(before: Table, after: Table, seat: int) -> list[Text]:
    """Says what a correction changes. Only the corrected seat can go out or come back."""
    was, now = before.record_so_far().game, after.record_so_far().game
    cast, own = Cast(before.names, before.you), now.seats[seat]
    said: list[Text] = []
    if own.out and (not was.seats[seat].out or own.turns != was.seats[seat].turns):
        said.append(cast.say(_GOES_OUT, [seat], round=own.turns))
    elif was.seats[seat].out and not own.out:
        said.append(cast.say(_BACK_IN, [seat]))
    if now.over and (was.outcome != now.outcome or was.round != now.round):
        if not was.over or was.round != now.round:
            said.append(t("The game ends in round {round}.", round=now.round))
        said.append(story.ending(now, after.you))
    elif before.status == "over" and after.status != "over":
        said.append(t("The game is not over after all."))
    if (lost := _held_turns(after, counting=False) - _held_turns(before, counting=False)) > 0:
        dropped = tn("{count} later turn no longer counts.", "{count} later turns no longer count.")
        said.append(dropped.given(count=lost))
    if said and after.to_move and (before.to_move, was.round) != (after.to_move, now.round):
        said.append(cast.say(_NEXT, after.to_move[:1], round=now.round))
        if kept := _held_turns(after, counting=True):
            later = tn("{count} later turn is kept.", "{count} later turns are kept.")
            said.append(later.given(count=kept))
    return said
