"""Well-known sets of house rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.rules import OPTIONS, Rules, Value
from shutthebox.engine.words import listed, quoted


class Preset(NamedTuple):
    title: str
    about: str
    rules: Mapping[str, Value]


# Where a game is meant to last, a shut box scores zero: a win would cut most of them short.
PRESETS = {
    "classic": Preset("Classic", "Nine tiles, one turn each. The lowest score wins.", {}),
    "twelve": Preset("Twelve tiles", "A bigger box, and far harder to shut.", {"tiles": 12}),
    "match": Preset(
        "Match", "Five rounds. The lowest total wins.", {"rounds": 5, "shut": "scores-zero"}
    ),
    "pub": Preset("Pub stakes", "Five chips each, and double for a shut box.", {"stake": 5}),
    "elimination": Preset(
        "Elimination",
        "Reach 45 and you are out. The last one in wins.",
        {"mode": "elimination", "shut": "scores-zero"},
    ),
    "long": Preset("Long game", "One player shuts tiles, the other opens them.", {"mode": "long"}),
    "four-sided": Preset(
        "Four-sided",
        "A box of ten each, and everyone throws at once.",
        {"tiles": 10, "order": "together"},
    ),
    "classroom": Preset(
        "Classroom",
        "Three rounds, all at once, so that nobody waits.",
        {"rounds": 3, "order": "together", "shut": "scores-zero", "first": "listed"},
    ),
}


def preset(name: str, **overrides: Any) -> Rules:
    """A preset's rules, with overrides. What they make pointless in the preset is dropped."""
    if name not in PRESETS:
        raise InvalidRules(f"The preset must be {listed(PRESETS, 'or')}, not {quoted(name)}")
    given = PRESETS[name].rules
    kept = {key: given[key] for key in given if not OPTIONS[key].blocker({**given, **overrides})}
    return Rules.from_dict(kept | overrides)
