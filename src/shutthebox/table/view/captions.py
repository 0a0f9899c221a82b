"""What is said of one box: what its next throw has to be, and why its turn has ended."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS, Dice, usual_count
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules
from shutthebox.text.message import Text, number, t, tn
from shutthebox.text.values import either, joined, listed

LATE = 3  # With this many tiles to flip, or fewer, a caption says which throws fit.
_NUMBERS_TO_NAME = 4


def usual_throw(allowed: tuple[int, ...], to_flip: Tiles, goal: str) -> int:
    """Gives the number of dice that is best for a lone player under the standard rules.

    That is what most people throw, except that with 1, 2 and 4 open, one die scores lower.
    """
    wants_one = to_flip == (1, 2, 4) and goal == "score"
    return min(allowed) if wants_one else usual_count(allowed, to_flip)


def playable(rules: Rules, to_flip: Tiles, count: int) -> int:
    """Counts how many times in 36 a throw of so many dice fits a flip."""
    return sum(ways for dice, ways in THROWS[count].items() if box.flips(rules, to_flip, dice))


@lru_cache(maxsize=1024)
def throws_needed(rules: Rules, to_flip: Tiles, count: int) -> Text | None:
    """Says which throws fit. It gives None with more than `LATE` tiles, or if every throw fits."""
    if not 0 < len(to_flip) <= LATE or (ways := playable(rules, to_flip, count)) == 36:
        return None
    if not ways:
        return t("No roll can fit now")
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


@lru_cache(maxsize=1024)
def why_stuck(rules: Rules, to_flip: Tiles, dice: Dice) -> Text:
    """Says why a throw fits no flip: no tiles make it, or a house rule forbids those that do."""
    total = either(box.numbers_made(rules.operations, dice))
    if box.flips(replace(rules, moves="any"), to_flip, dice):
        return t("Your house rules allow no way to make {total}.", total=total)
    return t("Nothing makes {total}.", total=total)


@lru_cache(maxsize=1024)
def scoring(rules: Rules, left: Tiles) -> Text | None:
    """Shows how the tiles left come to their score, in a game that has scores."""
    if not (left and mode_of(rules).scored):
        return None
    score = number(box.score(rules, left))
    if len(left) == 1:
        return t("So close! Only the {tile} was still open.", tile=left[0])
    if rules.scoring == "sum":
        return joined([joined(left, " + "), score], " = ")
    if rules.scoring == "count":
        return tn(
            "{count} open tile scores {count}.",
            "{count} open tiles score {count}.",
            count=len(left),
        )
    return t("{tiles} score {score}.", tiles=listed(left), score=score)
