"""Well-known sets of house rules."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, ParamSpec, Protocol

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.options import Value
from shutthebox.engine.rules import Rules, blocker
from shutthebox.text.message import Text, t
from shutthebox.text.safe import quoted
from shutthebox.text.values import either


class Preset(NamedTuple):
    title: Text
    about: Text
    rules: Mapping[str, Value]
    popular: bool = False  # offered before the rest


# Where a game is meant to last, a shut box scores zero: a win would cut most of them short.
PRESETS = {
    "classic": Preset(
        t("Classic"), t("Nine tiles, one turn each. The lowest score wins."), {}, popular=True
    ),
    "twelve": Preset(t("Twelve tiles"), t("A bigger box, and far harder to shut."), {"tiles": 12}),
    "match": Preset(
        t("Match"),
        t("Five rounds. The lowest total wins."),
        {"rounds": 5, "shut": "scores-zero"},
        popular=True,
    ),
    "pub": Preset(t("Pub stakes"), t("Five chips each, and double for a shut box."), {"stake": 5}),
    "elimination": Preset(
        t("Elimination"),
        t("Reach 45 and you are out. The last one in wins."),
        {"mode": "elimination", "shut": "scores-zero"},
    ),
    "long": Preset(
        t("Long game"), t("One player shuts tiles, the other opens them."), {"mode": "long"}
    ),
    "four-sided": Preset(
        t("Four-sided"),
        t("A box of ten each, and everyone throws at once."),
        {"tiles": 10, "order": "together"},
    ),
    "tournament": Preset(
        t("Tournament"),
        t("Play until someone reaches 100. The lowest total wins."),
        {"mode": "tournament", "limit": 100, "shut": "scores-zero"},
    ),
    "best-of": Preset(
        t("Best-of"),
        t("Five rounds, and a point for each one won."),
        {"mode": "best-of", "rounds": 5, "shut": "scores-zero"},
    ),
    "race": Preset(
        t("Race"),
        t("A box each and no scores. The first to shut wins."),
        {"mode": "race", "tiles": 10, "order": "throws"},
        popular=True,
    ),
    "lesson": Preset(
        t("Lesson"),
        t("Five rounds, each player at their own pace."),
        {"rounds": 5, "order": "own-pace", "shut": "scores-zero", "first": "listed"},
    ),
}


PresetName = Literal[
    "classic", "twelve", "match", "pub", "elimination", "long", "four-sided", "tournament",
    "best-of", "race", "lesson",
]  # fmt: skip
P = ParamSpec("P")


class _TakesRules(Protocol[P]):
    def __call__(self, name: PresetName, *args: P.args, **overrides: P.kwargs) -> Rules: ...


def _typed_like(_: Callable[P, Rules]) -> Callable[[Callable[..., Rules]], _TakesRules[P]]:
    """So that a type checker knows the overrides from their one declaration."""
    return lambda function: function


@_typed_like(Rules)
def preset(name: str, **overrides: Any) -> Rules:
    """A preset's rules, with overrides. What they make pointless in the preset is dropped."""
    return preset_named(name, overrides)


def preset_named(name: str, overrides: Mapping[str, Any] = MappingProxyType({})) -> Rules:
    if not isinstance(name, str) or name not in PRESETS:
        unknown = t("The preset must be {allowed}, not {value}", allowed=either(PRESETS))
        raise InvalidRules(unknown.given(value=quoted(name)))
    given = PRESETS[name].rules
    kept = {key: given[key] for key in given if not blocker(key, {**given, **overrides})}
    return Rules.from_dict({**kept, **overrides})
