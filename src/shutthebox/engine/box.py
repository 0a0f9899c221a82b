"""One box: what may be thrown at it, what a throw flips, and what it scores.

The solvers take all of their knowledge of a turn from these functions.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.engine.words import listed, quoted

Tiles = tuple[int, ...]  # always ascending


def full_box(rules: Rules) -> Tiles:
    return tuple(range(1, rules.tiles + 1))


def without(tiles: Tiles, gone: Tiles) -> Tiles:
    return tuple([tile for tile in tiles if tile not in gone])


def dice_allowed(rules: Rules, left: Tiles) -> tuple[int, ...]:
    """The numbers of dice that may be thrown with these tiles left to flip."""
    match rules.one_die:
        case "high-shut":
            one = not left or left[-1] < 7
        case "under-six":
            one = sum(left) < 6
        case "six-or-less":
            one = sum(left) <= 6
        case _:
            one = False
    if not one:
        return (2,)
    return (1,) if rules.force_one_die else (1, 2)


def flips(rules: Rules, left: Tiles, dice: Dice) -> tuple[Tiles, ...]:
    """The flips that a throw allows: fewest tiles first, and then the highest."""
    return tuple(filter(set(left).issuperset, _flips_of_throw(rules.moves, dice)))


@cache
def _flips_of_throw(moves: str, dice: Dice) -> tuple[Tiles, ...]:
    total = sum(dice)
    faces = tuple(sorted(set(dice)))
    found: Iterable[Tiles]
    if moves == "single":
        found = [(tile,) for tile in sorted({total, *faces}, reverse=True)]
    elif moves == "faces":
        found = [(total,), faces] if len(faces) == 2 else [(total,)]
    else:
        most = {"two": 2, "three": 3, "any": 4}[moves]  # five tiles make at least 15
        groups = (combinations(range(1, total + 1), size) for size in range(1, most + 1))
        found = (tiles for group in groups for tiles in group if sum(tiles) == total)
    return tuple(found)


def score(rules: Rules, left: Tiles) -> int:
    if rules.scoring == "sum":
        return sum(left)
    if rules.scoring == "count":
        return len(left)
    return int("".join(map(str, left)) or 0)


def earns_turn(rules: Rules, earned: bool, dice: Dice) -> bool:
    """Whether a long-game player plays on if stuck, given whether that was so before this throw."""
    if rules.mode != "long" or rules.doubles == "off":
        return False
    double = len(dice) == 2 and dice[0] == dice[1]
    return double or (earned and rules.doubles == "extra-turn")


def check_tiles(rules: Rules, tiles: Iterable[int]) -> Tiles:
    """Tiles of this box, each named once, in order."""
    box, seen = full_box(rules), set()
    for tile in tiles:
        if tile not in box:
            raise IllegalAction(f"There is no tile {quoted(tile)} in this box")
        if tile in seen:
            raise IllegalAction(f"Tile {tile} is repeated")
        seen.add(tile)
    return tuple(sorted(seen))


def check_flip(rules: Rules, left: Tiles, dice: Dice, tiles: Tiles, gone: str = "shut") -> None:
    """Says why a flip is illegal, if it is. `gone` is the word for a tile already flipped."""
    if tiles in flips(rules, left, dice):
        return
    if not check_tiles(rules, tiles):
        raise IllegalAction("A flip needs at least one tile")
    if missing := without(tiles, left):
        raise IllegalAction(
            f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} already {gone}"
        )
    if sum(tiles) != sum(dice) and rules.moves != "single":
        chose = f"{listed(tiles)} make" if len(tiles) > 1 else "That tile is"
        raise IllegalAction(f"{chose} {sum(tiles)}, but you threw {sum(dice)}")
    allowed = OPTIONS["moves"].words(rules.moves).lower()
    raise IllegalAction(f"{listed(tiles)} cannot be flipped: here a throw flips {allowed}")
