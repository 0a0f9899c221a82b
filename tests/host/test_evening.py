import pytest

from shutthebox import InvalidRules
from shutthebox.table.refusals import NotAllowed, NotNow
from tests.phones import TODAY, person, tally

THREE = ("Ada", "Bo", "Cy")


def test_a_request_raises_the_revision_once_and_a_repeat_does_not(ada, bo):
    lobby = ada.make("Ada", open=True)
    views = [
        lobby,
        *(bo.at(lobby, "join", name="Bo") for _ in "12"),
        *(bo.at(lobby, "start") for _ in "12"),
    ]
    assert [each["revision"] - lobby["revision"] for each in views] == [0, 1, 1, 2, 2]


def test_until_the_next_game_starts_a_correction_reaches_its_chips_and_history(ada):
    over = ada.kept([1], [2], [3], names=THREE, stake=2)
    lobby = ada.at(ada.at(over, "rematch", lobby=True), "leave", name="Bo")
    assert ada.correct(over, 1, 0, 9)["winners"] == [1]
    assert tally(ada.look(lobby)) == {"Ada": -2, "Cy": -2, "Bo": 4}
    assert ada.league() == [("Bo", 1, 4), ("Ada", 0, -2), ("Cy", 0, -2)]
    ada.at(lobby, "start")
    assert "correct" not in ada.look(over)["may"]
    with pytest.raises(NotNow, match="has started"):
        ada.correct(over, 1, 0, 1)


def test_a_correction_that_reopens_the_game_withdraws_the_next_table(ada):
    over = ada.kept([], names=THREE, stake=5)
    lobby = ada.at(ada.at(over, "rematch", lobby=True), "join", name="Di")
    reopened = ada.correct(over, 1, 0, 1)
    assert (reopened["rematch"], ada.look(lobby)["rematch"]) == (None, over["id"])
    assert [each["id"] for each in ada.unfinished()] == [over["id"]]
    with pytest.raises(NotNow):
        ada.at(lobby, "start")
    following = ada.at(ada.score(reopened, [2], [3]), "rematch")
    assert tally(following) == {"Ada": 10, "Bo": -5, "Cy": -5, "Di": 0}


def test_a_rematch_can_be_taken_back_until_a_person_has_played_in_it(ada, bo):
    over = ada.kept([1], [2], stake=3)
    mistaken = ada.at(over, "rematch")
    with pytest.raises(NotAllowed):
        bo.at(mistaken, "go_back")
    back = ada.at(mistaken, "go_back")
    assert (back["id"], back["rematch"], back["chips"]) == (over["id"], None, [3, -3])
    assert (ada.look(mistaken)["rematch"], ada.unfinished()) == (over["id"], [])
    again = ada.at(ada.score(ada.undo(back), []), "rematch")
    assert (again["chips"], "go_back" in again["may"]) == ([-6, 6], True)
    with pytest.raises(NotNow):
        ada.at(ada.score(again, [1]), "go_back")


def test_a_play_off_can_still_be_had_from_the_lobby_and_its_choices_wait(ada):
    tie = ada.kept([9], [1], [1], names=THREE)
    lobby = ada.at(tie, "rematch", lobby=True)
    ada.at(lobby, "change_rules", rules={"tiles": 12}, dice="app", hints=False)
    play_off = ada.at(tie, "rematch", play_off=True)
    assert (play_off["id"], len(play_off["seats"]), len(play_off["tiles"])) == (lobby["id"], 2, 9)
    following = ada.at(ada.score(play_off, [1], [2]), "rematch")
    assert (len(following["seats"]), len(following["tiles"]), following["dice"]) == (3, 12, "app")


def test_a_name_is_corrected_all_through_the_evening_in_one_commit_and_in_no_other(ada):
    ada.kept([1], [2], stake=2)
    first = ada.kept([1], [2], stake=2)
    second = ada.score(ada.at(first, "rematch"), [1], [2])
    with pytest.raises(InvalidRules):
        ada.at(second, "rename", person=person(second, "Bo"), to="Ada")
    assert len(ada.ask("groups")) == 1
    ada.at(second, "rename", person=person(second, "Bo"), to="Beau")
    assert ada.league() == [("Ada", 3, 6), ("Bo", 0, -2), ("Beau", 0, -4)]
    assert ada.look(first)["seats"][1]["name"] == "Beau"


def test_an_action_or_a_correction_touches_as_much_in_the_fiftieth_game_as_in_the_second(ada):
    def touched(view):
        fields = {"id": view["id"], "seat": 0, "step": 0, "left": [1]}
        writes = ada.hosting.outcome("act", fields, ada.caller).writes
        read = len(ada.hosting.loaded.rows)
        revision = (played := ada.score(view, [1]))["revision"]
        fields = {"id": view["id"], "revision": revision, "round": 1, "seat": 0, "left": [3]}
        writes += ada.hosting.outcome("correct", fields, ada.caller).writes
        return played, (read, len(ada.hosting.loaded.rows), [len(each.text) for each in writes])

    view, costs = ada.kept([1], [2], stake=1), []
    for _ in range(49):
        view, cost = touched(ada.at(view, "rematch"))
        view = ada.score(view, [2])
        costs.append(cost)
    assert costs[-1] == costs[0]


def test_a_long_games_row_does_not_grow_and_it_comes_back_whole(ada):
    view = ada.kept(*[[1]] * 290, names=THREE, rounds=99)
    ada.correct(view, 2, 1, 9)
    for _ in range(95):
        view = ada.undo(view)
    ada.hosting.restart()
    assert (ada.look(view), view["sheet"][1], view["actions"]) == (view, [1, 9, 1], 195)
    assert ada.hosting.store.rows[f"table {view['id']}"].text.count(";") == 45


def test_a_maker_with_no_seat_has_the_game_in_history(ada, bo):
    screen = ada.another()
    lobby = screen.make(open=True, dice="score-only")
    ada.at(lobby, "join", name="Ada")
    bo.at(lobby, "join", name="Bo")
    screen.at(ada.score(screen.at(lobby, "start"), [1]), "end")
    assert screen.league() == bo.league() == [("Ada", 0, 0), ("Bo", 0, 0)]


def test_seats_that_have_moved_up_are_not_mistaken_for_each_other(ada):
    view = ada.make(*THREE, "Di", first="roll-off")
    home = {"seat": 1, "to": "home", "person": person(view, "Bo")}
    ada.at(view, "hand_over", **home)
    with pytest.raises(NotNow):
        ada.at(view, "hand_over", **home)


def days_game(phone, day=TODAY, most=999):
    view = phone.ask("make", daily=day, players=[{"unnamed": True}])
    while not view["over"] and view["actions"] < most:
        view = phone.move(view)
    return view


def test_todays_game_stays_the_days_card_after_a_rematch(ada):
    over = days_game(ada)
    following = ada.at(over, "rematch")
    again = days_game(ada)
    assert (again["id"], again["rematch"], following["day"]) == (over["id"], None, None)
    assert len(ada.at(again, "card")["boxes"]) == 5


def test_a_streak_lasts_through_midnight_and_a_late_game_does_not_mend_it(ada):
    def on(day):
        ada.today = f"2026-12-{day}"
        return ada.ask("home")["daily"]["streak"]

    days_game(ada)
    on(26)
    days_game(ada, ada.today, most=1)
    assert on(27) == 1
    days_game(ada, "2026-12-26")
    assert (on(27), on(28)) == (2, 0)
    days_game(ada, "2026-12-27")
    assert on(28) == 0


def test_two_tries_at_one_day_cannot_both_be_stored(ada):
    fields = {"daily": TODAY, "players": [{"name": "Ada"}]}
    both = [ada.hosting.outcome("make", fields, ada.caller).writes for _ in range(2)]
    assert list(map(ada.hosting.store.commit, both)) == [True, False]


def test_bots_wait_for_what_is_on_show_to_be_seen_and_hurry_until_a_person_is_up(ada):
    hosting = ada.hosting = type(ada.hosting)(bot_pause=100)
    view = ada.make("highest", "Ada", dice="score-only", rounds=2, shut="scores-zero")
    early = hosting.outcome("play_bots", {"id": view["id"]}, ada.caller)
    assert (early.writes, [(each.name, each.seconds) for each in early.later]) == (
        [],
        [("play_bots", 99)],
    )
    assert ada.another().at(view, "hurry")["revision"] == view["revision"]
    ada.at(view, "hurry")
    while hosting.table(view["id"]).bots_due():
        hosting.now += 10
        assert hosting.outcome("play_bots", {"id": view["id"]}, ada.caller).writes
        ada.at(view, "play_bots")
    assert not hosting.table(view["id"]).hurried
