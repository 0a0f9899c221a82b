"""One box: what may be thrown at it, what a throw flips, and what it scores.

The solvers take all of their knowledge of a turn from these functions.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations

from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.text.message import t, tn
from shutthebox.text.safe import quoted
from shutthebox.text.values import either, listed

Tiles = tuple[int, ...]  # always ascending

_LARGEST = 12
_STARTS = {"all": (1, 1), "three-down": (4, 1), "odds": (1, 2), "evens": (2, 2)}


def full_box(rules: Rules) -> Tiles:
    return tuple(range(1, rules.tiles + 1))


def fresh_box(rules: Rules) -> Tiles:
    """Gives the tiles that are open as a turn begins."""
    first, step = _STARTS[rules.start]
    return tuple(range(first, rules.tiles + 1, step))


def without(tiles: Tiles, gone: Tiles) -> Tiles:
    return tuple([tile for tile in tiles if tile not in gone])


def dice_allowed(rules: Rules, to_flip: Tiles) -> tuple[int, ...]:
    """Lists the numbers of dice that may be thrown with these tiles left to flip."""
    match rules.one_die:
        case "high-shut":
            one = not to_flip or to_flip[-1] < 7
        case "under-six":
            one = sum(to_flip) < 6
        case "six-or-less":
            one = sum(to_flip) <= 6
        case _:
            one = False
    if not one:
        return (2,)
    return (1,) if rules.force_one_die else (1, 2)


def flips(rules: Rules, to_flip: Tiles, dice: Dice) -> tuple[Tiles, ...]:
    """Lists the flips that a throw allows: fewest tiles first, and then the highest."""
    return tuple(
        filter(set(to_flip).issuperset, _flips_of_throw(rules.moves, rules.operations, dice))
    )


def numbers_made(operations: str, dice: Dice) -> dict[int, str]:
    """Gives each number that a throw may count as, with its working, such as {2: "5 - 3"}."""
    made = {sum(dice): " + ".join(map(str, dice))}
    low, high = min(dice), max(dice)
    if "subtract" in operations and low < high:
        made.setdefault(high - low, f"{high} \u2212 {low}")
    if "multiply" in operations and len(dice) == 2:
        made.setdefault(high * low, f"{high} \u00d7 {low}")
    return made


@cache
def _flips_of_throw(moves: str, operations: str, dice: Dice) -> tuple[Tiles, ...]:
    totals = sorted(numbers_made(operations, dice), reverse=True)
    faces = tuple(sorted(set(dice)))
    if moves == "single":
        return tuple((tile,) for tile in sorted({*totals, *faces}, reverse=True))
    if moves == "faces":
        singles = tuple((total,) for total in totals)
        return (*singles, faces) if len(faces) == 2 else singles
    most = {"two": 2, "three": 3}.get(moves, _LARGEST)
    found = (tiles for total in totals for tiles in _making(total, 1) if len(tiles) <= most)
    return tuple(sorted(found, key=len))


def _making(total: int, lowest: int) -> Iterator[Tiles]:
    """Yields every set of tiles from `lowest` up that adds up to the total."""
    if not total:
        yield ()
    for tile in range(lowest, min(total, _LARGEST) + 1):
        yield from ((tile, *rest) for rest in _making(total - tile, tile + 1))


def score(rules: Rules, left: Tiles) -> int:
    if rules.scoring == "sum":
        return sum(left)
    if rules.scoring == "count":
        return len(left)
    return int("".join(map(str, left)) or 0)


@lru_cache(maxsize=16)
def ways_to_score(rules: Rules) -> Counter[int]:
    """Counts, for each score that a turn can have, the sets of open tiles that come to it."""
    tiles = fresh_box(rules)
    sets = (left for size in range(len(tiles) + 1) for left in combinations(tiles, size))
    return Counter(score(rules, left) for left in sets)


def check_tiles(rules: Rules, tiles: Iterable[int]) -> Tiles:
    """Gives the tiles in order, or refuses any that is repeated or is not in this box."""
    box, seen = full_box(rules), set()
    for tile in tiles:
        if tile not in box:
            raise IllegalAction(t("There is no tile {tile} in this box", tile=quoted(tile)))
        if tile in seen:
            raise IllegalAction(t("Tile {tile} is repeated", tile=tile))
        seen.add(tile)
    return tuple(sorted(seen))


def check_open(rules: Rules, tiles: Iterable[int]) -> Tiles:
    """Gives the tiles in order, or refuses any that a turn could not have left open."""
    checked = check_tiles(rules, tiles)
    if never := without(checked, fresh_box(rules)):
        shut = tn("{tiles} starts shut in this game", "{tiles} start shut in this game")
        raise IllegalAction(shut.given(tiles=listed(never), count=len(never)))
    return checked


def check_flip(
    rules: Rules, to_flip: Tiles, dice: Dice, tiles: Tiles, opening: bool = False
) -> None:
    """Refuses an illegal flip, and says why. `opening` is for the long game's opener."""
    if tiles in flips(rules, to_flip, dice):
        return
    if not check_tiles(rules, tiles):
        raise IllegalAction(t("Choose at least one tile"))
    if gone := without(tiles, to_flip):
        already = (
            tn("{tiles} is already open", "{tiles} are already open")
            if opening
            else tn("{tiles} is already shut", "{tiles} are already shut")
        )
        raise IllegalAction(already.given(tiles=listed(gone), count=len(gone)))
    made = numbers_made(rules.operations, dice)
    if sum(tiles) not in made and rules.moves != "single":
        wrong = (
            t("{tiles} make {total}, but you rolled {throw}")
            if len(tiles) > 1
            else t("That tile is {total}, but you rolled {throw}")
        )
        raise IllegalAction(wrong.given(tiles=listed(tiles), total=sum(tiles), throw=either(made)))
    rule = OPTIONS["moves"].wording(rules.moves).rule
    raise IllegalAction(t("{tiles} cannot be chosen here. {rule}", tiles=listed(tiles), rule=rule))
