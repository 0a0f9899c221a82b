"""What the next throw has to be, late in a turn."""

from fractions import Fraction
from functools import lru_cache

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS
from shutthebox.engine.rules import Rules
from shutthebox.text.message import Text, t
from shutthebox.text.values import either

LATE = 3  # tiles
_NUMBERS_TO_NAME = 4


def playable(rules: Rules, to_flip: Tiles, count: int) -> int:
    """Counts how many times in 36 a throw of so many dice fits a flip."""
    return sum(ways for dice, ways in THROWS[count].items() if box.flips(rules, to_flip, dice))


@lru_cache(maxsize=1024)
def stakes(rules: Rules, to_flip: Tiles, count: int) -> Text | None:
    """Says which throws will do. It is None while there are many tiles, or if any throw will."""
    if not 0 < len(to_flip) <= LATE or (ways := playable(rules, to_flip, count)) == 36:
        return None
    if not ways:
        return t("No throw can fit now")
    chance = Fraction(ways, 36)
    odds = t("{ways} in {all}", ways=chance.numerator, all=chance.denominator)
    fits = {(sum(dice), bool(box.flips(rules, to_flip, dice))) for dice in THROWS[count]}
    totals = sorted(total for total, fitting in fits if fitting)
    if len(totals) > _NUMBERS_TO_NAME or any((total, False) in fits for total in totals):
        return t("Your chance to go on: {odds}", odds=odds)
    # Translators: these two differ only in the English article.
    need = (
        t("You need an {totals}: {odds}")
        if totals[0] in (8, 11)
        else t("You need a {totals}: {odds}")
    )
    return need.given(totals=either(totals), odds=odds)
