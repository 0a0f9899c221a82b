"""The words about one table's rules."""

from collections.abc import Mapping
from typing import TypedDict

from shutthebox.analysis.strategies import OFFERED
from shutthebox.engine import rulebook
from shutthebox.engine.box import Tiles, flips, fresh_box, full_box, score
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules
from shutthebox.table import challenge, daily
from shutthebox.table.challenge import rules_alone
from shutthebox.table.table import Table
from shutthebox.text.message import Text


class Example(TypedDict):
    dice: Dice
    flip: Tiles


class About(TypedDict):
    title: Text
    how_to_play: list[Text]
    example: Example
    tips: dict[str, Text]
    fewest: int  # players
    most: int
    bots: Mapping[str, Text]
    scores: list[int]  # at a table that only keeps score, the score for each set of tiles left
    short_code: str | None


def about(table: Table) -> About:
    players = len(table.seats) if table.record else 2  # A lobby expects company.
    turn, aim, *rest = rulebook.how_to_play(table.rules, players)
    aim = mode_of(table.rules).aim(table.rules, 2) if table.seed else aim  # Others may play it too.
    return {
        "title": title(table),
        "how_to_play": [turn, aim, *rest],
        "example": _example(table.rules),
        "tips": rulebook.tips(table.rules),
        "fewest": mode_of(table.rules).players[0],
        "most": mode_of(table.rules).players[-1],
        "bots": OFFERED,
        "scores": _scores(table.rules) if table.dice_kind == "score-only" else [],
        "short_code": table.evening.code,
    }


def title(table: Table) -> Text:
    if table.day:
        return daily.title(table.day)
    return (
        challenge.title(rules_alone(table.rules))
        if table.challenge
        else rulebook.title(table.rules)
    )


def _example(rules: Rules) -> Example:
    """Gives a throw and a flip that fits it. The flip has two tiles, if a fresh box allows that."""
    throws = [(2, 5), *THROWS[2]]
    made = [(dice, flip) for dice in throws for flip in flips(rules, fresh_box(rules), dice)[::-1]]
    dice, flip = min(made, key=lambda pair: len(pair[1]) != 2)
    return {"dice": dice, "flip": flip}


def _scores(rules: Rules) -> list[int]:
    """Gives the score of each set of tiles. Tile n is bit n - 1 of its index."""
    tiles = full_box(rules)
    sets = (tuple(n for n in tiles if index >> (n - 1) & 1) for index in range(1 << len(tiles)))
    return [score(rules, left) for left in sets]
