from fractions import Fraction

import pytest

from shutthebox.analysis.odds import bands, odds
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import Rules
from tests.games import reference


@pytest.mark.parametrize("line", reference("turns"), ids=lambda line: str(line["rules"]))
def test_reference_turns_to_the_last_digit(line):
    for goal, key in [("shut", "shut_chance"), ("score", "expected_score")]:
        asked = {"rules": Rules(**line["rules"]), "goal": goal, "strategy": line["strategy"]}
        exact = odds(**asked, exact=True)
        assert getattr(exact, key) == Fraction(line[key])
        assert sum(exact.distribution.values()) == 1
        assert getattr(odds(**asked), key) == pytest.approx(Fraction(line[key]), rel=1e-12)


def test_a_part_played_box_and_a_shut_one():
    assert odds(open=[1], exact=True).distribution == {0: Fraction(1, 6), 1: Fraction(5, 6)}
    assert odds(open=[], strategy=lambda *_: ()).distribution == {0: 1}


def test_a_users_function_is_evaluated_like_a_built_in_one():
    def highest(left, throw, flips):
        return reversed(max(flips, key=lambda tiles: tiles[::-1]))

    assert odds(strategy=highest, exact=True) == odds(strategy="highest", exact=True)
    two_dice = odds(strategy=highest, dice=lambda left: 2, exact=True)
    assert two_dice == odds(Rules(one_die="never"), strategy="highest", exact=True)


@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        ({"strategy": lambda *_: [3, 5]}, r"open and a roll of \(1, 1\), the strategy chose \[3"),
        ({"strategy": lambda *_: None}, "must be a list of whole numbers"),
        ({"strategy": lambda *given: given[2][0], "dice": lambda left: 3}, "chose 3 dice"),
    ],
)
def test_an_illegal_answer_gets_a_clear_error(functions, cause):
    with pytest.raises(IllegalAction, match=cause):
        odds(**functions)


@pytest.mark.parametrize("scoring", ["sum", "digits", "count"])
def test_bands_hold_the_whole_distribution(scoring):
    turn = odds(Rules(tiles=12, scoring=scoring))
    bars = bands([turn], 20)
    assert (bars[0], len(bars) <= 21) == (("0", [turn.shut_chance]), True)
    assert sum(chance for _, [chance] in bars) == pytest.approx(1)
