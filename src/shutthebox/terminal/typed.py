"""Tiles, scores and dice, as people type them."""

import re
import unicodedata
from collections.abc import Iterator

from shutthebox.engine.actions import Left, Score, WholeTurn
from shutthebox.engine.box import Tiles, check_tiles, fresh_box, full_box, score, ways_to_score
from shutthebox.engine.dice import Dice, check_dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import Rules
from shutthebox.text.safe import quoted

_NO_TILES = ("shut", "none", "0", "[]")
_SCORE = re.compile(r"(=|scored?)? *([0-9]{1,15}) *(points?)?")
_BRACKETED = re.compile(r"\[(.*)\]|\((.*)\)|\{(.*)\}")
_RANGE = re.compile(r"\b([0-9]{1,2}) *(?:[-\u2013]|\.{2,3}|to) *([0-9]{1,2})\b")


def readings(text: str, rules: Rules, every: Tiles | None = None) -> list[Tiles]:
    """Lists every set of this box's tiles that the text could mean, the most literal first.

    "all" means `every`, or else a fresh box.
    """
    if _tidy(text) == "all":
        return [every or fresh_box(rules)]
    runs, total = _tile_runs(text, rules)
    found = list(dict.fromkeys(tuple(sorted(tiles)) for tiles in _splits(runs, full_box(rules))))
    if not found:  # Let the engine say what is wrong with the plainest reading.
        joined = len(runs) == 1 and int(runs[0]) > 12 and "0" not in runs[0]
        found = [check_tiles(rules, map(int, runs[0] if joined else runs))]
    return _making(total, found)


def likely(text: str, rules: Rules) -> list[Tiles]:
    """Lists the likely readings of typed tiles, where there is no throw to choose between them.

    Tiles that were typed with separators are taken as typed: "1 12" is tiles 1 and 12.
    """
    found = readings(text, rules)
    if len(found) == 1:
        return found
    runs, _ = _tile_runs(text, rules)
    return found[:1] if len(runs) > 1 and len(found[0]) == len(runs) else found


def whole_turns(text: str, seat: int, rules: Rules) -> list[WholeTurn]:
    """Lists what the entry of a kept score could mean. A bare 15 is a score, or tiles 1 and 5.

    A bare 7 scores 7 either way, so it is taken as a score and the player is not asked.
    """
    if text in _NO_TILES:
        return [Left(seat, ())]
    if not (number := _SCORE.fullmatch(_tidy(text))):
        return [Left(seat, tiles) for tiles in likely(text, rules)]
    as_a_score, ways = Score(seat, int(number[2])), ways_to_score(rules)
    is_marked = number[1] or number[3]
    splits = () if is_marked else _splits([number[2]], fresh_box(rules))
    as_tiles = list(dict.fromkeys(Left(seat, tiles) for tiles in splits))
    alike = [each for each in as_tiles if score(rules, each.tiles) == as_a_score.score]
    if as_tiles and (not ways[as_a_score.score] or (alike and ways[as_a_score.score] == 1)):
        return [*as_tiles]
    return [as_a_score, *(each for each in as_tiles if each not in alike)]


def dice(text: str) -> Dice:
    terms, total = _equation(text)
    runs = _digit_runs(terms, text, "the dice, such as 2 5")
    thrown = tuple(map(int, "".join(runs)))
    if len(runs) == 1 and int(runs[0]) in (7, 8, 9, 10):
        raise IllegalAction("Type what each die shows, such as 2 5, and not the total")
    check_dice(thrown)
    return _making(total, [thrown])[0]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).strip().lower()
    bracketed = _BRACKETED.fullmatch(text)
    return "".join(bracketed.groups("")) if bracketed else text


def _equation(text: str) -> tuple[str, int | None]:
    """Splits "4 + 5 = 9" into "4 + 5" and 9. The total is None if none was typed."""
    found = re.fullmatch(r"(.*)= *([0-9]{1,3})", tidy := _tidy(text))
    return (_tidy(found[1]), int(found[2])) if found else (tidy, None)


def _making(total: int | None, found: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Keeps the readings that agree with the typed total, if any, and refuses if none does."""
    if agreed := [numbers for numbers in found if total in (None, sum(numbers))]:
        return agreed
    terms = " + ".join(map(str, found[0]))
    raise IllegalAction(f"The sum is wrong: {terms} makes {sum(found[0])}, not {total}")


def _tile_runs(text: str, rules: Rules) -> tuple[list[str], int | None]:
    def spelt_out(ends: re.Match[str]) -> str:
        low, high = int(ends[1]), int(ends[2])
        if low >= high:
            raise IllegalAction(f"{quoted(ends[0])} is not understood: a range goes up, as in 1-5")
        return " ".join(map(str, check_tiles(rules, range(low, high + 1))))

    terms, total = _equation(text)
    return _digit_runs(_RANGE.sub(spelt_out, terms), text, "tiles, such as 3 4"), total


def _digit_runs(terms: str, as_typed: str, wanted: str) -> list[str]:
    runs = re.sub(r"[,+;&]|and", " ", terms).split()
    if not runs:
        raise IllegalAction(f"Type {wanted}")
    if not re.fullmatch("[0-9]{1,20}", "".join(runs)):
        raise IllegalAction(f"{quoted(as_typed)} is not understood: type {wanted}")
    return runs


def _splits(runs: list[str], unused: Tiles) -> Iterator[Tiles]:
    if not runs:
        yield ()
        return
    for tile in reversed(unused):
        if runs[0].startswith(str(tile)):
            rest = [*filter(None, [runs[0].removeprefix(str(tile))]), *runs[1:]]
            for others in _splits(rest, tuple(each for each in unused if each != tile)):
                yield (tile, *others)
