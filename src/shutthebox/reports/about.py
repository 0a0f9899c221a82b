"""The set-up form, and the words about one table's rules. With them, a front end needs no rule."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine import rulebook
from shutthebox.engine.box import Tiles, flips, fresh_box, full_box, score
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.game import WHOLE_TURNS_NEED
from shutthebox.engine.modes import MODES
from shutthebox.engine.options import Needs, Value
from shutthebox.engine.players import MAX_NAME
from shutthebox.engine.presets import PRESETS
from shutthebox.engine.record import GOALS
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.table import daily
from shutthebox.table.table import DICE_KINDS, Table
from shutthebox.text.message import Text


class Option(TypedDict):
    """One house rule, as a field of a form. It has either `values`, or a `min` and a `max`."""

    name: str
    label: Text
    default: Value
    needs: Needs
    needs_rivals: bool
    values: NotRequired[list[tuple[Value, Text, Needs]]]
    min: NotRequired[int]
    max: NotRequired[int]


class Preset(TypedDict):
    name: str
    title: Text
    about: Text
    rules: Mapping[str, Value]
    popular: bool


class PlayerCount(TypedDict):
    needs: Needs
    fewest: int
    most: int


class SetupForm(TypedDict):
    options: list[Option]
    presets: list[Preset]
    for_a_class: str  # a preset
    players: list[PlayerCount]
    dice_kinds: Mapping[str, Text]
    score_only_needs: Needs
    goals: Mapping[str, Text]
    bots: Mapping[str, Text]
    max_name: int
    shared: bool  # other devices can reach this host


class Example(TypedDict):
    dice: Dice
    flip: Tiles


class About(TypedDict):
    title: Text
    how_to_play: list[Text]
    example: Example
    tips: dict[str, Text]
    max_name: int
    bots: Mapping[str, Text]
    scores: list[int]  # where a score is kept, that of each set of tiles that could be left
    short_code: str | None


def form_field(name: str) -> Option:
    option = OPTIONS[name]
    field: Option = {
        "name": name,
        "label": option.label,
        "default": option.default,
        "needs": option.needs,
        "needs_rivals": option.needs_rivals,
    }
    if isinstance(values := option.values, range):
        return {**field, "min": values[0], "max": values[-1]}
    return {**field, "values": [(value, e.in_form, dict(e.needs)) for value, e in values.items()]}


def setup_form(shared: bool = False) -> SetupForm:
    return {
        "options": list(map(form_field, OPTIONS)),
        "presets": [
            {
                "name": name,
                "title": e.title,
                "about": e.about,
                "rules": e.rules,
                "popular": e.popular,
            }
            for name, e in PRESETS.items()
        ],
        "for_a_class": "lesson",
        "players": [
            {"needs": {"mode": (name,)}, "fewest": mode.players[0], "most": mode.players[-1]}
            for name, mode in MODES.items()
        ],
        "dice_kinds": DICE_KINDS,
        "score_only_needs": WHOLE_TURNS_NEED,
        "goals": GOALS,
        "bots": STRATEGIES,
        "max_name": MAX_NAME,
        "shared": shared,
    }


def about(table: Table) -> About:
    players = len(table.seats) if table.record else 2  # A lobby expects company.
    return {
        "title": title(table),
        "how_to_play": rulebook.how_to_play(table.rules, players),
        "example": _example(table.rules),
        "tips": rulebook.tips(table.rules),
        "max_name": MAX_NAME,
        "bots": STRATEGIES,
        "scores": _scores(table.rules) if table.dice_kind == "score-only" else [],
        "short_code": table.evening.code,
    }


def title(table: Table) -> Text:
    return daily.title(table.day) if table.day else rulebook.title(table.rules)


def _example(rules: Rules) -> Example:
    """Gives a throw and a flip for it: of two tiles, if a fresh box allows any."""
    throws = [(2, 5), *THROWS[2]]
    made = [(dice, flip) for dice in throws for flip in flips(rules, fresh_box(rules), dice)[::-1]]
    dice, flip = min(made, key=lambda pair: len(pair[1]) != 2)
    return {"dice": dice, "flip": flip}


def _scores(rules: Rules) -> list[int]:
    """Gives the score of each set of tiles. Tile n is bit n - 1 of its index."""
    tiles = full_box(rules)
    sets = (tuple(n for n in tiles if index >> (n - 1) & 1) for index in range(1 << len(tiles)))
    return [score(rules, left) for left in sets]
