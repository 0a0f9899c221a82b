import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from shutthebox.reports.history import fairness
from tests.serving import Device, eventually, next_view, serving


def test_the_lobby_fills_live_and_a_maker_need_hold_no_seat(server, ada, bo):
    screen = Device(server)
    lobby = screen.make(open=True, dice="app")
    assert (lobby["yours"], lobby["hints"]) == ([], False)
    screen.send(lobby, "start", 422)
    with screen.watch(lobby) as socket:
        assert next_view(socket)["seats"] == []
        for _ in range(2):  # as when an answer is lost
            assert ada.send(lobby, "seats", name="Ada")["yours"] == [0]
        assert [seat["name"] for seat in next_view(socket)["seats"]] == ["Ada"]
        bo.send(lobby, "start", 403)
        bo.send(lobby, "leave", 403, name="Ada")
        ada.send(lobby, "seats", bot="highest")
        ada.send(lobby, "start")
        assert [next_view(socket)["status"] for _ in range(2)] == ["lobby", "playing"]
    bo.send(lobby, "seats", 409, name="Bo")


def test_two_people_reach_for_the_last_seat_and_one_gets_it(server, ada):
    lobby = ada.make("Ada", open=True, mode="long")

    def reach(name):
        path = f"/api/tables/{lobby['id']}/seats"
        return Device(server).http.post(path, json={"name": name}).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(reach, "WXYZ")) == [200, 409, 409, 409]


@pytest.mark.parametrize("name", ["", "  ", "Ada", " Ada\u200b"])
def test_a_blank_or_copied_name_gives_no_seat(ada, bo, name):
    lobby = ada.make("Ada", open=True)
    bo.send(lobby, "seats", 422, name=name)
    assert bo.look(lobby)["yours"] == []


def test_a_watcher_cannot_act_and_learns_no_key(server, ada, bo):
    view = ada.move(ada.move(ada.make("Ada", dice="app")))
    bo.act(view, status=403, throw=2)
    bo.send(view, "undo", 403, revision=view["revision"])
    bo.send(view, "seats/0", 403, to="bot")
    bo.send(view, "seats/0", 409, to="me")
    seen = json.dumps([bo.look(view), ada.look(view), bo.get(f"/api/tables/{view['id']}/record")])
    assert sha256(ada.key.encode()).hexdigest()[:16] not in seen
    stored = b"".join(path.read_bytes() for path in server.settings.data.iterdir())
    assert ada.key not in seen
    assert ada.key.encode() not in stored


def two_phones(server, **rules):
    ada, bo = Device(server), Device(server)
    lobby = ada.make("Ada", open=True, dice="app", **rules)
    bo.send(lobby, "seats", name="Bo")
    return ada, bo, ada.send(lobby, "start")


def test_seats_that_throw_together_do_not_collide(server):
    ada, bo, view = two_phones(server, order="together")
    ada.act(view, 0, throw=2)
    flipped = bo.move(bo.act(view, 1, throw=2))
    assert flipped["to_move"] == [0]
    ada.send(flipped, "undo", 403, revision=flipped["revision"])


def test_a_seat_that_does_nothing_can_be_lent_to_a_bot_and_taken_back(tmp_path):
    with serving(tmp_path, patience=2, heartbeat=0.6, bot_pause=0.2) as server:
        ada, bo, view = two_phones(server, rounds=9, shut="scores-zero")
        bo.send(view, "seats/0", 403, to="bot")
        with ada.watch(view, max_queue=None):
            assert eventually(lambda: (now := bo.look(view))["replaceable"] and now)["away"] == []
        Device(server).send(view, "seats/0", 403, to="bot")
        assert bo.send(view, "seats/0", to="bot")["seats"][0]["held_by"] == "stand-in"
        eventually(lambda: bo.look(view)["actions"])
        assert ada.send(view, "seats/0", to="me")["seats"][0]["held_by"] == "device"


def test_a_freed_seat_goes_to_one_new_device(tmp_path):
    with serving(tmp_path, patience=0.1, heartbeat=0.1) as server:
        ada, bo, view = two_phones(server)
        eventually(lambda: bo.look(view)["replaceable"])
        bo.send(view, "seats/0", to="free")
        phone = Device(server)
        taken = phone.send(view, "seats/0", to="me")
        assert phone.move(taken)["actions"] == 1
        ada.send(view, "seats/0", 409, to="me")


def test_after_a_change_of_address_the_serving_machine_frees_the_seats(tmp_path):
    with serving(tmp_path, share=True, heartbeat=0.1) as server:
        _, _, view = two_phones(server)
        laptop = Device(server)
        eventually(lambda: laptop.look(view)["away"] == [0, 1])
        assert laptop.look(view)["replaceable"] == []  # They have only just gone.
    with serving(tmp_path, share=True, heartbeat=0.1) as server:
        laptop, phone = Device(server), Device(server, headers={"Host": "192.0.2.7"})
        assert [game["id"] for game in laptop.unfinished()] == [view["id"]]
        eventually(lambda: laptop.look(view)["replaceable"] == [0, 1])
        assert (phone.unfinished(), phone.look(view)["replaceable"]) == ([], [])
        laptop.send(view, "seats/1", to="free")
        assert phone.send(view, "seats/1", to="me")["yours"] == [1]


def test_a_score_keeper_who_comes_back_in_mid_turn_can_finish_it(tmp_path):
    with serving(tmp_path, bot_pause=0.3) as server:
        ada = Device(server)
        view = ada.send(ada.make("Ada", "Bo", dice="score-only"), "seats/0", to="bot")
        eventually(lambda: ada.look(view)["actions"])
        view = ada.send(view, "seats/0", to="me")
        while view["to_move"] == [0]:
            view = ada.move(view)
        assert view["seats"][0]["score"] is not None


def test_idle_tables_leave_memory_and_stale_lobbies_are_deleted(tmp_path):
    with serving(tmp_path, idle=0.3, lobby_life=0.1) as server:
        ada = Device(server)
        lobby, game = ada.make("Ada", open=True), ada.act(ada.make("Ada"), roll=[1, 2])
        eventually(
            lambda: game["id"] not in server.driver.host.attended and len(ada.unfinished()) == 1
        )
        ada.get(f"/api/tables/{lobby['id']}", 404)
        assert ada.look(game) == game


def test_an_old_lobby_that_is_still_on_a_screen_can_start(tmp_path):
    with serving(tmp_path, idle=1.5, lobby_life=0) as server:
        ada = Device(server)
        lobby = ada.make("Ada", open=True)
        with ada.watch(lobby):
            forgotten = ada.make("Ada", open=True)
            eventually(lambda: ada.page("about", id=forgotten["id"]).is_error)
            assert ada.send(lobby, "start")["status"] == "playing"


def test_a_stand_ins_play_is_undone_at_once_and_is_not_the_persons_own(tmp_path, monkeypatch):
    monkeypatch.setattr(fairness, "ENOUGH", 1)
    with serving(tmp_path) as server:
        ada = Device(server)
        view = ada.make("Ada", "Bo", dice="real", shut="scores-zero")
        for action in [
            {"roll": [1, 1]},
            {"flip": [2]},
            {"roll": [1, 1]},
            {"roll": [4, 5]},
            {"flip": [9]},
        ]:
            view = ada.act(view, **action)
        ada.send(view, "seats/1", to="bot")
        over = eventually(lambda: (now := ada.look(view))["over"] and now)
        history = ada.history()
        [real] = [dice for dice in history["fairness"] if dice["dice_kind"] == "real"]
        assert sum(row[1] for row in real["rows"]) == 3
        assert ada.group()["players"][1]["games"] == 0
        assert ada.send(over, "undo", revision=over["revision"])["actions"] == 4


def test_in_a_crowd_at_own_pace_a_pupil_hears_at_once_of_their_own_move_and_soon_of_the_rest(
    server,
):
    teacher, ada, *others = (Device(server) for _ in range(10))
    rules = {"order": "own-pace", "first": "listed"}
    lobby = teacher.post("/api/tables", 201, rules=rules, open=True, led=True)
    for number, pupil in enumerate([ada, *others[1:]]):
        pupil.send(lobby, "seats", name=f"Pupil {number}")
    ada.send(lobby, "start", 403)
    view = others[0].send(teacher.send(lobby, "start"), "seats", name="Late")
    with ada.watch(view) as socket:
        own = ada.move(next_view(socket))
        assert own["totals"] == [0] + [None] * 8
        assert next_view(socket)["revision"] == own["revision"]
        last = [pupil.move(pupil.look(view)) for pupil in others][-1]
        eventually(lambda: next_view(socket)["revision"] == last["revision"])
    assert len(teacher.at(view, "results")["pupils"]) == 9
    teacher.send(view, "end")
    assert [len(each.history()["games"]) for each in (teacher, ada)] == [1, 0]
