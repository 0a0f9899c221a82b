"""Doing the sums yourself: what a child is told, and what is kept from them.

A throw that fits no flip would end the turn at once, for all to see. So the table keeps it out of
the record, as its player's `stuck_on`, until they say that they are stuck.
"""

from collections.abc import Iterable
from dataclasses import replace

from shutthebox.engine import box
from shutthebox.engine.actions import Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import OPTIONS, STANDARD, Rules
from shutthebox.table import permissions
from shutthebox.table.commands.playing import check_step
from shutthebox.table.commands.seating import member_of
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.table import Table
from shutthebox.text.message import Text, t, tn
from shutthebox.text.values import joined, listed


def switch(
    table: Table,
    device: str,
    sums: bool | None = None,
    ranking: bool | None = None,
    person: str | None = None,
) -> Table:
    """Switches the ranking on or off, or the sums: for one `person`, or else for everyone.

    Unlike the rules, these can change in mid-game.
    """
    enforce(permissions.why_not_switch(table, device))
    evening = table.evening if ranking is None else replace(table.evening, ranking=ranking)
    if sums is not None and person:
        evening = evening.with_member(member_of(table, person).id, sums=sums)
    elif sums is not None:
        members = tuple(replace(each, sums=None) for each in evening.members)
        evening = replace(evening, sums=sums, members=members)
    table = replace(table, evening=evening)
    return told_when_stuck(table, [seat for seat in table.to_move if not table.does_sums(seat)])


def throw_to_answer(table: Table, seat: int) -> Dice:
    """Gives the throw that a seat has to work out, if any, whether or not a flip fits it."""
    if seat not in table.to_move or table.strategy(seat):
        return ()
    own = table.record_so_far().game.seats[seat]
    to_work_out = own.dice if own.must_flip and table.does_sums(seat) else ()
    return table.seats[seat].stuck_on or to_work_out


def admit_stuck(table: Table, device: str, seat: int, step: int) -> Table:
    enforce(permissions.why_not_play(table, device, seat))
    check_step(table, seat, step)
    if not (table.seats[seat].stuck_on and seat in table.to_move):
        raise IllegalAction(t("You are not stuck"))
    return told_when_stuck(table, [seat])


def told_when_stuck(table: Table, seats: Iterable[int]) -> Table:
    """Plays each of these seats' `stuck_on` throws into the record, so that they are stuck."""
    for seat in seats:
        if seat in table.to_move and (dice := table.seats[seat].stuck_on):
            table = table.with_action(Roll(seat, dice), stuck_on=())
    return table


def reply(table: Table, device: str, seat: int, tiles: Tiles) -> Text:
    """Answers a child's try, without giving the answer away. Empty `tiles` means "none fit"."""
    enforce(permissions.why_not_play(table, device, seat))
    if not (dice := throw_to_answer(table, seat)):
        raise NotNow(t("There is no roll to answer"))
    rules, tiles = table.rules, box.check_tiles(table.rules, tiles)
    flips = box.flips(rules, table.record_so_far().game.to_flip(seat), dice)
    if tiles in flips or not (tiles or flips):
        return t("That is right!")
    if not tiles:
        look = tn(
            "Look again: you can do it with one tile.",
            "Look again: you can do it with {count} tiles.",
        )
        return look.given(count=len(flips[0]))
    made = t("{tiles} make {total}.") if len(tiles) > 1 else t("That tile is {total}.")
    said = made.given(tiles=listed(tiles), total=sum(tiles))
    if sum(tiles) in box.numbers_made(rules.operations, dice):
        return joined([said, t("Good adding, but there is a rule."), _rule(rules, "moves")])
    if rules.operations != STANDARD.operations and len(dice) == 2:
        return joined([said, _rule(rules, "operations")])
    by_faces = rules.moves in ("faces", "single")
    return joined([said, _rule(rules, "moves") if by_faces else t("Count the dots again.")])


def _rule(rules: Rules, option: str) -> Text:
    return OPTIONS[option].wording(getattr(rules, option)).rule


def other_ways(rules: Rules, left: Tiles, flipped: Tiles, dice: Dice) -> list[Tiles]:
    """Lists the other flips that add up to the same as `flipped`, which left the tiles `left`."""
    every = box.flips(rules, tuple(sorted({*left, *flipped})), dice)
    return [tiles for tiles in every if sum(tiles) == sum(flipped) and tiles != flipped]
