"""The coach never claims more than it knows."""

from dataclasses import dataclass

import pytest

from shutthebox import Game, Record, Rules, Unsolved, advise, odds, review, win_chances
from shutthebox.analysis.coach import advise_box
from shutthebox.analysis.solver.aims import is_solved
from tests.games import played


@dataclass(frozen=True, kw_only=True, repr=False)
class LaterRules(Rules):
    """With an option that no solver has heard of."""

    jokers: int = 0


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (1, {}),
        (2, {}),
        (2, {"rounds": 2}),
        (2, {"mode": "elimination", "limit": 5}),
        (2, {"mode": "long"}),
    ],
    ids=str,
)
@pytest.mark.parametrize("goal", ["score", "shut"])
def test_a_new_option_leaves_every_game_unsolved_unless_it_has_its_default(players, rules, goal):
    usual, new = (LaterRules(tiles=6, jokers=jokers, **rules) for jokers in (0, 1))
    names = ["Ada", "Bo"][:players]
    own_goal = goal if players == 1 else None
    assert advise(Game.new(names, usual), goal=own_goal).exact
    assert not advise(Game.new(names, new), goal=own_goal).exact
    assert not advise_box(new, (1, 2), (1, 2), goal).exact
    assert not review(Record.new(names, new)).exact
    for ask in (lambda: win_chances(players, new), lambda: odds(new)):
        with pytest.raises(Unsolved, match="not solved when jokers is 1"):
            ask()


@pytest.mark.parametrize("option", ["mode", "order", "moves", "shut", "scoring", "one_die"])
def test_so_does_a_new_value_of_an_old_option(option):
    rules = Rules()
    object.__setattr__(rules, option, "new")
    assert not any(is_solved(rules, players) for players in (1, 2, 3))


@pytest.mark.parametrize(
    ("players", "rules", "reason"),
    [
        (9, {}, "up to 8 players"),
        (3, {"rounds": 2}, "several rounds are solved for 2 players"),
        (2, {"rounds": 11}, "up to 10 rounds"),
        (2, {"rounds": 2, "scoring": "digits"}, "by sum or count"),
        (2, {"order": "together"}, "not solved when order is together"),
        (3, {"mode": "elimination"}, "elimination is solved for 2 players"),
        (2, {"mode": "elimination", "limit": 101}, "up to a limit of 100"),
        (2, {"scoring": "digits", "tiles": 12}, "up to 4 players and 9 tiles"),
        (5, {"scoring": "digits"}, "up to 4 players and 9 tiles"),
    ],
)
def test_a_game_too_large_is_refused_before_any_work(players, rules, reason):
    with pytest.raises(Unsolved, match=f"cannot be solved exactly: .*{reason}"):
        win_chances(players, Rules(**rules))


@pytest.mark.parametrize("goal", ["score", "shut"])
@pytest.mark.parametrize(
    "rules",
    [{}, {"rounds": 5}, {"rounds": 5, "shut": "scores-zero"}, {"order": "together"}],
    ids=str,
)
def test_a_box_alone_is_exact_just_when_the_same_position_in_a_game_is(rules, goal):
    game = played("0:4+5", 1, **rules)
    alone, in_game = (
        advise_box(game.rules, game.seats[0].open, (4, 5), goal),
        advise(game, goal=goal),
    )
    assert alone.exact == in_game.exact == advise_box(game.rules, (1,), (4, 5), goal).exact
    assert ("not solved" in alone.words) != alone.exact
