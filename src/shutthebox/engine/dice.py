"""Dice: the throws that there are, and the making of one. A game only ever sees the result."""

from collections import Counter
from itertools import product
from random import Random, SystemRandom

from shutthebox.engine.errors import IllegalAction, expect
from shutthebox.text.message import t
from shutthebox.text.safe import quoted

Dice = tuple[int, ...]

FACES = range(1, 7)

# For one die and for two: each distinct throw, and how many times in 36 it comes up.
THROWS: dict[int, dict[Dice, int]] = {
    1: {(face,): 6 for face in FACES},
    2: dict(Counter(tuple(sorted(dice)) for dice in product(FACES, FACES))),
}
WAYS = dict(Counter(map(sum, product(FACES, FACES))))  # how often in 36 two dice make a total

UNFORESEEABLE = SystemRandom()  # the operating system's randomness, as in `secrets`


def throw(count: int = 2, rng: Random = UNFORESEEABLE) -> Dice:
    """Throws one die or two. Pass a seeded `random.Random` for dice that repeat."""
    if not hasattr(count, "__index__"):
        expect("count", count, int, "1 or 2")
    if not hasattr(rng, "choice"):
        expect("rng", rng, Random, "a random.Random")
    _check_count(count)
    return tuple([rng.choice(FACES) for _ in range(count)])


def _check_count(count: int) -> None:
    if count not in THROWS:
        raise IllegalAction(t("A roll is one die or two, not {value}", value=quoted(count)))


def check_dice(dice: Dice) -> None:
    _check_count(len(dice))
    for face in dice:
        if face not in FACES:
            raise IllegalAction(t("A die shows 1 to 6, not {value}", value=quoted(face)))


def as_sum(dice: Dice) -> str:
    """Writes a throw as '4', or as '2 + 5 = 7'."""
    return f"{dice[0]} + {dice[1]} = {sum(dice)}" if len(dice) == 2 else str(dice[0])


def usual_count(allowed: tuple[int, ...], to_flip: tuple[int, ...]) -> int:
    """Says how many dice most people throw: one, if allowed, once the tiles make 6 or less."""
    return min(allowed) if sum(to_flip) <= 6 else max(allowed)
