"""Every reason that the coach gives is held to a plain search, which is written here."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from shutthebox import Flip, Game, Roll, Rules, advise, odds, policy, review
from shutthebox.analysis.reasons import reason
from shutthebox.analysis.solver.aims import aim_in
from shutthebox.analysis.solver.turn import Turn
from shutthebox.engine.dice import THROWS
from tests.games import played, played_at_random, recorded

BOXES = [each for size in range(1, 10) for each in combinations(range(1, 10), size)]
CHANCES = {
    1: dict.fromkeys(range(1, 7), 1 / 6),
    2: {n: (6 - abs(n - 7)) / 36 for n in range(2, 13)},
}
DICE = {sum(dice): dice for count in THROWS for dice in THROWS[count]}
NAMES = {
    "fewest": "Use the fewest tiles",
    "middle": "Keep a way to make 6, 7 and 8",
    "highest": "Take the highest tile",
    "dice": "Roll one die once your tiles add up to 6 or less",
}


@cache
def ways(tiles, total):
    return [e for size in range(1, 5) for e in combinations(tiles, size) if sum(e) == total]


def left(tiles, flip):
    return tuple(tile for tile in tiles if tile not in flip)


class Search:
    """Perfect play for one ending's worth, such as minus the score."""

    def __init__(self, ending):
        self.ending, self.before_roll = ending, cache(self.before_roll)

    def after_roll(self, tiles, total):
        worths = (self.before_roll(left(tiles, flip)) for flip in ways(tiles, total))
        return max(worths, default=self.ending(tiles))

    def of_move(self, tiles, move):
        if isinstance(move, tuple):
            return self.before_roll(left(tiles, move))
        return sum(chance * self.after_roll(tiles, n) for n, chance in CHANCES[move].items())

    def dice(self, tiles):
        return max([2, 1] if tiles[-1] < 7 else [2], key=lambda count: self.of_move(tiles, count))

    def before_roll(self, tiles):
        return self.of_move(tiles, self.dice(tiles)) if tiles else self.ending(())


LOW_SCORE = Search(lambda tiles: -sum(tiles))


def merits(tiles, move):
    """By the rules as they are worded."""
    if isinstance(move, int):
        return {"dice": move == (1 if sum(tiles) <= 6 else 2)}
    middle = sum(bool(ways(left(tiles, move), total)) for total in (6, 7, 8))
    return {"fewest": -len(move), "middle": middle, "highest": move[::-1]}


def numbers_in(pattern, words):
    found = re.search(pattern, words)
    return found and [[int(n) for n in re.findall(r"\d+", each or "")] for each in found.groups()]


def every_choice(game, seat):
    """Gives the game at every box, before a roll and after each, wherever there is a choice."""
    for tiles in BOXES:
        seats = [e._replace(open=tiles) if n == seat else e for n, e in enumerate(game.seats)]
        before = replace(game, seats=tuple(seats))
        if tiles[-1] < 7:
            yield before, tiles, [1, 2]
        for total in range(2, 13):
            if len(flips := ways(tiles, total)) > 1:
                yield before.play(Roll(seat, DICE[total])), tiles, flips


def check(why, search, tiles, moves, played):
    """Checks all that a reason says, and gives the kind of reason that it is."""
    words, worth = str(why.words), {move: search.of_move(tiles, move) for move in moves}
    first, second, *_ = sorted(moves, key=lambda e: list(merits(tiles, e).values()), reverse=True)
    top = max(worth.values())
    wrong = [move for move in moves if worth[move] < top - 1e-10]
    other = played if played in wrong else first if first in wrong else second
    gap = top - worth[other]
    if why.rule != "exception":
        own, others = merits(tiles, first), merits(tiles, other)
        assert why.rule == next(rule for rule in own if own[rule] != others[rule])
        if re.fullmatch(r"The rules of thumb give [^.]+, which is just as good\.", words):
            assert first not in wrong
            assert len(moves) - len(wrong) > 1
            return "tie"
        assert words.startswith(f"Rule of thumb: {NAMES[why.rule]}.")
        settling = next(rule for rule in own if own[rule] != merits(tiles, second)[rule])
        assert NAMES[settling] in words or "The rules" in words
        assert ("Then:" in words) <= (settling != why.rule)
        assert ("better still" in words) == (first in wrong)
        assert first not in wrong or worth[first] - worth[other] > gap / 2
        assert why.saving == pytest.approx((worth[first] - worth[other]) * (played in wrong))
        if lost := numbers_in(r"After (.*), no tiles would add up to (.*?)\.", words):
            assert tuple(lost[0]) == other
            assert all(ways(left(tiles, first), n) for n in lost[1])
            assert not any(ways(left(tiles, other), n) for n in lost[1])
        assert (f"Here the tiles add up to {sum(tiles)}." in words) == (first == 2)
        assert bool(lost and lost[1]) == (why.rule == "middle")
        return why.rule

    assert first in wrong
    best = max(moves, key=lambda e: (round(worth[e], 10), LOW_SCORE.of_move(tiles, e)))
    if said := numbers_in(r"After (.*?), a roll of (.*?) still fits\.(.*)", words):
        assert tuple(said[0]) == best
        good, bad = left(tiles, best), left(tiles, other)
        chances = CHANCES[search.dice(good)]
        assert chances == CHANCES[search.dice(bad)]
        assert said[1] == [n for n in chances if ways(good, n) and not ways(bad, n)]
        assert said[2] == [n for n in chances if ways(bad, n) and not ways(good, n)]
        shares = (
            chances[n] * (search.after_roll(good, n) - search.after_roll(bad, n))
            for n in said[1] + said[2]
        )
        assert sum(shares) > gap / 2 - 1e-10
        return "next roll"
    if "For a low score" in words:
        assert LOW_SCORE.of_move(tiles, other) > LOW_SCORE.of_move(tiles, best) - 1e-10
        if not (said := numbers_in(r"only (\d+) or less can win", words)):
            return "aim"
        [[most]] = said
        assert most == max(sum(each) for each in BOXES if search.ending(each) > 0)
        within = within_score(most)
        assert within.of_move(tiles, best) - within.of_move(tiles, other) > gap / 2 - 1e-10
        return "score to beat"
    assert re.fullmatch(r"This is an exception: the rules of thumb give [^.]+\.", words)
    return "no cause"


@cache
def within_score(most):
    return Search(lambda tiles: float(sum(tiles) <= most))


@pytest.mark.parametrize(
    ("game", "goal", "search", "causes"),
    [
        (Game.new(), "score", LOW_SCORE, set()),
        (Game.new(), "shut", Search(lambda tiles: float(not tiles)), {"aim"}),
        (
            played("0=3,9"),
            "score",
            Search(lambda tiles: (sum(tiles) < 12) + (sum(tiles) == 12) / 2),
            {"aim", "score to beat"},
        ),
    ],
    ids=["for a low score", "to shut the box", "with 12 to beat"],
)
def test_every_reason_is_true_on_every_standard_position(game, goal, search, causes):
    seat, aim, kinds = game.next_seat, aim_in(game, goal), Counter()
    for position, tiles, moves in every_choice(game, seat):
        turn = Turn(aim, position, seat)
        for move in (None, *moves):
            kinds[check(reason(turn, move), search, tiles, moves, move)] += 1
    assert set(kinds) - {"tie"} == {*NAMES, "next roll", "no cause", *causes}
    assert kinds["no cause"] < 0.02 * kinds.total()


def test_thumb_plays_by_the_rules_as_they_are_worded_and_loses_little():
    rows = policy(strategy="thumb")
    for row in rows:
        tiles, throw = row["tiles"], row["throw"]
        moves = ways(tiles, sum(throw)) if throw else [1, 2]
        assert (row["flip"] or row["dice"]) == max(
            moves, key=lambda e: [*merits(tiles, e).values()]
        )
    assert len(rows) == len(policy(strategy="optimal")) < len(policy())
    assert round(odds(strategy="thumb").expected_score, 4) == 11.0966


@pytest.mark.parametrize("rules", [{"operations": "add-subtract"}, {"moves": "single"}], ids=str)
def test_where_a_roll_makes_several_numbers_the_first_rule_asks_for_big_tiles(rules):
    advice = advise(roll=(4, 5), rules=Rules(**rules))
    assert (advice.choices[0].flip, advice.rule) == ((9,), "fewest")
    assert advice.words.endswith("Rule of thumb: Use the biggest tiles.")
    thumb, highest = (odds(Rules(**rules), strategy=each) for each in ("thumb", "highest"))
    assert thumb.expected_score <= highest.expected_score


def test_a_review_names_the_rule_against_what_was_played():
    [mistake] = review(recorded("0:4+4 0:1,3,4", 1)).mistakes
    assert (mistake.rule, mistake.to_dict()["rule"]) == ("fewest", "fewest")
    assert advise(open=[1, 4, 5, 6, 7, 8], roll=9).words.endswith(
        "This is an exception: the rules of thumb give 4 and 5. After 1 and 8, a roll of "
        "4, 5, 10, 11 or 12 still fits. That matters more than a roll of 8."
    )


@pytest.mark.parametrize("mode", ["long", "race", "elimination", "best-of"])
def test_in_any_game_a_rule_is_named_just_where_thumb_would_choose_best(mode):
    record, named = played_at_random(recorded(mode=mode), Random(3), 150), 0
    by_thumb = {(e["tiles"], e["throw"]): e["flip"] for e in policy(strategy="thumb")}
    for game, action, _ in record.steps():
        if isinstance(action, Flip) and len(game.flips(action.seat)) > 1:
            advice, dice = advise(game), tuple(sorted(game.seats[action.seat].dice))
            values = {each.flip: each.value for each in advice.choices}
            own = values[by_thumb[game.to_flip(action.seat), dice]]
            assert (advice.rule != "exception") == (abs(own - advice.choices[0].value) < 1e-10)
            named += 1
    assert named > 3


def test_a_hint_never_argues_against_its_own_choice_or_speaks_of_a_score_where_there_is_none():
    tie = advise(open=[5], rules=Rules(operations="add-subtract"))
    assert tie.lines[0] == "The rules of thumb give one die, which is just as good."
    for mode, tiles, roll in [("long", [1, 2, 4, 5], (1, 5)), ("race", [1, 2, 3, 4, 6], (3, 4))]:
        advice = advise(open=tiles, roll=roll, rules=Rules(mode=mode))
        assert (advice.rule, "score" in advice.words) == ("exception", False)
