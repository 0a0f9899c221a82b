"""A turn of which only the score is known, and who starts a kept score."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutthebox import IllegalAction, InvalidRecord, Left, Score, dumps, loads, review
from shutthebox.engine import box
from shutthebox.engine.game import WHOLE_TURNS_NEED
from shutthebox.table.refusals import NotAllowed, NotNow
from tests.games import new_records, recorded
from tests.phones import Phone, person, tally


def names(view):
    return [each["name"] for each in view["seats"]]


@given(new_records(), st.integers())
def test_a_score_leads_to_the_same_game_as_any_tiles_that_make_it(record, seed):
    rules, rng, by_tiles = record.game.rules, Random(seed), record
    if record.game.contenders or any(
        getattr(rules, k) not in v for k, v in WHOLE_TURNS_NEED.items()
    ):
        with pytest.raises(IllegalAction):
            record.play(Score(0, 0))
        return
    while not record.game.over:
        seat, fresh = rng.choice(record.game.to_move), box.fresh_box(rules)
        left = Left(seat, rng.sample(fresh, rng.randint(0, len(fresh))))
        by_tiles, record = (
            by_tiles.play(left),
            record.play(Score(seat, box.score(rules, left.tiles))),
        )
        one, other = (
            (each.to_move, each.outcome, [seat._replace(open=()) for seat in each.seats])
            for each in (record.game, by_tiles.game)
        )
        assert one == other
    assert loads(dumps(record)) == record


@pytest.mark.parametrize("score", ["true", "1.5", '"15"', "[15]", "null"])
def test_a_records_score_is_a_whole_number(score):
    with pytest.raises(InvalidRecord, match="action 1: A score must be a whole number"):
        loads(dumps(recorded("0#15")).replace('"score": 15', f'"score": {score}'))


@pytest.mark.parametrize("rules", [{}, {"rounds": 2}, {"mode": "best-of", "rounds": 2}])
def test_a_review_counts_a_score_as_it_counts_the_tiles(rules):
    by_score, by_tiles = (
        review(recorded(f"{first} 1:1+2 1:1,2 1:1+1", **rules)) for first in ("0#15", "0=7,8")
    )
    assert (by_score.players, by_score.mistakes) == (by_tiles.players, by_tiles.mistakes)


def test_a_score_is_corrected_undone_counted_and_backed_up():
    phone = Phone()
    view = phone.act(phone.act(phone.kept(stake=1), score=15), score=20)
    assert (view["news"], view["winners"]) == ("Bo scored 20. Ada took 1 chip.", [0])
    seen = phone.at(view, "preview", round=1, seat=1, score=0)
    assert (seen["left"], seen["score"], seen["chips"]) == (None, 20, "Chips move: Ada -3, Bo +3.")
    view = phone.at(view, "correct", revision=view["revision"], round=1, seat=1, score=9)
    assert view["remarks"][-1]["words"] == "You corrected Bo's round 1 from 20 to 9."
    with pytest.raises(IllegalAction, match="would score 46"):
        phone.at(view, "correct", revision=view["revision"], round=1, seat=0, score=46)
    (other := Phone()).ask("restore", phone.back_up())
    assert other.league() == phone.league() == [("Bo", 1, 1), ("Ada", 0, -1)]
    assert phone.undo(view)["remarks"][-1]["words"] == "You took back Bo's 9 in round 1."


def test_a_turn_is_one_of_tiles_and_a_score_and_only_where_a_score_is_kept():
    phone = Phone()
    with pytest.raises(IllegalAction, match="not by both"):
        phone.act(phone.kept(), score=3, left=[3])
    with pytest.raises(IllegalAction, match='takes no "score"'):
        phone.act(phone.make("Ada", "Bo"), score=3)


def test_anyone_can_be_chosen_to_start_until_the_first_turn():
    phone = Phone()
    first = phone.kept(names=("Ada", "Bo", "Cy"))
    with pytest.raises(NotAllowed):
        phone.another().at(first, "choose_starter", person=person(first, "Cy"))
    view = phone.at(first, "choose_starter", person=person(first, "Cy"))
    assert (names(view), view["to_move"]) == (["Cy", "Ada", "Bo"], [0])
    with pytest.raises(NotNow, match="stale"):  # It was meant for Ada.
        phone.act(first, score=3)
    with pytest.raises(NotNow):
        phone.at(phone.act(view, score=3), "choose_starter", person=person(first, "Bo"))


def test_the_start_is_passed_on_once_for_each_game_and_chips_follow_their_people():
    phone, starters = Phone(), []
    view = phone.kept(names=("Ada", "Bo", "Cy"), stake=1)
    for _ in range(3):
        starters.append(names(view)[0])
        view = phone.score(view, [1], [2], [3])
        view = phone.at(phone.at(view, "rematch", pass_start=True), "go_back")
        view = phone.at(view, "rematch", pass_start=True)
    assert (starters, tally(view)) == (["Ada", "Bo", "Cy"], {"Ada": 0, "Bo": 0, "Cy": 0})
    tie = phone.score(view, [1], [1], [3])
    play_off = phone.score(phone.at(tie, "rematch", play_off=True, pass_start=True), [1], [2])
    assert names(phone.at(play_off, "rematch", pass_start=True)) == ["Bo", "Cy", "Ada"]


def test_a_programs_rematch_keeps_its_seats():
    phone = Phone()
    assert names(phone.at(phone.kept([1], [2]), "rematch")) == ["Ada", "Bo"]
