"""The engine's rules for one turn, laid out as arrays over every box at once.

With N boxes there are 2N positions. Position b has box b's tiles left to flip and is about to
throw; position N + b is stuck with them. Box 0 has no tiles left, and box N - 1 is fresh.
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


class Layer(NamedTuple):
    """The boxes with one number of tiles left. Every flip leads to an earlier layer.

    A row is a kind of throw at one of these boxes. `first` has the position that each row's first
    flip leads to, or else the stuck one. The `contested` rows have more flips than one, and those
    with the most come first. So `others[i]`, where each (i + 2)th flip leads, is for a slice.
    """

    boxes: slice
    one_die: Array  # those of the boxes at which it is allowed, counted from the layer's first
    first: Array
    contested: Array
    others: list[Array]


class Moves:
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

        targets = self._targets([flips for flips, _ in kinds])
        edges = accumulate(comb(len(full), size) for size in range(len(full) + 1))
        self.layers = [
            _layer(targets, self.allowed[0], slice(low, high)) for low, high in pairwise(edges)
        ]

    def _targets(self, kinds: list[tuple[Tiles, ...]]) -> Array:
        """[nth flip, kind, box]: where that flip leads, or -1 if there is no such flip."""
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
    """The smallest first."""
    return chain.from_iterable(combinations(things, size) for size in range(len(things) + 1))


def _layer(targets: Array, one_die: Array, boxes: slice) -> Layer:
    first, *rest = rows = targets[:, :, boxes].reshape(len(targets), -1)
    more = (rows[1:] >= 0).sum(axis=0, dtype=np.int16)
    contested = np.flatnonzero(more)
    contested = contested[np.argsort(-more[contested], kind="stable")]
    counts = np.bincount(more[contested], minlength=1)[::-1].cumsum()[-2::-1]
    others = [
        nth.take(contested[:count]).astype(np.intp)
        for nth, count in zip(rest, counts, strict=False)
    ]
    return Layer(boxes, np.flatnonzero(one_die[boxes]), first.astype(np.intp), contested, others)


def one_turn(rules: Rules) -> Rules:
    """The same rules for a single turn: whatever only shapes the game round it is reset."""
    reset = AROUND_THE_TURN.difference(mode_of(rules).turn_options)
    return replace(rules, **{name: getattr(STANDARD, name) for name in reset})


def moves_for(rules: Rules) -> Moves:
    return _cached_moves(one_turn(rules))


_cached_moves = lru_cache(maxsize=16)(Moves)
