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

from shutthebox.analysis.solver.moves import Array, Layer, Moves
from shutthebox.analysis.solver.stopping import stop_if_unwanted

TIE = 1e-12  # floats that differ by no more than this, for their size, differ by rounding alone
_BLOCK = 1 << 16  # boxes x channels x columns in one pass: enough to pay for it, and fit a cache


class Worth(NamedTuple):
    positions: Array  # [channel, position, column]
    by_dice: Array  # [channel, one die or two, box, column]


def backward(
    moves: Moves, ends: Array, extra_turns: bool = False, chosen: list[Array] | None = None
) -> Worth:
    """With `extra_turns`, the two columns are one problem: no extra turn earned yet, and earned."""
    channels, _, columns = ends.shape
    positions = np.concatenate([ends, ends], axis=1)
    by_dice = np.zeros((channels, 2, moves.count, columns), ends.dtype)
    ways = moves.ways.astype(ends.dtype)
    for layer in moves.layers:
        after = after_throws(layer, positions, chosen).reshape(
            channels, len(moves.earns), -1, columns
        )
        if extra_turns:
            for kind, earns in enumerate(moves.earns):
                after[:, kind] = after[:, kind].take(earns, axis=-1)
        thrown = ways @ after.reshape(channels, len(moves.earns), -1) / 36
        by_dice[:, :, layer.boxes] = thrown = thrown.reshape(channels, 2, -1, columns)
        one_die = _prefers_one_die(moves.allowed[:, layer.boxes], thrown)
        positions[:, layer.boxes] = np.where(one_die, thrown[:, 0], thrown[:, 1])
    return Worth(positions, by_dice)


def from_full_box(moves: Moves, ends: Array, way: Array) -> Array:
    """[column]: the worth of a fresh turn, where box b ends as `ends[way[b], column]`.

    It is `backward` with one channel and nothing kept, which is where the solvers spend their time.
    """
    fresh, ways = [], moves.ways / 36
    for block in _blocks(ends[None], way, _BLOCK):
        positions = np.concatenate([block, block], axis=1)
        for layer in moves.layers:
            one, two = ways @ after_throws(layer, positions).reshape(len(moves.earns), -1)
            worth = positions[0, layer.boxes]
            worth[:] = two.reshape(worth.shape)
            if (boxes := layer.one_die).size:
                single, forced = (
                    one.reshape(worth.shape)[boxes],
                    ~moves.allowed[1, layer.boxes][boxes],
                )
                worth[boxes] = np.where(forced[:, None], single, np.maximum(single, worth[boxes]))
        fresh.append(positions[0, moves.count - 1].copy())
    return np.concatenate(fresh)


def endings(moves: Moves, ends: Array, way: Array) -> Array:
    """[way, column]: the chance of each way of ending a fresh turn that is played for these `ends`.

    The chance of reaching each box is pushed forward along the best choices.
    """
    found, ways = [], moves.ways / 36
    for block in _blocks(ends, way, _BLOCK // 2):  # Half, to leave room for the choices.
        width = block.shape[2]
        one_die, targets = best_play(moves, block)
        reach = np.zeros((2 * moves.count, width))
        reach[moves.count - 1] = 1
        for layer, leads_to in zip(moves.layers[::-1], targets[::-1], strict=True):
            here = reach[layer.boxes]
            single = here * one_die[layer.boxes]
            flow = ways.T @ np.stack([single, here - single]).reshape(2, -1)
            np.add.at(reach.ravel(), (leads_to * width + np.arange(width)).ravel(), flow.ravel())
        reach[moves.count] = reach[0]
        cells = (way[:, None] * width + np.arange(width)).ravel()
        found.append(np.bincount(cells, reach[moves.count :].ravel()).reshape(-1, width))
    return np.concatenate(found, axis=1)


def _blocks(ends: Array, way: Array, size: int) -> Iterator[Array]:
    channels, _, columns = ends.shape
    count = -(-columns // max(4, size // (len(way) * channels)))
    return (each.take(way, axis=1) for each in np.array_split(ends, count, axis=2))


def best_play(moves: Moves, ends: Array, extra_turns: bool = False) -> tuple[Array, list[Array]]:
    """Whether to throw one die [box, column]; by layer, where each throw leads [row, column]."""
    targets: list[Array] = []
    by_dice = backward(moves, ends, extra_turns, targets).by_dice
    return _prefers_one_die(moves.allowed, by_dice), targets


def beats(new: Array, old: Array) -> Array:
    """Where `new` is the better. The first axis is the channel."""
    if len(old) == 1:
        return np.asarray(new[0] > old[0])
    gain = new[0] - old[0]
    slack = abs(old[:2])
    slack += 1
    slack *= 0 if old.dtype == object else TIE
    return np.asarray((gain > slack[0]) | ((gain >= -slack[0]) & (new[1] - old[1] > slack[1])))


def after_throws(layer: Layer, positions: Array, chosen: list[Array] | None = None) -> Array:
    """[channel, row, column], after each row's best flip. Where those lead joins `chosen`."""
    stop_if_unwanted()
    after, columns = positions.take(layer.first, axis=1), positions.shape[2]
    first = layer.first[layer.contested]
    best, picks = positions.take(first, axis=1), None
    if chosen is not None:
        picks = first.astype(np.int32).repeat(columns).reshape(-1, columns)
    for targets in layer.others:
        old, new = best[:, : len(targets)], positions.take(targets, axis=1)
        if picks is not None or len(best) > 1:
            better = beats(new, old)
        if picks is not None:
            np.copyto(picks[: len(targets)], targets[:, None], where=better, casting="unsafe")
        if len(best) > 1:
            np.copyto(old, new, where=better)
        else:
            np.maximum(old, new, out=old)
    after[:, layer.contested] = best
    if chosen is not None:
        chosen.append(layer.first.astype(np.int32).repeat(columns).reshape(-1, columns))
        chosen[-1][layer.contested] = picks
    return after


def _prefers_one_die(allowed: Array, thrown: Array) -> Array:
    one, two = allowed[:, :, None]
    return np.asarray(one & (~two | beats(thrown[:, 0], thrown[:, 1])))


def fixed_point(step: Callable[[Array], Array], guess: Array) -> Array:
    """The x with step(x) = x, for games in which a position can come round again.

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
