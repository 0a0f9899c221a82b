from itertools import combinations, product

import pytest

from shutthebox.engine import box
from shutthebox.engine.rules import OPTIONS, Rules

FULL = tuple(range(1, 10))


def test_the_worked_flips():
    assert box.flips(Rules(), FULL, (2, 5)) == ((7,), (1, 6), (2, 5), (3, 4), (1, 2, 4))
    assert box.flips(Rules(), FULL, (5, 3)) == ((8,), (1, 7), (2, 6), (3, 5), (1, 2, 5), (1, 3, 4))


@pytest.mark.parametrize(
    ("scoring", "left", "score"),
    [
        ("sum", (1, 2, 9), 12),
        ("digits", (1, 5, 9), 159),
        ("digits", (2, 10, 12), 21012),
        ("count", (2, 10, 12), 3),
        *((scoring, (), 0) for scoring in OPTIONS["scoring"].values),
    ],
)
def test_scores(scoring, left, score):
    assert box.score(Rules(scoring=scoring, tiles=12), left) == score


@pytest.mark.parametrize(
    ("one_die", "allowed", "refused"),
    [("high-shut", (4, 5, 6), (7,)), ("under-six", (1, 4), (6,)), ("six-or-less", (2, 4), (3, 4))],
)
def test_when_one_die_may_be_thrown(one_die, allowed, refused):
    assert box.dice_allowed(Rules(one_die=one_die), allowed) == (1, 2)
    assert box.dice_allowed(Rules(one_die=one_die, force_one_die=True), allowed) == (1,)
    assert box.dice_allowed(Rules(one_die=one_die, force_one_die=True), refused) == (2,)
    assert box.dice_allowed(Rules(one_die="never"), allowed) == (2,)


def fits(moves, tiles, dice):
    if moves == "single":
        return len(tiles) == 1 and tiles[0] in (sum(dice), *dice)
    if moves == "faces":
        return tiles in ((sum(dice),), tuple(sorted(dice)))
    return sum(tiles) == sum(dice) and len(tiles) <= {"two": 2, "three": 3, "any": 12}[moves]


@pytest.mark.parametrize("moves", OPTIONS["moves"].values)
def test_every_box_and_every_throw_agree_with_brute_force(moves):
    rules = Rules(tiles=12, moves=moves)
    boxes = [each for size in range(13) for each in combinations(range(1, 13), size)]
    for dice in [*product(range(1, 7)), *product(range(1, 7), repeat=2)]:
        fitting = [(tiles, set(tiles)) for tiles in boxes if fits(moves, tiles, dice)]
        for left in boxes:
            expected = [tiles for tiles, needed in fitting if needed.issubset(left)]
            assert sorted(box.flips(rules, left, dice)) == sorted(expected)
