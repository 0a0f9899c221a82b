"""What a choice can be judged by, and how a figure in each of those measures is said."""

from typing import Literal

from shutthebox.engine.rules import Rules
from shutthebox.text.message import Text, number, t, tn
from shutthebox.text.values import percent

Measure = Literal["win_chance", "shut_chance", "round_chance", "expected_score", "expected_throws"]
COUNTED = ("expected_score", "expected_throws")  # In these, less is better. The rest are chances.

MEASURES = {
    "win_chance": t("Chance to win"),
    "shut_chance": t("Chance to shut"),
    "round_chance": t("Chance to win the round"),
    "expected_score": t("Expected score"),
    "expected_throws": t("Rolls to shut"),
}
# Translators: {amount} is a number that may have decimals, or "under 0.1".
_AMOUNTS = {
    "win_chance": tn("{amount} win in 100 games", "{amount} wins in 100 games"),
    "shut_chance": tn("{amount} shut box in 100 games", "{amount} shut boxes in 100 games"),
    "round_chance": tn("{amount} round in 100", "{amount} rounds in 100"),
    "expected_score": tn("{amount} point", "{amount} points"),
    "expected_throws": tn("{amount} roll", "{amount} rolls"),
}


def label(measure: Measure, rules: Rules) -> Text:
    """Gives the heading for a figure. A chance to shut says how many turns it covers."""
    if measure != "shut_chance":
        return MEASURES[measure]
    return t("Chance to shut in this game") if rules.rounds > 1 else t("Chance to shut this turn")


def figure(measure: Measure, worth: float, decimals: int = 0) -> Text:
    return number(worth, decimals + 1) if measure in COUNTED else percent(worth, decimals)


def in_points(measure: Measure, size: float) -> float:
    """Gives a difference in points: of score, of throws, or of percentage for a chance."""
    return size if measure in COUNTED else 100 * size


def amount(measure: Measure, size: float) -> Text:
    """Gives a difference in a measure, with its unit. A chance is told as so many in a hundred."""
    size = in_points(measure, abs(size))
    if 0 < size < 0.05:
        return _AMOUNTS[measure].given(amount=t("under {number}", number=number(0.1, 1)), count=0)
    if size < 9.95 and round(size, 1) % 1:
        # The count only chooses the plural form. In French, all below 2 is singular, as 0 is.
        return _AMOUNTS[measure].given(amount=number(size, 1), count=0 if round(size, 1) < 2 else 2)
    return _AMOUNTS[measure].given(amount=number(round(size)), count=round(size))
