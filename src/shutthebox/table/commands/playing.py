"""Moving a table's game on: by a person's action, or by a bot's."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from shutthebox.analysis.bots import bot_action
from shutthebox.engine.actions import Action, Flip, Left, Roll, Score, WholeTurn
from shutthebox.engine.dice import Dice, throw
from shutthebox.engine.errors import IllegalAction
from shutthebox.table import challenge, daily, permissions
from shutthebox.table.dice_kinds import DICE_KINDS
from shutthebox.table.limits import MOST_ACTIONS
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.table import Table
from shutthebox.text.message import t


class Throw(NamedTuple):
    """A request for the app's dice. They are thrown only once the table has accepted it."""

    seat: int
    dice: int  # how many


Move = Throw | Roll | Flip | WholeTurn
_KINDS = {Throw: "throw", Roll: "roll", Flip: "flip", Left: "left", Score: "score"}


def kinds_allowed(table: Table, seat: int) -> Sequence[str]:
    if table.enters_whole_turn(seat):
        return ["left", "score"]
    return ["roll" if table.dice_kind == "real" else "throw", "flip"]


def act(
    table: Table,
    device: str,
    step: int,
    move: Move,
    rng: Random,
    enterable: Collection[int] = (),
    today: str = "",
) -> Table:
    """Plays a person's move. `today` is the player's own date, which a day's game needs."""
    if not (for_another := move.seat in enterable):
        enforce(permissions.why_not_play(table, device, move.seat))
    table.record_in_play()  # This refuses a game that has not started, or was ended early.
    check_step(table, move.seat, step)
    if (seat := table.seats[move.seat]).lent:
        raise NotNow(t("A bot is playing this seat: take it back first"))
    if (kind := _KINDS[type(move)]) not in kinds_allowed(table, move.seat):
        wrong = t('This table takes no "{kind}". {instead}', kind=kind)
        raise IllegalAction(wrong.given(instead=DICE_KINDS[table.dice_kind]))
    if seat.stuck_on:
        raise NotNow(t("Your last roll is still to be answered"))
    if table.day and not table.actions:
        table = replace(table, on_its_day=daily.in_time(table.day, today))
    action = Roll(move.seat, thrown(table, move.dice, rng)) if isinstance(move, Throw) else move
    after = play(table, action)
    if table.does_sums(move.seat) and isinstance(action, Roll) and _is_stuck(after):
        return table.with_seat(move.seat, replace(seat, stuck_on=action.dice))
    return after.with_remark(device, "entered", table.names[move.seat]) if for_another else after


def check_step(table: Table, seat: int, step: int) -> None:
    """Refuses any step but the seat's present one, so that a request cannot apply twice."""
    if step != table.seats[seat].step:
        raise NotNow(t("That step is stale: the game has moved on"))


def thrown(table: Table, count: int, rng: Random) -> Dice:
    """Throws the app's dice. In a challenge or a day's game, they follow from its seed."""
    if not (seed := table.seed):
        return throw(count, rng)
    game = table.record_so_far().game
    made = table.recent.moves[0].throws if game.mid_turn(0) else 0
    if table.challenge:
        seed = table.challenge.seed_for(challenge.mark_of(table.seats[0].person))
    return challenge.dice(seed, game.round, made + 1, count)


def _is_stuck(table: Table) -> bool:
    return any(event.kind == "stuck" for event in table.record_so_far().game.events)


def play_bot(table: Table, seat: int, rng: Random) -> Table:
    """Plays one action for a seat that is in `Table.bots_due`."""
    record, strategy = table.record_so_far(), table.strategy(seat)
    assert strategy
    return play(table, bot_action(record.game, seat, strategy, rng, record.goal))


def play(table: Table, action: Action) -> Table:
    """Plays any action that the rules allow, whoever made it, and then any held actions due."""
    if len(table.record_in_play().actions) + len(table.held) >= MOST_ACTIONS - len(table.seats):
        raise NotNow(t("This game is too long to go on: end it, and begin another"))
    after = table.with_action(action)
    return after.with_held_played() if after.held else after


def hurry(table: Table, device: str) -> Table:
    """Has the bots skip their pauses, if this device may ask for that."""
    wanted = not table.hurried and permissions.may_hurry(table, device)
    return replace(table, hurried=True) if wanted else table
