"""Taking the latest action back."""

from collections.abc import Sequence
from dataclasses import replace

from shutthebox.engine.actions import Action, Flip, Leave, Left, Roll, Score, WholeTurn, score_of
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.game import Game
from shutthebox.table import permissions
from shutthebox.table.held import Held, point_of
from shutthebox.table.refusals import NotAllowed, NotNow, Refusal, enforce
from shutthebox.table.remarks import Kind
from shutthebox.table.table import Table
from shutthebox.text.message import t

_UNDONE: dict[type[Action], Kind] = {
    Roll: "undid-throw",
    Flip: "undid-flip",
    Left: "undid-turn",
    Score: "undid-turn",
    Leave: "undid-leaving",
}
_FLIPS_ONLY = Refusal(
    IllegalAction, t("Only a choice of tiles can be taken back, and only until the next roll")
)
_NOTHING = t("There is nothing to take back")


def undo(table: Table, device: str, revision: int) -> Table:
    """Takes back the latest action by a person, with any that bots have made since.

    Turns that a correction has set aside are later than every turn in the record, so they are taken
    back first.
    """
    if table.seats_of(device) and _is_stale(table, device, revision):
        raise NotNow(t("That revision is stale: the game has moved on"))
    table.record_so_far()  # This refuses a game that has not started.
    enforce(why_not_undo(table, device))
    latest = _latest_by_a_person(table, device)
    assert latest
    index, action = latest
    if index < len(table.actions):
        after = _rewound(table, index)
        round_ = after.record_so_far().game.round
    elif held := _last_held_turn(table):
        after = _without_held_from(table, held.point(table.record_so_far().game))
        round_ = held.round
    else:
        after = table.with_seat(action.seat, replace(table.seats[action.seat], stuck_on=()))
        round_ = 0
    if isinstance(action, Leave):
        after = after.with_member(table.seats[action.seat].person, sitting_out=False)
    was = score_of(table.rules, action) if isinstance(action, WholeTurn) else ""
    return after.with_remark(device, _UNDONE[type(action)], table.names[action.seat], round_, was)


def _rewound(table: Table, index: int) -> Table:
    """Takes the action at this index out of the record, with later actions that depend on it."""
    actions = table.actions
    since = actions[index + 1 :] if _plays_apart(table) else ()
    after = table.replayed(actions[:index] + since)
    undone = {action.seat for action in actions[index : len(actions) - len(since)]}
    untouched = _untouched(table.record_so_far().game, after.record_so_far().game) - undone
    seats = tuple(
        replace(
            each.rewound(index),
            step=each.step + (number not in untouched),
            stuck_on=each.stuck_on if number in untouched else (),
        )
        for number, each in enumerate(table.seats)
    )
    after = replace(after, seats=seats)
    return _without_held_from(after, point_of(after.record_so_far().game)) if table.held else after


def _without_held_from(table: Table, point: tuple[int, int]) -> Table:
    game = table.record_so_far().game
    return replace(table, held=tuple(each for each in table.held if each.point(game) < point))


def _untouched(was: Game, now: Game) -> set[int]:
    """Gives the seats that face the same choice as before an undo, and may be making it."""
    return {seat for seat in {*was.to_move} & {*now.to_move} if was.seats[seat] == now.seats[seat]}


def _plays_apart(table: Table) -> bool:
    """Says whether a player can undo their last action and leave others' later actions alone.

    At own pace no seat depends on another, unless there was a roll-off or a bot has a seat. Just
    after someone has left, the answer is no, so that an undo takes back the leaving.
    """
    if not table.takes_latecomers or (table.actions and isinstance(table.actions[-1], Leave)):
        return False
    seats = zip(table.players, table.seats, strict=True)
    return not any(member.bot or seat.lent or seat.lent_before for member, seat in seats)


def _is_stale(table: Table, device: str, revision: int) -> bool:
    """Says whether an undo was asked for at a revision that is out of date.

    Where all play apart, others' moves do not count: only a later remark about one of the device's
    own players does, as when the same undo is sent twice.
    """
    if not _plays_apart(table):
        return revision != table.revision
    own = [table.names[seat] for seat in table.seats_of(device)]
    return any(each.revision > revision and each.player in own for each in table.remarks)


def why_not_undo(table: Table, device: str) -> Refusal | None:
    """Gives the refusal that an undo would get. It depends on the action that would go."""
    if not table.seats_of(device):
        return Refusal(NotAllowed, t("Only a player can undo"))
    if table.following:
        return Refusal(NotNow, t("The rematch has begun, so this game stands"))
    if table.ended_early:
        return Refusal(NotNow, t("The game has been ended"))
    if table.seed:
        return Refusal(NotAllowed, t("A game with the same dice for everyone has no undo"))
    if table.status == "over" and (refusal := permissions.why_not_lead(table, device)):
        return refusal
    if not (latest := _latest_by_a_person(table, device)):
        thrown = table.dice_kind == "app" and table.actions
        return _FLIPS_ONLY if thrown else Refusal(IllegalAction, _NOTHING)
    return _why_not_take_back(table, device, *latest)


def _why_not_take_back(table: Table, device: str, index: int, action: Action) -> Refusal | None:
    member, app_dice = table.players[action.seat], table.dice_kind == "app"
    overtaken = index < len(table.actions) - 1 and not _plays_apart(table)
    if app_dice and (isinstance(action, Roll) or overtaken):
        return _FLIPS_ONLY
    if isinstance(action, Leave):
        if _plays_apart(table):
            return Refusal(NotNow, _NOTHING)
        if permissions.speaks_for(table, device, member, ()) and (
            member.bot or device == table.evening.maker
        ):
            return None
        last = table.remarks[-1] if table.remarks else None
        removed = last and last.kind == "removed" and last.player == member.name
        if removed and device == member.device:
            by_another = t("Someone else took you out of the game, so it is for them to undo")
            return Refusal(NotAllowed, by_another)
    only_your_own = app_dice or table.evening.led
    return permissions.why_not_play(table, device, action.seat) if only_your_own else None


def _last_held_turn(table: Table) -> Held | None:
    turns = (each for each in reversed(table.held) if isinstance(each.action, WholeTurn))
    return next((each for each in turns if each.could_count(table.record_so_far().game)), None)


def _latest_by_a_person(table: Table, device: str) -> tuple[int, Action] | None:
    """Finds the action to take back, and its index.

    A held turn or a `stuck_on` throw is not in the record, so its index is the record's length.
    """
    actions = table.actions
    seats: Sequence[int] = (
        table.seats_of(device) if _plays_apart(table) else range(len(table.seats))
    )
    if held := _last_held_turn(table):
        return len(actions), held.action
    for seat in seats:
        if dice := table.seats[seat].stuck_on:
            return len(actions), Roll(seat, dice)
    for index in reversed(range(len(actions))):
        if (action := actions[index]).seat not in seats:
            continue
        since = table.seats[action.seat].lent_since
        by_a_bot = table.players[action.seat].bot or (since is not None and index >= since)
        if not by_a_bot or isinstance(action, Leave):
            return index, action
    return None
