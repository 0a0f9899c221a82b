"""A shortlist makes a dear solve quicker, and changes no answer."""

import numpy as np
import pytest

from shutthebox import Rules
from shutthebox.analysis.solver import aim, progress
from shutthebox.analysis.solver.aims import problem
from shutthebox.analysis.solver.backward import backward
from shutthebox.analysis.solver.lone import LowScore
from shutthebox.analysis.solver.moves import moves_for
from shutthebox.analysis.solver.shortlist import shortlist

EVERYTHING = {"tiles": 8, "operations": "add-subtract-multiply"}
GAMES = [
    (2, Rules(mode="elimination", limit=30, shut="scores-zero", **EVERYTHING)),
    (2, Rules(mode="elimination", limit=30, scoring="digits", **EVERYTHING)),
    (2, Rules(rounds=4, **EVERYTHING)),
    (6, Rules(**EVERYTHING)),
]


def flips_in(moves):
    return sum(len(nth) for layer in moves.layers for nth in layer.contests)


@pytest.mark.parametrize(
    "rules", [{}, EVERYTHING, {"moves": "single"}, {"scoring": "count", "force_one_die": True}]
)
def test_no_box_loses_worth_where_a_lower_score_is_never_worse(rules):
    moves = moves_for(Rules(**rules))
    scores, index = np.unique(moves.scores, return_inverse=True)
    falls = np.random.default_rng(1).random((len(scores), 60)) ** np.arange(1, 61)
    ends = -falls.cumsum(axis=0)[index][None]
    fewer = shortlist(moves, scores[1:])
    assert flips_in(fewer) < 0.8 * flips_in(moves)
    assert np.allclose(backward(fewer, ends).positions, backward(moves, ends).positions, 0, 1e-12)


def test_every_flip_is_tried_where_a_lower_score_can_be_worse():
    turn = LowScore(Rules(), 1)
    fewer, falling = turn._shortlist(10**6, turn.scores[1:]), -turn.scores[:, None]
    assert fewer(falling) is not turn.moves
    assert fewer(-abs(falling + 10)) is turn.moves


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_a_whole_game_comes_out_the_same_and_reports_its_progress(players, rules, monkeypatch):
    kind, rules, _ = problem(rules, players, "score")
    shares = []
    token = progress.on_progress.set(shares.append)
    quick = kind(rules, players)
    progress.on_progress.reset(token)
    assert shares == sorted(set(shares))
    assert shares[0] < 0.5 < shares[-1] == 1
    monkeypatch.setattr(aim, "shortlist", lambda moves, marks: moves)
    context = {"Elimination": (0, 0), "Match": (0, 0), "OneRound": (0, len(quick.scores), 0)}
    ends = (each.ends(*context[kind.__name__]) for each in (quick, kind(rules, players)))
    assert np.allclose(*ends, 0, 1e-11)
