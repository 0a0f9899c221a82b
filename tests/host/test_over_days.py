"""A game that friends play a turn at a time."""

import pytest

from shutthebox.table.refusals import NoSuchTable, NotAllowed, NotNow
from tests.phones import Hosting, Phone

DAY = 24 * 3600


def friends(over_days=True, start=True):
    hosting = Hosting()
    ada, bo = Phone(hosting, "ada"), Phone(hosting, "bo")
    table = {"players": [{"name": "Ada"}], "dice": "score-only", "rules": {"rounds": 2}}
    view = ada.ask("make", **table, open=True, over_days=over_days)
    view = bo.at(view, "join", name="Bo")
    return ada, bo, bo.at(view, "start") if start else view


def later(days, *phones):
    """Lets time pass, and restarts the host."""
    hosting = Hosting(phones[0].hosting.store)
    hosting.now = phones[0].hosting.now + days * DAY
    for phone in phones:
        phone.hosting = hosting


def whose_go(*phones):
    return [[each["your_go"] for each in phone.ask("home")["unfinished"]] for phone in phones]


def test_the_first_screen_lists_first_the_games_where_someone_is_waiting_for_you():
    ada, bo, view = friends()
    assert whose_go(ada, bo) == [[True], [False]]
    view = ada.act(view, left=[1])
    bo.make("Bo", "Cy")
    assert whose_go(ada, bo) == [[False], [True, False]]


@pytest.mark.parametrize(("over_days", "replaceable"), [(True, []), (False, [0])])
def test_being_away_costs_nobody_their_seat(over_days, replaceable):
    _, bo, view = friends(over_days)
    bo.hosting.now += 3 * DAY
    seen = bo.look(view)
    assert seen["replaceable"] == seen["enterable"] == replaceable


def test_a_seat_is_waited_for_a_week_however_often_the_host_restarts():
    ada, bo, view = friends()
    later(6, ada, bo)
    with pytest.raises(NotAllowed):
        bo.at(view, "hand_over", seat=0, to="home")
    later(2, ada, bo)
    assert bo.look(view)["replaceable"] == [0]


def test_only_its_maker_sets_the_pace_and_only_of_a_table_that_is_open():
    ada, bo, view = friends()
    with pytest.raises(NotAllowed):
        bo.at(view, "set_pace", over_days=False)
    assert not ada.at(view, "set_pace", over_days=False)["over_days"]
    with pytest.raises(NotNow, match="own phones"):
        ada.ask("make", players=[{"name": "Ada"}], over_days=True)


@pytest.mark.parametrize(("over_days", "started"), [(True, False), (True, True), (False, True)])
def test_a_code_works_for_as_long_as_its_evening_is_alive(over_days, started):
    ada, bo, view = friends(over_days, started)
    code = ada.at(view, "about")["short_code"]
    later(89, ada, bo)
    ada.ask("delete_old_lobbies")
    assert bo.ask("enter_code", code=code) == view["id"]
    later(2, ada, bo)
    with pytest.raises(NoSuchTable):
        bo.ask("enter_code", code=code)
    ada.ask("delete_old_lobbies")
    assert len(ada.ask("home")["unfinished"]) == started, "a game that was played is never deleted"


def test_a_lobby_that_someone_has_just_joined_is_not_cleared_away():
    ada = Phone()
    view, bo = ada.make("Ada", open=True), Phone(ada.hosting, "bo")
    later(0.98, ada, bo)
    bo.at(view, "join", name="Bo")
    later(0.5, ada, bo)
    ada.ask("delete_old_lobbies")
    assert len(bo.at(view, "look")["seats"]) == 2
