from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutthebox import IllegalAction, Left, dumps, loads
from shutthebox.table.commands import handover, playing
from shutthebox.table.commands.corrections import Turn, correct, preview
from shutthebox.table.formats import saved_game
from shutthebox.table.refusals import NotAllowed, NotNow
from shutthebox.table.view.build import view
from tests.games import NAMES
from tests.table.tables import (
    OTHER,
    PHONE,
    after,
    bots_play,
    last_remark,
    may,
    stored_and_loaded,
    table_of,
    two_phones,
    undone,
)

TO_TWENTY = {"mode": "elimination", "limit": 20, "shut": "scores-zero"}
BO_OUT = "0=1 1=4,7,9 2=2 0=3 2=4 0=5"


def kept(script, players=3, **rules):
    return after(table_of(*NAMES[:players], dice_kind="score-only", **rules), script)


def corrected(table, round_, seat, *left, device=PHONE):
    return correct(table, device, table.revision, round_, Left(seat, left))


def warning(table, round_, seat, *left):
    return " ".join(map(str, preview(table, Turn(round_, seat), Left(seat, left))["consequences"]))


def sheet(table):
    return list(map(list, view(table, PHONE)["sheet"]))


def test_a_correction_changes_one_turn_and_the_chips_and_says_who_made_it():
    table = after(two_phones(dice_kind="score-only", rounds=3, stake=2), "0=1 1=9 0=5 1=6 0=7")
    fixed = corrected(table, 1, 0, 9, 3, device=OTHER)
    assert (sheet(fixed), fixed.chips) == ([[12, 9], [5, 6], [7, None]], [0, 0])
    assert warning(table, 1, 0, 3, 9) == ""
    assert last_remark(fixed) == "Bo corrected Ada's round 1 from 1 to 12."
    assert fixed.seats[1].step == table.seats[1].step  # Bo may be entering his turn.
    assert corrected(fixed, 1, 0, 3, 9) is fixed
    assert str(preview(table, Turn(1, 0), Left(0, (3, 9)))["chips"]) == "Chips move: Ada -4, Bo +4."


def test_a_player_who_is_not_out_after_all_is_asked_for_the_missing_turns_and_the_rest_are_kept():
    table = kept(BO_OUT, **TO_TWENTY)
    assert warning(table, 1, 1, 7) == (
        "Bo is not out after all. Next to enter is Bo's turn in round 2. 2 later turns are kept."
    )
    fixed = corrected(table, 1, 1, 7)
    assert (fixed.to_move, view(fixed, PHONE)["held"]) == ((1,), [(2, 2, 4), (3, 0, 5)])
    resumed = saved_game.from_record(loads(dumps(saved_game.to_record(fixed))), PHONE)
    for each in (stored_and_loaded(fixed), resumed):
        assert sheet(after(each, "1=6")) == [[1, 7, 2], [3, 6, 4], [5, None, None]]
    assert sheet(after(corrected(fixed, 2, 2, 8), "1=6"))[1] == [3, 6, 8]


def test_a_game_that_ends_sooner_says_so_and_correcting_back_brings_every_turn_back():
    table = kept("0=1 1=2 2=3 0=4", rounds=3)
    assert warning(table, 1, 1) == (
        "The game ends in round 1. Bo won by shutting the box. 2 later turns no longer count."
    )
    over = corrected(table, 1, 1)
    assert (over.status, sheet(over)) == ("over", [[1, 0, None]])
    assert warning(over, 1, 1, 2).startswith("The game is not over after all.")
    assert corrected(over, 1, 1, 2).actions == table.actions


def test_a_new_winner_or_a_player_put_out_is_said_first():
    assert warning(kept("0=1 1=2 2=3"), 1, 0, 9) == "Bo won with the lowest score, 2."
    assert warning(kept("0=1 1=2 2=3 0=4 1=5", **TO_TWENTY), 1, 0, 4, 7, 9) == (
        "Ada goes out in round 1. 1 later turn no longer counts."
    )


def test_a_bot_plays_its_missing_turn_and_its_throws_are_not_for_correcting():
    table = table_of("Ada", "thumb", "Cy", dice_kind="score-only", rounds=2)
    played = after(bots_play(after(table, "0=1")), "2=3")
    assert corrected(played, 1, 0, 2).actions[1:] == played.actions[1:]
    with pytest.raises(IllegalAction, match="No turn of Good bot's was entered in round 1"):
        corrected(played, 1, 1, 2)
    assert corrected(after(table, "0="), 1, 0, 1).bots_due() == [1]


@pytest.mark.parametrize(
    ("turn", "left", "cause"),
    [
        ((2, 1), [1], "No turn of Bo's was entered in round 2"),
        ((0, 0), [1], "in round 0"),
        ((1, -1), [1], "no seat -1"),
        ((1, 0), [10], "no tile 10"),
        ((1, 0), [2, 2], "repeated"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(turn, left, cause):
    with pytest.raises(IllegalAction, match=cause):
        corrected(kept("0=1 1=2 2=3 0=4", rounds=2), *turn, *left)


def test_only_a_player_corrects_only_a_kept_score_and_only_what_they_have_seen():
    table = kept("0=1")
    with pytest.raises(NotAllowed):
        corrected(table, 1, 0, 2, device=OTHER)
    with pytest.raises(NotNow, match="stale"):
        correct(table, PHONE, 7, 1, Left(0, (2,)))
    with pytest.raises(IllegalAction, match="Only a kept score"):
        corrected(after(table_of("Ada", "Bo"), "0=1"), 1, 0, 2)


def test_a_game_ended_early_stays_ended_unless_it_now_has_turns_to_ask_for():
    ended = handover.end(kept(BO_OUT, **TO_TWENTY), PHONE)
    assert corrected(ended, 1, 0, 2).ended_early
    assert corrected(ended, 1, 1, 7).to_move == (1,)


def test_an_undo_says_who_took_back_what():
    table = after(two_phones(dice_kind="score-only", rounds=2), "0=1 1=3,9")
    assert last_remark(undone(table)) == "Ada took back Bo's 12 in round 1."


MODES = [
    {"rounds": 3},
    TO_TWENTY,
    {"mode": "tournament", "limit": 30},
    {"mode": "best-of", "rounds": 5},
]


@given(st.sampled_from(MODES), st.integers(2, 5), st.integers())
def test_once_the_missing_turns_are_in_it_is_as_if_the_turn_had_been_entered_rightly(
    rules, players, seed
):
    rng = Random(seed)
    truth = {
        (round_, seat): rng.sample(range(1, 10), rng.choice([0, 1, 1, 2, 2, 3, 3, 3]))
        for round_ in range(1, 60)
        for seat in range(players)
    }

    def played_out(table, turns):
        while table.to_move:
            turn = table.record.game.round, table.to_move[0]
            asked.append(turn)
            table = playing.play(table, Left(turn[1], turns[turn]))
        return table

    asked, fresh = [], kept("", players, **rules, stake=3)
    right = played_out(fresh, truth)
    turn, asked = rng.choice(asked), []
    wrong = played_out(fresh, truth | {turn: rng.choice([[], [1], [5, 6, 7, 8, 9]])})
    fixed = played_out(corrected(wrong, *turn, *truth[turn]), truth)
    assert (fixed.actions, fixed.chips) == (right.actions, right.chips)
    assert len(asked) == len(set(asked)), "nothing is asked for twice"


def test_someone_who_left_leaves_at_the_same_point_after_a_correction():
    table = kept("0=1 1=4,7,9 2=2 3=2 0=3 3! 2=4", players=4, **TO_TWENTY)
    fixed = corrected(table, 1, 1, 7)
    assert (
        after(fixed, "1=6").actions
        == kept("0=1 1=7 2=2 3=2 0=3 1=6 3! 2=4", 4, **TO_TWENTY).actions
    )


def test_undo_takes_back_the_turns_that_were_set_aside_first_so_that_none_plays_itself_later():
    table = corrected(kept(BO_OUT, **TO_TWENTY), 1, 1, 7)
    table = undone(table)
    assert (view(table, PHONE)["held"], last_remark(table)) == (
        [(2, 2, 4)],
        "You took back Ada's 5 in round 3.",
    )
    while may(table, PHONE, "undo"):
        table = undone(table)
    again = "0=2 1=3 2=4 0=5 1=6"
    assert after(table, again).actions == kept(again, **TO_TWENTY).actions


def test_turns_that_no_longer_counted_go_too_once_the_turns_before_them_are_undone():
    over = corrected(kept("0=1 1=2 2=3 0=4", rounds=3), 1, 1)
    assert len(after(undone(over), "1=9").actions) == 2
