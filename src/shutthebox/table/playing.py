"""Commands that move a table's game on."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from shutthebox.analysis.bots import bot_action
from shutthebox.engine.actions import Action, Flip, Leave, Left, Roll
from shutthebox.engine.dice import Dice, throw
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.recordfile import action_from_json
from shutthebox.table import daily
from shutthebox.table.refusals import NotAllowed, NotNow
from shutthebox.table.table import DICE_KINDS, Table
from shutthebox.text.catalogue import ENGLISH, Catalogue
from shutthebox.text.message import t

if TYPE_CHECKING:
    from shutthebox.analysis.coach import Advice

BOT_PAUSE = 0.9  # seconds
HURRIED = 0.1  # of that pause


class Throw(NamedTuple):
    """A wish for the app's dice. They are thrown only once it is granted."""

    seat: int
    dice: int  # how many


Move = Throw | Roll | Flip | Left
MoveKind = Literal["throw", "roll", "flip", "left"]
_KINDS: dict[type[Move], MoveKind] = {Throw: "throw", Roll: "roll", Flip: "flip", Left: "left"}


def kinds_allowed(table: Table, seat: int) -> Sequence[MoveKind]:
    if table.enters_whole_turn(seat):
        return ["left"]
    return ["roll" if table.dice_kind == "real" else "throw", "flip"]


def act(
    table: Table, device: str, step: int, move: Move, rng: Random, enterable: Collection[int] = ()
) -> Table:
    """The step must be the seat's present one, so that a request cannot apply twice."""
    for_another = move.seat in enterable
    occupant = table.occupants[move.seat] if for_another else table.check_own(device, move.seat)
    table.in_play()
    if step != occupant.step:
        raise NotNow(t("That step is stale: the game has moved on"))
    if occupant.stand_in:
        raise NotNow(t("A bot is playing this seat: take it back first"))
    if (kind := _KINDS[type(move)]) not in kinds_allowed(table, move.seat):
        wrong = t('This table takes no "{kind}". {instead}', kind=kind)
        raise IllegalAction(wrong.given(instead=DICE_KINDS[table.dice_kind]))
    if occupant.stuck_on:
        raise NotNow(t("Your last throw is still to be answered"))
    action = Roll(move.seat, thrown(table, move.dice, rng)) if isinstance(move, Throw) else move
    after = play(table, action)
    if table.sums and isinstance(action, Roll) and _is_stuck(after):
        return table.with_occupant(move.seat, replace(occupant, stuck_on=action.dice)).revised()
    return (
        after.remarking(table.name_at(device), "entered", occupant.name) if for_another else after
    )


def thrown(table: Table, count: int, rng: Random) -> Dice:
    if not (day := table.day):
        return throw(count, rng)
    game = table.playing().game
    made = table.recent.moves[0].throws if game.mid_turn(0) else 0
    return daily.dice(day, game.round, made + 1, count)


def _is_stuck(table: Table) -> bool:
    return any(event.kind == "stuck" for event in table.playing().game.events)


def move_from_json(data: dict[str, Any]) -> Move:
    move = Throw(data["seat"], data["throw"]) if "throw" in data else action_from_json(data)
    assert not isinstance(move, Leave)  # That goes through `handover.hand_over`.
    return move


def pauses_before_bots(table: Table) -> float:
    """How long what is on show should stay there."""
    events = table.playing().game.events
    return 2.5 if any(each.kind in ("stuck", "shut", "start") for each in events) else 1


def play_bot(table: Table, seat: int, rng: Random) -> Table:
    """For one of `bots_due`. A perfect bot's first choice waits for the game to be solved."""
    record, strategy = table.playing(), table.occupants[seat].strategy
    assert strategy
    return play(table, bot_action(record.game, seat, strategy, rng, record.goal))


def play(table: Table, action: Action) -> Table:
    """Any action that the rules allow, whoever made it."""
    table.in_play()
    after = table.with_action(action)
    return (after.with_held_entries_played() if after.held else after).revised()


def may_hurry(table: Table, device: str) -> bool:
    """Whether a device may skip the bots' pauses: no other player is following them."""
    if not (table.bots_due() and table.has_a_say(device)):
        return False
    seats = zip(table.occupants, table.playing().game.seats, strict=True)
    return all(each.device in (device, None) or seat.gone for each, seat in seats)


def check_hint(table: Table, device: str, seat: int) -> None:
    table.check_own(device, seat)
    if not table.hints:
        raise NotAllowed(t("Hints are off at this table"))


def hint(table: Table, device: str, seat: int, catalogue: Catalogue = ENGLISH) -> "Advice":
    """The first in a game waits for it to be solved."""
    from shutthebox.analysis import coach

    check_hint(table, device, seat)
    record = table.in_play()
    return coach.hint(record.game, seat, record.goal, catalogue)
