"""Find the best flip: a position, with what each answer is worth and why."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypedDict

from shutthebox.analysis.coach import Choice, choices, figure, label
from shutthebox.analysis.review import is_mistake
from shutthebox.analysis.solver.aim import Aim, Measure
from shutthebox.analysis.solver.aims import aim_for, aim_in
from shutthebox.analysis.strategies import HABITS
from shutthebox.engine import box, rulebook, story
from shutthebox.engine.actions import Flip, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.record import Record
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.reports.history import count
from shutthebox.reports.history.judged import WORTH_PRACTISING
from shutthebox.table.refusals import NotNow
from shutthebox.table.view.captions import playable
from shutthebox.text.message import Message, Text, t
from shutthebox.text.values import joined, percent

MOST_SLIPS = 300


class Slip(TypedDict):
    key: str  # the same for the same position
    id: str
    action: int
    played: float


class Answer(TypedDict):
    flip: Tiles
    words: Text
    figure: Text
    right: bool
    reason: Text


class Puzzle(TypedDict):
    tiles: Tiles
    open: Tiles
    dice: Dice
    situation: Text
    label: Text
    choices: list[Answer]


def own_slips(games: Sequence[count.Game], device: str) -> list[Slip]:
    """Lists the mistakes of a device's own player, the latest first, and each position once."""
    slips: dict[str, Slip] = {}
    for game, own in _own_seats(games, device):
        for action, seat, key in game.judged.slips if game.judged else ():
            if seat == own and len(slips) < MOST_SLIPS:
                slips.setdefault(
                    key, Slip(key=key, id=game.entry.id, action=action, played=game.entry.played)
                )
    return list(slips.values())


def _own_seats(games: Sequence[count.Game], device: str) -> Iterator[tuple[count.Game, int]]:
    """Finds the seat of a device's own player in each game, the latest first.

    That is whoever gave no name, and whoever last had the device to themselves under one.
    """
    seats = [
        (game, [line for line in game.lines if line.device == device])
        for whole in reversed(games)
        for game in (*whole.play_offs, whole)
    ]
    named = (own[0].name for game, own in seats if len(own) == 1 and own[0].seat != game.entry.you)
    name = next(named, None)
    for game, own in seats:
        yield from ((game, e.seat) for e in own if e.seat == game.entry.you or e.name == name)


def stock_size() -> int:
    return len(_stock())


def from_game(record: Record, action: int) -> Puzzle:
    """Gives the position at a flip, counted from 1, judged as the review judged it."""
    if not (0 < action <= len(record.actions) and isinstance(record.actions[action - 1], Flip)):
        raise NotNow(t("That choice is no longer in its game"))
    game = record.first(action - 1).game
    return puzzle(aim_in(game, record.goal), game, record.actions[action - 1].seat)


def from_stock(number: int) -> Puzzle:
    if not 0 <= number < len(_stock()):
        raise NotNow(t("There is no such position"))
    tiles, dice = _stock()[number]
    game = Game.new()
    game = replace(game, seats=(game.seats[0]._replace(open=tiles),)).play(Roll(0, dice))
    return puzzle(aim_for(STANDARD, 1), game, 0)


@cache
def _stock() -> list[tuple[Tiles, Dice]]:
    """Lists each position that a standard turn can reach where the highest tile is the wrong flip.

    It is easier the more that the wrong flip gives up, and the fewer flips there are.
    """
    aim = aim_for(STANDARD, 1)
    worth = dict(
        zip(aim.moves.boxes, aim.turn((), False).positions[0, :, 0].tolist(), strict=False)
    )
    throws = {sum(dice): dice for dice in THROWS[2]}.values()
    reached, found = {box.fresh_box(STANDARD)}, []
    for tiles in filter(reached.__contains__, reversed(aim.moves.boxes)):
        for dice in throws:
            flips = box.flips(STANDARD, tiles, dice)
            after = {flip: box.without(tiles, flip) for flip in flips}
            reached.update(after.values())
            if len(flips) > 1:
                [obvious] = HABITS["highest"].flips(tiles, dice, flips)
                cost = max(map(worth.__getitem__, after.values())) - worth[after[obvious]]
                found += [(-cost / len(flips), tiles, dice)] * (cost >= WORTH_PRACTISING)
    return [(tiles, dice) for _, tiles, dice in sorted(found)]


def puzzle(aim: Aim, game: Game, seat: int) -> Puzzle:
    ranked, own = choices(aim, game, seat), game.seats[seat]
    wrong = [each for each in ranked if is_mistake(ranked[0], each)]
    several = mode_of(game.rules).scored and game.round > 1
    situation = [
        rulebook.title(game.rules),
        *filter(None, [story.stage(game)]),
        *[t("your total is {total}", total=own.total)] * several,
    ]
    return {
        "tiles": box.full_box(game.rules),
        "open": own.open,
        "dice": own.dice,
        "situation": joined(situation, " · "),
        "label": label(aim.measure, game.rules),
        "choices": [
            {
                "flip": each.flip or (),
                "words": each.text,
                "figure": figure(aim.measure, each.value, 1),
                "right": each not in wrong,
                "reason": _reason(
                    aim.measure,
                    game,
                    seat,
                    [(ranked[0], each)] if each in wrong else [(each, other) for other in wrong],
                ),
            }
            for each in ranked
        ],
    }


def _reason(measure: Measure, game: Game, seat: int, pairs: list[tuple[Choice, Choice]]) -> Text:
    """Says why one flip is better than another: by a simple fact, or by the solver's figures."""
    if not pairs:
        return t("Every choice is as good here.")
    for better, worse in pairs:
        left = (box.without(game.to_flip(seat), each.flip or ()) for each in (better, worse))
        if fact := _simple_fact(game.rules, *left):
            return fact.given(best=_added(better), other=_added(worse))
    for decimals in range(1, 7):  # as few as will tell the two apart
        one, two = (figure(measure, each.value, decimals) for each in pairs[0])
        if str(one) != str(two):
            break
    best, other = map(_added, pairs[0])
    figures = t("{measure}: {one} with {best}, against {two} with {other}.", one=one, two=two)
    return figures.given(measure=label(measure, game.rules), best=best, other=other)


def _added(choice: Choice) -> str:
    return "+".join(map(str, choice.flip or ()))


def _simple_fact(rules: Rules, good: Tiles, bad: Tiles) -> Message | None:
    """Finds a fact about the tiles that two flips leave, which is in the first one's favour."""
    if not good:
        return t("Shutting {best} leaves no tile at all.")
    counts = [box.dice_allowed(rules, left) for left in (good, bad)]
    more, fewer = (
        max(playable(rules, left, count) for count in allowed)
        for left, allowed in zip((good, bad), counts, strict=True)
    )
    if more > fewer and counts == [(2,), (2,)]:
        throws = t(
            "Shutting {best} leaves {more} of the 36 rolls playable, and {other} leaves {fewer}."
        )
        return throws.given(more=more, fewer=fewer)
    if more > fewer:
        chance = t(
            "Shutting {best} leaves {more} of the rolls playable, and {other} leaves {fewer}."
        )
        return chance.given(more=percent(more / 36), fewer=percent(fewer / 36))
    low, high = (box.score(rules, left) for left in (good, bad))
    if low < high and mode_of(rules).scored:
        stuck = t("Shutting {best} leaves a score of {low}. Shutting {other} leaves {high}.")
        return stuck.given(low=low, high=high)
    return None
