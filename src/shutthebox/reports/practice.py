"""Practice: positions to answer, in sets on one rule of thumb, with the reason for each answer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import TypedDict

from shutthebox.analysis import thumb
from shutthebox.analysis.coach import weighed
from shutthebox.analysis.drills import Drill, drills
from shutthebox.analysis.measures import figure, label
from shutthebox.analysis.reasons import reason
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.aims import aim_for, aim_in
from shutthebox.analysis.solver.backward import gap_between
from shutthebox.analysis.solver.turn import Turn
from shutthebox.analysis.thumb import EXCEPTION
from shutthebox.engine import box, rulebook, story
from shutthebox.engine.actions import Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.record import Record
from shutthebox.engine.rules import STANDARD
from shutthebox.reports.history import count
from shutthebox.reports.history.weakness import own_seats
from shutthebox.table.refusals import NotNow
from shutthebox.text.message import Text, t
from shutthebox.text.values import joined

MOST_SLIPS = 300
STOCK_EACH = 60  # standard positions for each rule, at most
_MOST_TILES = 7  # open in one of those
_CLEARLY_WORSE = 0.3  # points, by which its tempting answer has to be wrong

_TOPICS = {key: (rule.name, rule.detail) for key, rule in thumb.RULES.items()} | {
    EXCEPTION: (
        t("The exceptions"),
        t("Here the rules of thumb go wrong. Look at which rolls would still fit afterwards."),
    )
}


class Slip(TypedDict):
    key: str  # the same for the same position
    id: str
    action: int
    played: float


class Topic(TypedDict):
    """All that can be asked about one rule of thumb, or about the exceptions."""

    rule: str
    name: Text
    detail: Text
    mistakes: list[Slip]  # the player's own, the latest first
    stock: list[str]  # the keys of standard positions


class Answer(TypedDict):
    flip: Tiles  # none if it is a number of dice
    dice: int
    words: Text
    figure: Text
    right: bool
    reason: Text


class Puzzle(TypedDict):
    tiles: Tiles
    open: Tiles
    dice: Dice  # none if the question is how many to roll
    situation: Text  # the game that it comes from
    label: Text
    choices: list[Answer]


def topics(games: Sequence[count.Game], device: str) -> list[Topic]:
    """Sorts the standard positions, and the mistakes of a device's own player, by their rules."""
    slips: dict[str, tuple[str, Slip]] = {}
    for game, own in own_seats(games, device):
        for action, seat, key, rule in game.judged.slips if game.judged else ():
            if seat == own and len(slips) < MOST_SLIPS:
                slip = Slip(key=key, id=game.entry.id, action=action, played=game.entry.played)
                slips.setdefault(key, (rule, slip))
    return [
        {
            "rule": key,
            "name": name,
            "detail": detail,
            "mistakes": [slip for rule, slip in slips.values() if rule == key],
            "stock": [each for each, drill in _stock().items() if drill.rule == key][:STOCK_EACH],
        }
        for key, (name, detail) in _TOPICS.items()
    ]


@cache
def _stock() -> dict[str, Drill]:
    """Gives the standard positions by their keys, shuffled, but the same way every time."""
    clear = [each for each in drills(STANDARD, _MOST_TILES) if _is_worth_asking(each)]
    Random(0).shuffle(clear)
    return {f"{''.join(map(str, each.tiles))} {sum(each.dice)}": each for each in clear}


def _is_worth_asking(drill: Drill) -> bool:
    """Leaves out close calls, and those that nobody gets wrong."""
    if isinstance(drill.best, int):
        return drill.cost >= _CLEARLY_WORSE / 3 and sum(drill.tiles) <= 9
    return drill.cost >= _CLEARLY_WORSE and len(drill.best) > 1 and drill.shows_its_rule


def from_stock(key: str) -> Puzzle:
    if not (drill := _stock().get(key)):
        raise NotNow(t("There is no such position"))
    game = Game.new()
    game = replace(game, seats=(game.seats[0]._replace(open=drill.tiles),))
    game = game.play(Roll(0, drill.dice)) if drill.dice else game
    return puzzle(aim_for(STANDARD, 1), game, 0)


def from_game(record: Record, action: int) -> Puzzle:
    """Gives the position at a choice, counted from 1, judged as the review judged it."""
    if 0 < action <= len(record.actions):
        game, seat = record.first(action - 1).game, record.actions[action - 1].seat
        if len(game.flips(seat) or game.throws(seat)) > 1:
            return puzzle(aim_in(game, record.goal), game, seat)
    raise NotNow(t("That choice is no longer in its game"))


def puzzle(aim: Aim, game: Game, seat: int) -> Puzzle:
    turn, own = Turn(aim, game, seat), game.seats[seat]
    ranked = [choice for choice, _ in weighed(turn)]
    situation = [rulebook.title(game.rules), *filter(None, [story.stage(game)])]
    if mode_of(game.rules).scored and game.round > 1:
        situation.append(t("your total is {total}", total=own.total))
    return {
        "tiles": box.full_box(game.rules),
        "open": own.open,
        "dice": own.dice if own.must_flip else (),
        "situation": joined(situation, " · "),
        "label": label(aim.measure, game.rules),
        "choices": [
            {
                "flip": each.flip or (),
                "dice": each.dice or 0,
                "words": each.text,
                "figure": figure(aim.measure, each.value, 1),
                "right": not gap_between(ranked[0].value, each.value),
                "reason": reason(turn, each.move).words,
            }
            for each in ranked
        ],
    }
