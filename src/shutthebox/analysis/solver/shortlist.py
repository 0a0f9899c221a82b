"""Dropping the flips that can never be best, before a turn is solved thousands of times.

If a lower score is never worse, then the worth of the endings is a sum of steps, each of which pays
for scoring under some mark. So take two boxes, A and B. If one fixed way of playing A gets under
every mark at least as often as B can when it is played for that very mark, then A is worth at least
as much as B, whatever the steps pay. Where a throw can lead to either, the flip to B is dropped.

The fixed way of playing is the one for a low score, and A is always the box that it chooses.
"""

from copy import copy

import numpy as np

from shutthebox.analysis.solver.backward import backward
from shutthebox.analysis.solver.chain import best_choices, turn_ends
from shutthebox.analysis.solver.moves import Array, Moves

_MARKS_AT_ONCE = 16  # which bounds the memory
_ROUNDING = 1e-15


def shortlist(moves: Moves, marks: Array) -> Moves:
    """Gives the same moves with fewer flips, for endings whose worth falls only at these marks."""
    one_die, usual = (each[..., 0] for each in best_choices(moves, turn_ends(moves, "score")))
    fixed = _with_only(moves, usual[None])
    fixed.allowed = np.stack([one_die, ~one_die])

    targets = moves.targets()
    can_be_thrown = moves.ways.T @ moves.allowed > 0  # [kind, box]
    doubtful = np.flatnonzero((targets >= 0) & (targets != usual) & can_be_thrown)
    kept = np.zeros(targets.shape, bool)
    for some in np.array_split(marks, len(marks) // _MARKS_AT_ONCE + 1):
        steps = (moves.scores[None, :, None] < some).astype(float)
        at_least, at_most = (backward(each, steps).positions[0].T for each in (fixed, moves))
        a, b = usual.take(doubtful % usual.size), targets.take(doubtful).astype(np.intp)
        may_be_best = np.zeros(len(doubtful), bool)
        for low, high in zip(at_least + _ROUNDING, at_most, strict=True):
            may_be_best |= high.take(b) > low.take(a)
        kept.put(doubtful[may_be_best], True)
        doubtful = doubtful[~may_be_best]

    fewer, found = np.full_like(targets, -1), np.ones(usual.shape, np.intp)
    fewer[0] = usual
    for nth_targets, nth_kept in zip(targets, kept, strict=True):
        fewer[found[nth_kept], nth_kept] = nth_targets[nth_kept]
        found += nth_kept
    return _with_only(moves, fewer[: found.max()])


def _with_only(moves: Moves, targets: Array) -> Moves:
    fewer = copy(moves)
    fewer.layers = moves.in_layers(targets)
    return fewer
