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
    rules: Mapping[str, Value]


# Where a game is meant to last, a shut box scores zero: a win would cut most of them short.
LASTING: Mapping[str, Value] = {"shut": "scores-zero"}

PRESETS = {
    "classic": Preset(t("Classic"), {}),
    "twelve": Preset(t("Twelve tiles"), {"tiles": 12}),
    "match": Preset(t("Match"), {"rounds": 5, **LASTING}),
    "pub": Preset(t("Pub stakes"), {"stake": 5}),
    "elimination": Preset(t("Elimination"), {"mode": "elimination", **LASTING}),
    "long": Preset(t("Long game"), {"mode": "long"}),
    "four-sided": Preset(t("Four-sided"), {"tiles": 10, "order": "together"}),
    "tournament": Preset(t("Tournament"), {"mode": "tournament", "limit": 100, **LASTING}),
    "best-of": Preset(t("Best-of"), {"mode": "best-of", "rounds": 5, **LASTING}),
    "race": Preset(t("Race"), {"mode": "race", "tiles": 10, "order": "throws"}),
    "lesson": Preset(t("Lesson"), {"rounds": 5, "order": "own-pace", **LASTING, "first": "listed"}),
}


PresetName = Literal[
    "classic", "twelve", "match", "pub", "elimination", "long", "four-sided", "tournament",
    "best-of", "race", "lesson",
]  # fmt: skip
P = ParamSpec("P")


class _TakesRules(Protocol[P]):
    def __call__(self, name: PresetName, *args: P.args, **overrides: P.kwargs) -> Rules: ...


def _typed_like(_: Callable[P, Rules]) -> Callable[[Callable[..., Rules]], _TakesRules[P]]:
    """Tells a type checker that a function takes a preset's name and the keywords of `Rules`."""
    return lambda function: function


@_typed_like(Rules)
def preset(name: str, **overrides: Any) -> Rules:
    """Gives a preset's rules, with overrides.

    Any of the preset's own rules that do not apply under the overrides are dropped.
    """
    return preset_named(name, overrides)


def preset_named(name: str, overrides: Mapping[str, Any] = MappingProxyType({})) -> Rules:
    if not isinstance(name, str) or name not in PRESETS:
        unknown = t("The preset must be {allowed}, not {value}", allowed=either(PRESETS))
        raise InvalidRules(unknown.given(value=quoted(name)))
    given = PRESETS[name].rules
    kept = {key: given[key] for key in given if not blocker(key, {**given, **overrides})}
    return Rules.from_dict({**kept, **overrides})
