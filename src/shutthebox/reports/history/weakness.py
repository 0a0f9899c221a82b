"""The rule of thumb that a device's own player breaks most, what that costs, and its trend."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple, TypedDict, cast

from shutthebox.analysis import thumb
from shutthebox.analysis.measures import COUNTED, Measure, amount
from shutthebox.engine.rules import Rules
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.entry import rules_of
from shutthebox.text.message import Text, t
from shutthebox.text.values import percent

LATEST_GAMES = 100
_FEWEST_CHOICES = 15  # in each half of those games, before a trend is looked for
_Z = 1.645  # A change counts only if luck would make one as large less than 1 time in 20.


class Weakness(TypedDict):
    rule: str
    name: Text
    cost: Text
    trend: Text


class _Played(NamedTuple):
    """One game's part in the figures for one rule."""

    rules: Rules
    measure: Measure
    choices: int
    breaks: int
    cost: float


def own_seats(games: Sequence[Game], device: str) -> Iterator[tuple[Game, int]]:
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
        for line in own:
            if line.seat == game.entry.you or line.name == name:
                yield game, line.seat


def weakness(games: Sequence[Game], device: str) -> Weakness | None:
    """Finds the rule that was broken most in the latest games, if any was.

    A rule counts as broken only where keeping to it would have done better.
    """
    judged = [
        (game, game.judged.choices[seat], game.judged.broken[seat], game.judged.measure)
        for game, seat in own_seats(games[-LATEST_GAMES:], device)
        if game.judged and game.judged.choices[seat]
    ]
    breaks = Counter[str]()
    for _, _, broken, _ in judged:
        breaks.update({rule: count for rule, (count, _) in broken.items()})
    if not breaks:
        return None
    [(rule, _)] = breaks.most_common(1)
    played = [
        _Played(rules_of(game.rules), cast(Measure, measure), choices, *broken.get(rule, (0, 0)))
        for game, choices, broken, measure in judged
    ]
    typical = _commonest_kind(played)
    average = amount(typical[0].measure, sum(each.cost for each in typical) / len(typical))
    counted = typical[0].measure in COUNTED
    cost = t("That costs you {worth} a game.") if counted else t("That costs you {worth}.")
    return {
        "rule": rule,
        "name": thumb.rule(rule, typical[0].rules).name,
        "cost": cost.given(worth=average),
        "trend": _trend(played[: len(played) // 2], played[len(played) // 2 :]),
    }


def _commonest_kind(played: Sequence[_Played]) -> list[_Played]:
    """Gives the games of the measure and scoring with most breaks, since only those add up."""
    kinds = defaultdict(list)
    for each in played:
        kinds[each.measure, each.rules.scoring].append(each)
    return max(kinds.values(), key=lambda kind: sum(each.breaks for each in kind))


def _trend(later: Sequence[_Played], earlier: Sequence[_Played]) -> Text:
    """Compares the shares of choices that broke the rule, by a test of two proportions."""
    now, before, always = _share(later), _share(earlier), _share([*later, *earlier])
    sizes = [sum(each.choices for each in half) for half in (later, earlier)]
    spread = sqrt(always * (1 - always) * sum(1 / max(1, size) for size in sizes))
    if min(sizes) >= _FEWEST_CHOICES and abs(now - before) > _Z * spread:
        changed = (
            t("You are improving: it is down from {before} of your choices to {now}.")
            if now < before
            else t("It is getting worse: up from {before} of your choices to {now}.")
        )
        return changed.given(now=percent(now), before=percent(before))
    return t(
        "You break it in {share} of your choices, with no clear change yet.", share=percent(always)
    )


def _share(played: Sequence[_Played]) -> float:
    return sum(each.breaks for each in played) / max(1, sum(each.choices for each in played))
