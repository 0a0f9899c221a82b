"""What the forms and lists round a table are built from, so that a front end need know no rule."""

from typing import Any

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine import rulebook
from shutthebox.engine.box import flips, fresh_box, full_box, score
from shutthebox.engine.dice import THROWS
from shutthebox.engine.game import WHOLE_TURNS_NEED
from shutthebox.engine.modes import MODES
from shutthebox.engine.players import MAX_NAME
from shutthebox.engine.presets import PRESETS
from shutthebox.engine.record import GOALS
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.table import daily
from shutthebox.table.table import DICE_KINDS, Status, Table
from shutthebox.text.message import Text


def form_field(name: str) -> dict[str, Any]:
    option = OPTIONS[name]
    values = option.values
    kind = (
        {"min": values[0], "max": values[-1]}
        if isinstance(values, range)
        else {"values": [(value, each.in_form, dict(each.needs)) for value, each in values.items()]}
    )
    return {
        "name": name,
        "label": option.label,
        "default": option.default,
        "needs": option.needs,
        "needs_rivals": option.needs_rivals,
        **kind,
    }


def setup_form() -> dict[str, Any]:
    players = [
        {"needs": {"mode": [name]}, "fewest": mode.players[0], "most": mode.players[-1]}
        for name, mode in MODES.items()
    ]
    return {
        "options": list(map(form_field, OPTIONS)),
        "presets": [{"name": name, **preset._asdict()} for name, preset in PRESETS.items()],
        "for_a_class": "lesson",
        "players": players,
        "dice_kinds": DICE_KINDS,
        "score_only_needs": WHOLE_TURNS_NEED,
        "goals": GOALS,
        "bots": STRATEGIES,
        "max_name": MAX_NAME,
    }


def about(table: Table) -> dict[str, Any]:
    players = len(table.occupants) if table.record else 2  # A lobby expects company.
    return {
        "title": title(table),
        "how_to_play": rulebook.how_to_play(table.rules, players),
        "example": _example(table.rules),
        "tips": rulebook.tips(table.rules),
        "max_name": MAX_NAME,
        "bots": STRATEGIES,
        "scores": _scores(table.rules) if table.dice_kind == "score-only" else [],
    }


def title(table: Table) -> Text:
    return daily.title(table.day) if table.day else rulebook.title(table.rules)


def _example(rules: Rules) -> dict[str, Any]:
    """A throw and a flip for it: of two tiles, if a fresh box allows any."""
    throws = [(2, 5), *THROWS[2]]
    made = [(dice, flip) for dice in throws for flip in flips(rules, fresh_box(rules), dice)[::-1]]
    dice, flip = min(made, key=lambda pair: len(pair[1]) != 2)
    return {"dice": dice, "flip": flip}


def _scores(rules: Rules) -> list[int]:
    """Of each set of tiles that could be left. Tile n is bit n - 1 of its index."""
    tiles = full_box(rules)
    sets = (tuple(n for n in tiles if index >> (n - 1) & 1) for index in range(1 << len(tiles)))
    return [score(rules, left) for left in sets]


def unfinished(table: Table, status: Status, played: float) -> dict[str, Any]:
    """An entry in the list of games to go back to. The table need not have been replayed."""
    return {
        "id": table.id,
        "status": status,
        "played": played,
        "title": title(table),
        "names": table.names,
    }
