"""Who may see what, and who may do what. Commands enforce this, and the view offers by it.

Each `why_not` function gives the refusal that a device would get, or None if it may go ahead.
`waited_for` are the seats that the table has waited long enough for: see `attendance`.
"""

from collections.abc import Collection
from typing import Literal

from shutthebox.engine.actions import Leave
from shutthebox.table.evening import Member
from shutthebox.table.refusals import NotAllowed, NotNow, Refusal
from shutthebox.table.table import Table
from shutthebox.text.message import t

# Where a seat can go: to a stand-in; to nobody; to the device that asks; back to its player; out of
# the game; or home, which is out of the game only if it still has turns to play.
To = Literal["bot", "free", "me", "back", "gone", "home"]

_NOT_YOURS = Refusal(NotAllowed, t("That is not your seat"))
_NO_SAY = Refusal(NotAllowed, t("Only the players, or whoever made the table, can do that"))
_NOT_THE_MAKER = Refusal(NotAllowed, t("Only whoever made this table can do that"))
_NOT_STARTED = Refusal(NotNow, t("The game has not started"))
_NOT_OVER = Refusal(NotNow, t("The game is not over"))
_MOVED_ON = Refusal(NotNow, t("The table has moved on to another game"))
_STANDS = Refusal(NotNow, t("The next game has started, so this one stands"))
_PLAY_IT_OUT = Refusal(NotAllowed, t("This game waits for you to play it out"))
_NOT_WAITED_FOR = Refusal(
    NotAllowed, t("That is not your seat, and the table has not waited long for it")
)

# Seeing


def sees_everything(table: Table, device: str) -> bool:
    """Says whether a device may see everyone's play. In a class, only the teacher may."""
    return not table.evening.led or device == table.evening.maker


def is_projector(table: Table, device: str) -> bool:
    """Says whether a device is the class's screen. A device with a pupil on it never is."""
    return device in table.evening.projectors and not table.evening.on(device)


def why_not_see_everything(table: Table, device: str) -> Refusal | None:
    return None if sees_everything(table, device) else _NOT_THE_MAKER


def why_not_see_results(table: Table, device: str) -> Refusal | None:
    return None if is_projector(table, device) else why_not_see_everything(table, device)


def why_not_review(table: Table) -> Refusal | None:
    if not table.hints and table.status != "over":
        return Refusal(
            NotAllowed, t("Hints are off at this table, so the review waits for the end")
        )
    return None


def why_not_hint(table: Table, device: str, seat: int) -> Refusal | None:
    off = None if table.hints else Refusal(NotAllowed, t("Hints are off at this table"))
    return why_not_play(table, device, seat) or off


# Running the table


def has_a_say(table: Table, device: str) -> bool:
    return device == table.evening.maker or any(each.device == device for each in table.players)


def why_not_have_a_say(table: Table, device: str) -> Refusal | None:
    return None if has_a_say(table, device) else _NO_SAY


def why_not_lead(table: Table, device: str) -> Refusal | None:
    """Lets the maker run a table, and any player too unless the evening is `led`."""
    if device == table.evening.maker:
        return None
    return why_not_have_a_say(table, device) or (_NOT_THE_MAKER if table.evening.led else None)


def why_not_change(table: Table) -> Refusal | None:
    """Lets people come and go only at an evening's latest table, and never at a challenge's."""
    if table.challenge and not table.day:
        return Refusal(NotNow, t("Others join a challenge by its link"))
    return _MOVED_ON if table.following else None


def why_not_set_up(table: Table, device: str) -> Refusal | None:
    """Lets whoever runs a table change its rules, seat a bot or start, while in the lobby."""
    started = Refusal(NotNow, t("The game has started, so its rules stand"))
    return why_not_lead(table, device) or (started if table.record else why_not_change(table))


def why_not_choose_starter(table: Table, device: str) -> Refusal | None:
    """Lets whoever runs a kept score choose who starts, until the first turn is entered."""
    rivals = table.dice_kind == "score-only" and len(table.seats) > 1
    open_question = rivals and table.status == "playing" and not (table.actions or table.held)
    settled = Refusal(NotNow, t("Who starts is chosen before the first turn of a kept score"))
    return why_not_lead(table, device) or (None if open_question else settled)


def why_not_switch(table: Table, device: str) -> Refusal | None:
    return why_not_lead(table, device) or why_not_change(table)


def why_not_set_pace(table: Table, device: str) -> Refusal | None:
    if not table.evening.open or table.evening.led:
        return Refusal(NotNow, t("Only a game between friends' own phones can go on over days"))
    return why_not_change(table) or (None if device == table.evening.maker else _NOT_THE_MAKER)


def why_not_make_projector(table: Table, device: str) -> Refusal | None:
    return None if table.evening.led and device == table.evening.maker else _NOT_THE_MAKER


def why_not_keep_door(table: Table, device: str) -> Refusal | None:
    """Lets only a teacher admit names and remove them, at the evening's latest table."""
    return why_not_make_projector(table, device) or (_MOVED_ON if table.following else None)


def why_not_share(table: Table, device: str) -> Refusal | None:
    if not table.seed:
        return Refusal(NotNow, t("Only a challenge, or the day's game, has a link"))
    return None if device == table.evening.maker else _NOT_THE_MAKER


def why_not_correct(table: Table, device: str) -> Refusal | None:
    return why_not_lead(table, device) or (_STANDS if table.stands else None)


def why_not_end(table: Table, device: str, waited_for: Collection[int]) -> Refusal | None:
    if refusal := why_not_lead(table, device) or (None if table.record else _NOT_STARTED):
        return refusal
    if table.seed:
        return _PLAY_IT_OUT
    if device != table.evening.maker and not any(seat in waited_for for seat in table.to_move):
        return Refusal(
            NotAllowed, t("Only whoever made the table can end a game that is not held up")
        )
    return None


def why_not_rematch(table: Table, device: str) -> Refusal | None:
    return why_not_lead(table, device) or (None if table.status == "over" else _NOT_OVER)


def tied(table: Table) -> list[int]:
    """Gives the seats for a play-off, if there could be one."""
    winners = table.outcome.winners if table.outcome else ()
    here = [seat for seat in winners if not table.players[seat].sitting_out]
    return here if len(here) > 1 and not table.evening.led else []


def why_not_play_off(table: Table, device: str) -> Refusal | None:
    if refusal := why_not_rematch(table, device) or why_not_correct(table, device):
        return refusal
    return None if tied(table) else Refusal(NotNow, t("There is no tie to play off"))


def why_not_go_back(table: Table, device: str) -> Refusal | None:
    """Lets a new table be withdrawn until a person has played at it.

    Bots' actions do not count, since bots play without being asked.
    """
    if refusal := why_not_lead(table, device) or why_not_change(table):
        return refusal
    by_a_person = (
        isinstance(action, Leave) or not table.strategy(action.seat) for action in table.actions
    )
    if not table.previous or table.status == "over" or any(by_a_person):
        return _STANDS
    return _STANDS if any(seat.stuck_on for seat in table.seats) else None


def may_hurry(table: Table, device: str) -> bool:
    """Says whether a device may skip the bots' pauses: no other player is following them."""
    if not (table.bots_due() and has_a_say(table, device)):
        return False
    seats = zip(table.players, table.record_so_far().game.seats, strict=True)
    return all(each.device in (device, None) or seat.gone for each, seat in seats)


# People and their seats


def why_not_play(table: Table, device: str, seat: int) -> Refusal | None:
    own = 0 <= seat < len(table.seats) and table.players[seat].device == device
    return None if own else _NOT_YOURS


def why_not_join(table: Table, device: str) -> Refusal | None:
    return why_not_change(table) or (None if table.evening.open else why_not_lead(table, device))


def why_not_deal_in(table: Table, device: str, member: Member) -> Refusal | None:
    own = member.device == device and device not in table.evening.barred
    return why_not_change(table) or (None if own else why_not_lead(table, device))


def why_not_rename(table: Table, device: str, member: Member) -> Refusal | None:
    if device not in (member.device, table.evening.maker):
        return _NOT_YOURS
    return why_not_change(table) or (why_not_lead(table, device) if table.evening.led else None)


def speaks_for(table: Table, device: str, member: Member, waited_for: Collection[int]) -> bool:
    """Says whether a device may give someone's seat away. Whoever leads may send a bot away."""
    if device in (member.device, table.evening.maker) or table.seat_of.get(member.id) in waited_for:
        return True
    return bool(member.bot) and not why_not_lead(table, device)


def why_not_leave(
    table: Table, device: str, member: Member, waited_for: Collection[int]
) -> Refusal | None:
    """Lets someone be taken out of the lobby, or out of the queue for the next game."""
    if table.record and member.id in table.seat_of:
        started = Refusal(NotNow, t("The game has started: hand the seat to a bot instead"))
        return why_not_have_a_say(table, device) or started
    own = speaks_for(table, device, member, waited_for)
    return why_not_change(table) or (None if own else _NOT_YOURS)


def why_not_hand_over(
    table: Table, device: str, seat: int, to: To, waited_for: Collection[int]
) -> Refusal | None:
    if refusal := (None if table.record else _NOT_STARTED) or why_not_change(table):
        return refusal
    member = table.players[seat] if 0 <= seat < len(table.seats) else None
    if to == "me":
        welcome = device not in table.evening.barred
        open_to_it = member and ((member.free and welcome) or member.device == device)
        return None if open_to_it else Refusal(NotNow, t("That seat is not free"))
    if to == "back":
        owed = member and owner_of(table, device, seat)
        not_yours = Refusal(NotNow, t("That seat is not yours to give back"))
        return why_not_lead(table, device) or (None if owed else not_yours)
    if not (member and speaks_for(table, device, member, waited_for)):
        return _NOT_WAITED_FOR
    if table.seed:
        return _PLAY_IT_OUT
    if member.bot and to in ("bot", "free"):
        return Refusal(NotNow, t("That seat is a bot's own"))
    return why_not_lead(table, device) if to == "bot" and table.evening.led else None


def owner_of(table: Table, device: str, seat: int) -> str | None:
    """Gives the device that a seat would go back to: from a stand-in, or from this device."""
    member = table.players[seat]
    if table.seats[seat].lent and member.device:
        return member.device
    return member.former if member.device in (device, None) else None
