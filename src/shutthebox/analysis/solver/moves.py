"""The engine's rules for one turn, laid out as arrays over every box at once.

With N boxes there are 2N positions. Position b has box b's tiles left to flip and is about to
throw; position N + b is stuck with them. Box 0 has no tiles left, and box N - 1 is fresh.

Where a throw allows several flips, it is a *contest*. The solvers put the best of each in a spare
place, from 2N up, so that every throw at every box has one place in which to look up its worth.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain, combinations, pairwise
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import AROUND_THE_TURN, STANDARD, Rules

Array = NDArray[Any]


class Throws(NamedTuple):
    """The throws of one number of dice, at those of a layer's boxes where it is allowed."""

    boxes: Array
    kinds: Array
    places: Array  # [kind, box]: the position that the throw leads to, or its contest's place


class Layer(NamedTuple):
    """The boxes with one number of tiles left. Every flip leads to an earlier layer.

    `contests[n]` has the position that each contest's nth flip leads to. The contests with the most
    flips come first, so each of those arrays is for as many of the first contests as it is long.
    """

    boxes: slice
    throws: tuple[Throws, Throws]  # of one die, and of two
    contests: list[Array]


class Moves:
    """Every box under one set of rules, with where each throw and flip leads."""

    def __init__(self, rules: Rules) -> None:
        # glibc gives freed memory back at once until it has seen one large block come and go.
        # Without this, the solvers spend half of their time on page faults for scratch arrays.
        np.empty(12 << 20, np.uint8)
        full, mode = box.fresh_box(rules), mode_of(rules)
        self.boxes = list(_subsets(full))
        self.count = len(self.boxes)
        self.number = dict(zip(self.boxes, range(self.count), strict=True))
        self.scores = np.array([box.score(rules, tiles) for tiles in self.boxes], np.int64)
        allowed = [box.dice_allowed(rules, tiles) for tiles in self.boxes]
        self.allowed = np.array([[count in each for each in allowed] for count in THROWS], bool)

        # Throws that allow the same flips, and do the same for an extra turn, are of one kind.
        kinds: dict[tuple[tuple[Tiles, ...], tuple[bool, ...]], list[int]] = {}
        for count, throws in THROWS.items():
            for dice, ways in throws.items():
                earns = tuple(mode.earns_turn(rules, earned, dice) for earned in (False, True))
                kinds.setdefault((box.flips(rules, full, dice), earns), [0, 0])[count - 1] += ways
        self.ways = np.array(list(kinds.values())).T  # [one die or two, kind], out of 36
        self.earns = np.array([earns for _, earns in kinds], dtype=np.intp)  # [kind, earned]

        self.kinds = [flips for flips, _ in kinds]
        self.layers = self.in_layers(self.targets())
        self.places = 2 * self.count + max(len(each.contests[0]) for each in self.layers)

    def in_layers(self, targets: Array) -> list[Layer]:
        """Sorts the flips of every box, in the form that `targets` gives, into layers."""
        tiles = len(self.boxes[-1])
        edges = accumulate(comb(tiles, size) for size in range(tiles + 1))
        return [self._layer(targets, slice(*each)) for each in pairwise(edges)]

    def _layer(self, targets: Array, boxes: slice) -> Layer:
        rows = targets[:, :, boxes].reshape(len(targets), -1)
        can_be_thrown = (self.ways.T @ self.allowed[:, boxes]).ravel() > 0
        flips = (rows >= 0).sum(axis=0, dtype=np.int16) * can_be_thrown
        contested = np.flatnonzero(flips > 1)
        contested = contested[np.argsort(-flips[contested], kind="stable")]
        with_more_than = np.bincount(flips[contested], minlength=2)[::-1].cumsum()[-2::-1]
        contests = [
            nth.take(contested[:count]).astype(np.intp)
            for nth, count in zip(rows, with_more_than, strict=False)
        ]
        places = rows[0].astype(np.intp)
        places[contested] = 2 * self.count + np.arange(len(contested))

        def throws(count: int) -> Throws:
            kinds = np.flatnonzero(self.ways[count - 1])
            at = np.flatnonzero(self.allowed[count - 1, boxes])
            by_kind = places.reshape(len(self.kinds), -1)
            return Throws(boxes.start + at, kinds, by_kind.take(kinds, 0).take(at, 1))

        return Layer(boxes, (throws(1), throws(2)), contests)

    def targets(self) -> Array:
        """Gives [nth flip, kind, box]: where that flip leads, or -1 if there is no such flip."""
        kinds = self.kinds
        bits = tuple(1 << tile for tile in self.boxes[-1])
        masks = np.fromiter(map(sum, _subsets(bits)), np.int16, self.count)
        number = np.zeros(masks[-1] + 1, np.int16)
        number[masks] = np.arange(self.count)
        targets = np.full((max(map(len, kinds)), len(kinds), self.count), -1, np.int16)
        targets[0] = self.count + np.arange(self.count)
        for kind, flips in enumerate(kinds):
            found, leads_to = np.zeros(self.count, np.intp), targets[:, kind]
            for mask in (masks[self.number[tiles]] for tiles in flips):
                fits = (masks & mask == mask).nonzero()[0]
                nth = found[fits]
                leads_to[nth, fits] = number.take(masks[fits] ^ mask)
                found[fits] = nth + 1
        return targets


def _subsets(things: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Gives every subset, the smallest first."""
    return chain.from_iterable(combinations(things, size) for size in range(len(things) + 1))


def one_turn(rules: Rules) -> Rules:
    """Gives the rules for a single turn: whatever only shapes the game round it is reset."""
    reset = AROUND_THE_TURN.difference(mode_of(rules).turn_options)
    return replace(rules, **{name: getattr(STANDARD, name) for name in reset})


def moves_for(rules: Rules) -> Moves:
    return _cached_moves(one_turn(rules))


_cached_moves = lru_cache(maxsize=16)(Moves)
