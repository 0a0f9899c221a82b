"""The set-up form, as data. With it, a front end can ask every question, and needs no rule."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from shutthebox.analysis.strategies import OFFERED
from shutthebox.engine.game import WHOLE_TURNS_NEED
from shutthebox.engine.modes import MODES
from shutthebox.engine.options import Needs, Value
from shutthebox.engine.players import MAX_NAME
from shutthebox.engine.presets import LASTING, PRESETS, preset_named
from shutthebox.engine.record import GOALS
from shutthebox.engine.rules import OPTIONS
from shutthebox.table.challenge import MOST_ROUNDS, OPTIONS_ALONE, USUAL_RULES
from shutthebox.table.dice_kinds import DICE_KINDS
from shutthebox.text.message import Text, t

# Every option that has a list of values is in one of these, except the mode.
_GROUPS = (
    (t("Shutting tiles"), ("moves", "start")),
    (t("The dice"), ("one_die", "force_one_die", "operations", "doubles")),
    (t("Scoring"), ("scoring", "shut")),
    (t("Taking turns"), ("order", "first")),
)
# A child is never asked how many dice to roll.
_FOR_A_CHILD: Mapping[str, Value] = {
    "tiles": 6,
    "first": "listed",
    "one_die": "six-or-less",
    "force_one_die": True,
}


class OptionValue(TypedDict):
    value: Value
    words: Text
    in_short: Text
    example: Text | None
    needs: Needs


class Option(TypedDict):
    """One house rule, as a field of a form. It has either `values`, or a `min` and a `max`."""

    name: str
    label: Text
    group: Text | None  # the heading that it is folded under
    default: Value
    needs: Needs
    needs_rivals: bool
    values: NotRequired[list[OptionValue]]
    min: NotRequired[int]
    max: NotRequired[int]


class GameOnOffer(TypedDict):
    name: str
    title: Text
    about: Text
    rules: Mapping[str, Value]  # for whatever the players have not chosen themselves
    stakes: Text  # when the chips are paid, for a stake of one
    fewest: int
    most: int
    sums: bool  # each player is asked if they do the sums


class Clash(TypedDict):
    """Choices that cannot be played together. In `when`, the key `dice` is the kind of dice."""

    when: Needs
    why: Text


class SetupForm(TypedDict):
    options: list[Option]
    games: list[GameOnOffer]
    presets: Mapping[str, Mapping[str, Value]]  # for a remembered plan that names a preset
    for_a_class: Mapping[str, Value]  # defaults, like the `rules` of a `GameOnOffer`
    for_several_rounds: Mapping[str, Value]
    for_a_challenge: list[Option]
    clashes: list[Clash]
    dice_kinds: Mapping[str, Text]
    goals: Mapping[str, Text]
    bots: Mapping[str, Text]
    max_name: int
    shared: bool  # other devices can reach this host
    online: bool  # they can reach it from anywhere, at any time


def form_fields(names: list[str]) -> list[Option]:
    """Gives these options in the order of the form, which asks for the numbers first."""
    groups = {name: title for title, members in _GROUPS for name in members}
    in_order = ["rounds", "limit", "tiles", "stake", "mode", *groups]
    return [_field(name, groups.get(name)) for name in in_order if name in names]


def _field(name: str, group: Text | None) -> Option:
    option = OPTIONS[name]
    field: Option = {
        "name": name,
        "label": option.label,
        "group": group,
        "default": option.default,
        "needs": option.needs,
        "needs_rivals": option.needs_rivals,
    }
    if isinstance(option.values, range):
        return {**field, "min": option.values[0], "max": option.values[-1]}
    values: list[OptionValue] = [
        {
            "value": value,
            "words": wording.in_form,
            "in_short": wording.in_title,
            "example": wording.example,
            "needs": dict(wording.needs),
        }
        for value, wording in option.values.items()
    ]
    return {**field, "values": values}


def setup_form(site: str | None = None) -> SetupForm:
    classic, *others = map(_game, MODES)
    child: GameOnOffer = {
        **classic,
        "name": "child",
        "title": t("With a child"),
        "about": t("A small box, and sums to work out."),
        "rules": _FOR_A_CHILD,
        "sums": True,
    }
    return {
        "options": form_fields(list(OPTIONS)),
        "games": [classic, child, *others],
        "presets": {name: each.rules for name, each in PRESETS.items()},
        "for_a_class": PRESETS["lesson"].rules,
        "for_several_rounds": LASTING,
        "for_a_challenge": list(map(_in_a_challenge, form_fields(list(OPTIONS_ALONE)))),
        "clashes": _clashes(),
        "dice_kinds": DICE_KINDS,
        "goals": GOALS,
        "bots": OFFERED,
        "max_name": MAX_NAME,
        "shared": bool(site),
        "online": (site or "").startswith("https:"),
    }


def _in_a_challenge(field: Option) -> Option:
    field = {**field, "default": getattr(USUAL_RULES, field["name"])}
    return {**field, "max": MOST_ROUNDS} if field["name"] == "rounds" else field


def _game(mode: str) -> GameOnOffer:
    wording, players = OPTIONS["mode"].wording(mode), MODES[mode].players
    return {
        "name": mode,
        "title": wording.in_form,
        "about": wording.rule,
        "rules": PRESETS[mode].rules,
        "stakes": MODES[mode].stakes(preset_named(mode)).given(count=1),
        "fewest": players[0],
        "most": players[-1],
        "sums": False,
    }


def _clashes() -> list[Clash]:
    def all_but(name: str, *values: Value) -> Needs:
        return {name: tuple(each for each in OPTIONS[name].values if each not in values)}

    def on_a_wooden_box(name: str) -> Needs:
        return {"dice": ("score-only",), **all_but(name, *WHOLE_TURNS_NEED[name])}

    no_way_to_one = {"mode": ("race",), "one_die": ("never",), "operations": ("add",)}
    return [
        {
            "when": on_a_wooden_box("mode"),
            "why": t("This game has no score to keep. Choose another, or play it with real dice."),
        },
        {
            "when": on_a_wooden_box("order"),
            "why": t("On a wooden box, each player must have a whole turn. See Taking turns."),
        },
        {
            "when": {**no_way_to_one, **all_but("moves", "single")},
            "why": t("With two dice always, nobody could shut the 1 and win. See The dice."),
        },
    ]
