"""The solvers, against the reference data and against a search that knows only the engine."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from shutthebox.analysis.aims import aim_for
from shutthebox.analysis.chances import chances, win_chances
from shutthebox.engine.actions import Flip, Roll
from shutthebox.engine.dice import THROWS
from shutthebox.engine.errors import Unsolved
from shutthebox.engine.rules import Rules
from tests.games import played, played_at_random, recorded, reference


@pytest.mark.parametrize("line", reference("win-chances"), ids=str)
def test_reference_win_chances(line):
    found = win_chances(line["players"], Rules(**line["rules"]))
    assert found == pytest.approx(line["win_chance"], abs=1e-9)


def essence(game):
    """The game without what cannot matter any more, so that the search meets it again."""

    def seat(each):
        if each.score is not None:
            return each._replace(open=(1,), dice=(), begun=True, shuts=0)
        return each._replace(dice=each.dice if each.must_flip else (), begun=False, shuts=0)

    round_ = game.round if game.rules.mode == "classic" else 1
    return replace(game, seats=tuple(map(seat, game.seats)), events=(), round=round_)


def best_step(game, worth):
    """The mover's best choice, by the engine's own actions and any valuation of what follows."""
    seat = game.to_move[0]
    options = [worth(game.play(Flip(seat, tiles))) for tiles in game.flips(seat)]
    for count in game.throws(seat):
        throws = THROWS[count].items()
        options.append(sum(worth(game.play(Roll(seat, dice))) * n / 36 for dice, n in throws))
    return max(options, key=lambda shares: shares[seat])


@cache
def searched(game):
    if game.over:
        return np.array([(s in game.winners) / len(game.winners) for s in range(len(game.seats))])
    return best_step(game, lambda after: searched(essence(after)))


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, {"one_die": "under-six", "force_one_die": True}),
        (2, {"scoring": "digits", "moves": "faces", "force_one_die": True, "shut": "scores-zero"}),
        (3, {"scoring": "count", "moves": "single", "force_one_die": True, "shut": "scores-zero"}),
        (2, {"scoring": "count", "rounds": 2, "force_one_die": True, "shut": "scores-zero"}),
        (2, {"mode": "elimination", "scoring": "count", "limit": 3, "moves": "two"}),
    ],
    ids=str,
)
def test_a_naive_search_agrees_from_the_start_and_from_the_middle(players, rules):
    start = recorded("", players, tiles=6, **rules)
    aim = aim_for(start.game.rules, players)
    for seed in range(8):
        for game, _, _ in played_at_random(start, Random(seed)).steps():
            assert chances(aim, game) == pytest.approx(searched(essence(game)), abs=1e-12)
    searched.cache_clear()


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        *((2, {"mode": "long", "doubles": each}) for each in ("extra-turn", "rethrow", "off")),
        (2, {"mode": "long", "moves": "faces", "one_die": "never", "tiles": 6}),
        (2, {"mode": "elimination", "shut": "scores-zero", "limit": 20}),
        (2, {"rounds": 4}),
        (6, {}),
    ],
    ids=str,
)
def test_every_chance_is_the_best_step_from_the_next_ones(players, rules):
    """Where positions come round again no search ends, but this equation has just one solution."""
    start = recorded("", players, **{"tiles": 6, "first": "roll-off", **rules})
    aim = aim_for(start.game.rules, players)
    for seed in range(4):
        for game, _, _ in played_at_random(start, Random(seed), most=50).steps():
            stepped = best_step(game, lambda after: np.array(chances(aim, after)))
            assert chances(aim, game) == pytest.approx(stepped, abs=1e-11)


def test_an_opener_with_nothing_to_open_is_valued_like_the_shutters_fresh_start():
    game = played("0:6+6", mode="long", tiles=6, moves="faces", doubles="off")
    assert chances(aim_for(game.rules, 2), game) == pytest.approx(win_chances(2, game.rules))


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (9, {}),
        (3, {"rounds": 2}),
        (2, {"rounds": 11}),
        (2, {"order": "together"}),
        (2, {"mode": "elimination", "limit": 101}),
        (2, {"scoring": "digits", "tiles": 12}),
    ],
)
def test_a_game_too_large_is_refused_before_any_work(players, rules):
    with pytest.raises(Unsolved, match=r"cannot be solved exactly: .* solved"):
        win_chances(players, Rules(**rules))
