"""A cache takes 2.0, True and NumPy's 2 for the integers that they equal."""

from copy import deepcopy

import numpy as np
import pytest

from shutthebox import Game, InvalidRules, Rules, advise, win_chances
from shutthebox.analysis.solver import aims


@pytest.mark.parametrize("players", [2.0, np.float32(2), np.uint8(2), True, np.True_], ids=repr)
def test_an_equal_number_of_players_gets_the_same_answer_and_spoils_none(players):
    for cache in (aims.problem, aims._solved):
        cache.cache_clear()
    aims._ready.clear()
    assert win_chances(players, Rules(tiles=6)) == win_chances(int(players), Rules(tiles=6))
    assert type(aims.aim_for(Rules(tiles=6), int(players), "shut").players) is int


@pytest.mark.parametrize(
    ("players", "cause"), [(2.5, "not 2.5"), ("2", "list of strategies, not '2'")]
)
def test_any_other_is_refused(players, cause):
    with pytest.raises(InvalidRules, match=cause):
        win_chances(players)


def test_a_seat_may_be_numpys():
    assert advise(Game.new(), np.int64(0)) == advise(Game.new(), 0)


def test_a_game_is_ready_after_a_copy_of_its_solution_has_been_adopted():
    game = Rules(tiles=6), 2, "score"
    aims.adopt(deepcopy(aims.aim_for(*game)))
    assert aims.is_ready(*game)
