"""A set of house rules, in words."""

from dataclasses import replace

from shutthebox.engine.modes import mode_of
from shutthebox.engine.options import Wording
from shutthebox.engine.orders import ORDERS
from shutthebox.engine.presets import PRESETS, preset_named
from shutthebox.engine.rules import OPTIONS, STANDARD, Rules, nonstandard
from shutthebox.text.message import Text, t
from shutthebox.text.values import joined

_ALWAYS_TOLD = {"one_die", "scoring", "shut", "doubles"}
_TOLD_ELSEWHERE = {"mode", "tiles", "moves", "operations", "rounds", "limit", "stake"}


def title(rules: Rules) -> Text:
    """Names the nearest preset and what differs from it, such as "Match · 3 rounds".

    The rule about who starts is left out.
    """

    def differences(name: str) -> list[str]:
        base = replace(preset_named(name), first=rules.first)
        return [key for key in rules.to_dict() if getattr(rules, key) != getattr(base, key)]

    def is_a_kind_of(name: str) -> bool:
        """Says whether the rules keep all that a preset sets, though its numbers may differ."""
        changed = set(differences(name)) & set(PRESETS[name].rules)
        return all(OPTIONS[key].counted and key in nonstandard(rules) for key in changed)

    of_the_mode = [name for name in PRESETS if preset_named(name).mode == rules.mode]
    nearest = min(
        filter(is_a_kind_of, of_the_mode),
        key=lambda name: len(differences(name)),
        default=of_the_mode[0],
    )
    parts = [_wording(rules, key).in_title for key in differences(nearest)]
    return joined([PRESETS[nearest].title, *parts], " · ")


def how_to_play(rules: Rules, players: int) -> list[Text]:
    """Explains these rules in a few short paragraphs."""
    mode = mode_of(rules)
    only_adding = rules.operations == STANDARD.operations
    turn = [
        t("Roll the dice."),
        *([] if only_adding else [_wording(rules, "operations").rule]),
        _wording(rules, "moves").rule,
        t("Roll again, and go on until no tiles fit: then you are stuck.")
        if players == 1 or ORDERS[rules.order].whole_turns or mode.own_pace
        else t("If no tiles fit, you are stuck."),
    ]
    told = {*_ALWAYS_TOLD, *nonstandard(rules)} - _TOLD_ELSEWHERE
    if mode.own_pace:
        told.discard("first")
    options = [
        _wording(rules, name).rule
        for name in rules.to_dict()
        if name in told and (players > 1 or not OPTIONS[name].needs_rivals)
    ]
    stakes = [mode.stakes(rules).given(count=rules.stake)] if rules.stake and players > 1 else []
    return [joined(turn), mode.aim(rules, players), *options, *stakes]


def tips(rules: Rules) -> dict[str, Text]:
    """Gives the tips for a newcomer, each under the name of the moment when it first matters."""
    option = "moves" if rules.operations == STANDARD.operations else "operations"
    found: dict[str, Text] = {"flip": _wording(rules, option).rule}
    if mode_of(rules).scored:
        found["score"] = t("Low is good: you score the tiles that are still open.")
    if not rules.force_one_die:
        found["one_die"] = t("From now on you may roll one die. It makes low numbers more often.")
    return found


def _wording(rules: Rules, name: str) -> Wording:
    return OPTIONS[name].wording(getattr(rules, name))
