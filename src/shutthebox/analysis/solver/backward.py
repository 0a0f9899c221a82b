"""The one backward pass over the boxes, which serves every solver.

Given what each way of ending the turn is worth, it finds what every position is worth:

    worth(stuck with b) = ends(b), and a box with no tiles left is worth ends(0)
    worth(b)            = best over the numbers of dice allowed of
                          sum over throws t of chance(t) * after(b, t)
    after(b, t)         = best over t's flips f of worth(b - f), or worth(stuck with b) if none

Arrays are [channel, position, column]. Each column is a problem of its own. "Best" is the highest
in channel 0, with ties broken by channel 1; further channels ride along, to tell what that way of
playing does to other things. With `Fraction`s for numbers, the same pass is exact.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from shutthebox.analysis.solver import progress
from shutthebox.analysis.solver.moves import Array, Layer, Moves

TIE = 1e-12  # floats that differ by no more than this, for their size, differ by rounding alone
_BLOCK = 1 << 17  # boxes x channels x columns in one pass: enough to pay for it, and fit a cache


class Worth(NamedTuple):
    positions: Array  # [channel, position, column]
    by_dice: Array  # [channel, one die or two, box, column]


def backward(
    moves: Moves, ends: Array, extra_turns: bool = False, picks: list[Array] | None = None
) -> Worth:
    """Gives every position's worth. Each layer's best flips are added to `picks`, if it is given.

    With `extra_turns`, the two columns are one problem: no extra turn earned yet, and earned.
    """
    channels, _, columns = ends.shape
    places = np.empty((channels, moves.places, columns), ends.dtype)
    places[:, : moves.count] = places[:, moves.count : 2 * moves.count] = ends
    by_dice = np.zeros((channels, 2, moves.count, columns), ends.dtype)
    for layer in moves.layers:
        settle_contests(moves, layer, places, picks)
        for thrown, ways, throws in zip(
            by_dice.swapaxes(0, 1), moves.ways, layer.throws, strict=True
        ):
            after = places.take(throws.places, axis=1)
            if extra_turns:
                for row, earns in enumerate(moves.earns[throws.kinds]):
                    after[:, row] = after[:, row].take(earns, axis=-1)
            total = ways[throws.kinds].astype(ends.dtype) @ after.reshape(*after.shape[:2], -1)
            thrown[:, throws.boxes] = total.reshape(channels, -1, columns) / 36
        one, two = (thrown := by_dice[:, :, layer.boxes]).swapaxes(0, 1)
        places[:, layer.boxes] = two
        if layer.throws[0].boxes.size:
            one_die = _prefers_one_die(moves.allowed[:, layer.boxes], thrown)
            np.copyto(places[:, layer.boxes], one, where=one_die)
    return Worth(places[:, : 2 * moves.count].copy(), by_dice)


def from_full_box(moves: Moves, ends: Array, way: Array) -> Array:
    """Gives each column's worth of a fresh turn, where box b ends as `ends[way[b], column]`."""
    blocks = _blocks(ends[None], way)
    return np.concatenate(
        [backward(moves, each).positions[0, moves.count - 1].copy() for each in blocks]
    )


def endings(moves: Moves, ends: Array, way: Array) -> Array:
    """Gives [way, column]: the chance of each way of ending a fresh turn, played for these `ends`.

    The chance of reaching each box is pushed forward along the best choices.
    """
    found = []
    for block in _blocks(ends, way):
        width = block.shape[2]
        one_die, picks = best_play(moves, block)
        reach = np.zeros((2 * moves.count, width))
        reach[moves.count - 1] = 1
        cells = np.arange(moves.places * width).reshape(-1, width)  # of `reach`, once flattened
        for layer, picked in zip(moves.layers[::-1], picks[::-1], strict=True):
            contests = cells[2 * moves.count :][: len(picked)]
            np.multiply(picked, width, out=contests, dtype=np.intp)
            contests += cells[0]
            for chosen, ways, throws in zip(
                (one_die, ~one_die), moves.ways, layer.throws, strict=True
            ):
                flow = np.outer(ways[throws.kinds] / 36, reach[throws.boxes] * chosen[throws.boxes])
                np.add.at(reach.ravel(), cells.take(throws.places, axis=0).ravel(), flow.ravel())
        reach[moves.count] = reach[0]
        found.append(
            np.bincount(cells[way].ravel(), reach[moves.count :].ravel()).reshape(-1, width)
        )
    return np.concatenate(found, axis=1)


def _blocks(ends: Array, way: Array) -> Iterator[Array]:
    channels, _, columns = ends.shape
    count = -(-columns // max(4, _BLOCK // (len(way) * channels)))
    return (each.take(way, axis=1) for each in np.array_split(ends, count, axis=2))


def best_play(moves: Moves, ends: Array, extra_turns: bool = False) -> tuple[Array, list[Array]]:
    """Gives whether to throw one die [box, column], and each layer's `picks`."""
    picks: list[Array] = []
    by_dice = backward(moves, ends, extra_turns, picks).by_dice
    return _prefers_one_die(moves.allowed, by_dice), picks


def gap_between(best: float, other: float) -> float:
    """Gives how far apart two worths are, or 0 if they differ only by rounding."""
    gap = abs(best - other)
    return gap if gap > 10 * TIE * (1 + abs(best)) else 0.0


def beats(new: Array, old: Array) -> Array:
    """Says where `new` is the better. The first axis is the channel."""
    if len(old) == 1:
        return np.asarray(new[0] > old[0])
    gain = new[0] - old[0]
    slack = abs(old[:2])
    slack += 1
    slack *= 0 if old.dtype == object else TIE
    return np.asarray((gain > slack[0]) | ((gain >= -slack[0]) & (new[1] - old[1] > slack[1])))


def settle_contests(
    moves: Moves, layer: Layer, places: Array, picks: list[Array] | None = None
) -> None:
    """Puts the worth of the best flip in each of a layer's contests in that contest's place.

    Where those flips lead, by [contest, column], is added to `picks`.
    """
    progress.check_wanted()
    first, *others = layer.contests
    best = places[:, 2 * moves.count :][:, : len(first)]
    best[:] = places.take(first, axis=1)
    if picks is not None:
        picks.append(first.astype(np.int16).repeat(best.shape[2]).reshape(best.shape[1:]))
    for targets in others:
        old, new = best[:, : len(targets)], places.take(targets, axis=1)
        if picks is not None or len(best) > 1:
            better = beats(new, old)
        if picks is not None:
            np.copyto(picks[-1][: len(targets)], targets.astype(np.int16)[:, None], where=better)
        if len(best) > 1:
            np.copyto(old, new, where=better)
        else:
            np.maximum(old, new, out=old)


def _prefers_one_die(allowed: Array, thrown: Array) -> Array:
    one, two = allowed[:, :, None]
    return np.asarray(one & (~two | beats(thrown[:, 0], thrown[:, 1])))


def fixed_point(step: Callable[[Array], Array], guess: Array) -> Array:
    """Finds the x with step(x) = x, for games in which a position can come round again.

    Plain repetition needs thousands of steps for some long games. So each new guess is the blend
    of the recent ones whose errors best cancel (Anderson acceleration).
    """
    results: list[Array] = []
    errors: list[Array] = []
    for _ in range(2000):
        result = step(guess)
        error = result - guess
        if abs(error).max() < 1e-13:
            return result
        results, errors = [*results[-20:], result], [*errors[-20:], error]
        changes = np.diff(errors, axis=0)
        scale = np.sqrt((changes**2).sum(axis=1, keepdims=True)) + 1e-300
        changes /= scale
        blend = np.linalg.lstsq(changes @ changes.T, changes @ error, rcond=None)[0]
        guess = result - blend @ (np.diff(results, axis=0) / scale)
    raise ArithmeticError("The solver did not converge")
