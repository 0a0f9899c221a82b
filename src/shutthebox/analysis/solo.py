"""Simulating many turns of a lone player at once, in constant memory."""

import numpy as np

from shutthebox.analysis.solver.chain import Chain
from shutthebox.analysis.solver.moves import Array

BATCH = 1 << 16  # turns that are played at once: few enough to stay in the processor's cache


class Turns:
    """Plays turns from a fresh box. Position `boxes + b` is a turn that ended on box b."""

    def __init__(self, chain: Chain, boxes: int, rng: np.random.Generator) -> None:
        self._boxes, self._rng, self._whole = boxes, rng, chain.whole
        self._target = np.where(chain.target == 0, boxes, chain.target).astype(np.int16)
        self._draws_floats = chain.whole >= 2**31  # That is too many ways for a random int32.
        self._edges = np.cumsum(chain.chances() if self._draws_floats else chain.ways)
        # Where the dice decide everything, one draw and one look-up can stand for several throws.
        self._tabled = chain.whole == 36
        if self._tabled:
            one = np.repeat(np.arange(2 * boxes, dtype=np.int16), 36).reshape(-1, 36)
            one[1:boxes] = np.repeat(self._target, chain.ways).reshape(-1, 36)
            self._two_throws = one[one[:boxes]].ravel()
            self._first_three = one[one[one[boxes - 1]]].ravel()

    def play(self, turns: int) -> Array:
        """Plays so many turns, and counts how many ended on each box."""
        seen = np.zeros(2 * self._boxes, np.int64)
        for done in range(0, turns, BATCH):
            at = self._begin(min(BATCH, turns - done))
            while len(at):
                seen += np.bincount(at, minlength=len(seen))
                at = self._go_on(at.compress(at < self._boxes))
        return seen[self._boxes :]

    def _begin(self, turns: int) -> Array:
        if self._tabled:
            return np.asarray(self._first_three.take(self._draw(36**3, turns)))
        return np.full(turns, self._boxes - 1)

    def _go_on(self, at: Array) -> Array:
        if self._tabled:
            rows: Array = at * np.int32(36**2)
            rows += self._draw(36**2, len(at))
            return np.asarray(self._two_throws.take(rows))
        if self._draws_floats:
            point = at - 1 + self._rng.random(len(at))
        else:
            point = (at - 1) * np.int64(self._whole) + self._draw(self._whole, len(at))
        return np.asarray(self._target[self._edges.searchsorted(point, "right")])

    def _draw(self, below: int, count: int) -> Array:
        return self._rng.integers(below, size=count, dtype=np.int32)
