"""The "Play well" card: each rule of thumb, with an example, and its worth in one game."""

from functools import lru_cache
from itertools import pairwise
from typing import TypedDict

from shutthebox.analysis import thumb
from shutthebox.analysis.drills import Drill, average_with, drills
from shutthebox.analysis.odds import odds
from shutthebox.analysis.reasons import middle_lost, named
from shutthebox.engine import rulebook
from shutthebox.engine.box import Tiles, full_box
from shutthebox.engine.dice import Dice
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import TURN_OPTIONS, Rules, nonstandard
from shutthebox.text.message import Text, number, t
from shutthebox.text.values import joined

MOST_TILES = 5  # open in an example, so that it can be taken in at a glance
_NOTICEABLE = 0.005  # points a turn


class ShownRule(TypedDict):
    key: str
    name: Text
    detail: Text
    worth: Text
    # The rest is its example: a position, the flip to make there, and that in words.
    open: Tiles
    dice: Dice
    best: Tiles
    example: Text


class PlayWell(TypedDict):
    title: Text
    tiles: Tiles
    rules: list[ShownRule]
    summary: Text


def card_for(game: Rules) -> PlayWell:
    """Gives the card for one turn of a game. A rule that never comes into it is left off."""
    card = _card(_turn_of(game))
    if mode_of(game).scored:
        return card
    classic = t("These figures are for a turn that is scored as in the classic game.")
    return {**card, "summary": joined([card["summary"], classic])}


def prepare(game: Rules, step: int) -> float:
    """Does one step of a card's work, counting from 0, and gives the share that is then done."""
    _average(_turn_of(game), step)
    return (step + 1) / (len(thumb.RULES) + 1)


def _turn_of(game: Rules) -> Rules:
    return Rules.from_dict(
        {k: value for k, value in nonstandard(game).items() if k in TURN_OPTIONS}
    )


@lru_cache(maxsize=256)
def _average(rules: Rules, known: int) -> float:
    """Gives the average score of a player who knows only the first so many rules of thumb."""
    return average_with(rules, list(thumb.RULES)[:known])


@lru_cache(maxsize=32)
def _card(rules: Rules) -> PlayWell:
    keys = list(thumb.RULES)
    averages = [_average(rules, known) for known in range(len(keys) + 1)]
    examples = {each.rule: each for each in sorted(drills(rules, MOST_TILES), key=_clearness)}
    summary = t(
        "Follow all of these, and you average {thumb} a turn. Guessing averages {guessing}, and "
        "perfect play {perfect}.",
        thumb=number(averages[-1], 1),
        guessing=number(averages[0], 1),
        perfect=number(odds(rules).expected_score, 1),
    )
    return {
        "title": rulebook.title(rules),
        "tiles": full_box(rules),
        "rules": [
            _shown(rules, examples[key], before - after)
            for key, (before, after) in zip(keys, pairwise(averages), strict=True)
            if key in examples
        ],
        "summary": summary,
    }


def _clearness(drill: Drill) -> tuple[bool, bool, bool, float]:
    """Ranks an example. A good one is simple, and costs much to get wrong."""
    flips = [move for move in (drill.best, drill.tempting) if not isinstance(move, int)]
    only_adds = all(sum(flip) == sum(drill.dice) for flip in flips)
    small = drill.best == 1 if isinstance(drill.best, int) else len(drill.best) <= 2
    return drill.shows_its_rule, only_adds, small, drill.cost


def _shown(rules: Rules, drill: Drill, saving: float) -> ShownRule:
    rule, points = thumb.rule(drill.rule, rules), number(abs(saving), 1 if abs(saving) >= 1 else 2)
    if abs(saving) < _NOTICEABLE:
        worth = t("Makes almost no difference here")
    else:
        worth = (
            t("Saves {points} points a turn")
            if saving > 0
            else t("Skip this one here: it costs {points} points a turn")
        )
    moves = {"best": named(drill.best), "other": named(drill.tempting)}
    example: list[Text]
    if drill.dice:
        example = [
            t("You rolled {total}. Take {best}, not {other}.", total=sum(drill.dice), **moves)
        ]
    else:
        example = [t("Roll {best}, not {other}.", **moves)]
    if drill.rule == "middle":
        example.append(middle_lost(drill.tiles, drill.best, drill.tempting))
    return {
        "key": drill.rule,
        "name": rule.name,
        "detail": rule.detail,
        "worth": worth.given(points=points),
        "open": drill.tiles,
        "dice": drill.dice,
        "best": () if isinstance(drill.best, int) else drill.best,
        "example": joined(example),
    }
