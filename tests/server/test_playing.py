import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from shutthebox.engine.recordfile import loads
from shutthebox.host.requests import chores
from tests.games import reference
from tests.serving import eventually


@pytest.mark.parametrize(
    "line", [x for x in reference("games") if '"left"' not in json.dumps(x)][::10]
)
def test_reference_games_play_through_the_api(ada, line):
    record = line["record"]
    view = ada.post(
        "/api/tables", 201, rules=record["rules"], players=record["players"], dice="real"
    )
    for action in record["actions"]:
        if "leave" in action:
            view = ada.send(view, f"seats/{action['seat']}", to="gone")
        else:
            view = ada.act(view, **action)
    assert {key: view[key] for key in line["result"]} == line["result"]
    kept = ada.get(f"/api/tables/{view['id']}/record")
    assert loads(json.dumps(kept)).game == loads(json.dumps(record)).game


def test_the_same_request_counts_once_however_it_races(ada):
    view = ada.make("Ada", dice="app")
    body, path = {"seat": 0, "step": 0, "throw": 2}, f"/api/tables/{view['id']}/actions"
    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda _: ada.http.post(path, json=body).status_code, range(6)))
    assert sorted(statuses) == [200, 409, 409, 409, 409, 409]
    assert ada.look(view)["actions"] == 1


@pytest.mark.parametrize(
    ("dice", "action", "cause"),
    [
        ("app", {"roll": [6, 6]}, 'takes no "roll"'),
        ("app", {"left": []}, 'takes no "left"'),
        ("real", {"throw": 2}, 'takes no "throw"'),
        ("score-only", {"roll": [1, 2]}, 'takes no "roll"'),
        ("app", {"throw": 1}, "must roll two dice"),
        ("app", {"throw": 10**9}, "throw is wrong"),
        ("app", {"throw": True}, "throw is wrong"),
        ("app", {"throw": 2, "flip": [1]}, "exactly one"),
        ("real", {"roll": [0, 7]}, "1 to 6"),
    ],
)
def test_the_server_is_the_only_judge(ada, dice, action, cause):
    view = ada.make("Ada", dice=dice)
    assert cause in ada.act(view, status=422, **action)["detail"]
    assert ada.look(view) == view


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[" * 60_000,
        b"\xff\xfe",
        b'{"players": []}',
        b'{"players": [{}]}',
        b'{"players": [{"name": "\\ud800"}]}',
        b'{"players": [{"bot": "psychic"}]}',
        b'{"players": [{"name": "A"}], "rules": {"tiles": 99}}',
        b'{"players": [{"name": "A"}], "rules": {"order": "throws"}, "dice": "score-only"}',
    ],
    ids=lambda body: body[:30],
)
def test_a_malformed_table_gets_a_sentence(ada, body):
    response = ada.http.post(
        "/api/tables", content=body, headers={"Content-Type": "application/json"}
    )
    assert (response.status_code, response.json()["detail"][-1]) == (422, ".")


def test_with_the_apps_dice_only_a_flip_comes_back_and_steps_still_rise(ada):
    thrown = ada.move(ada.make("Ada", "Bo", dice="app"))
    ada.send(thrown, "undo", 422, revision=thrown["revision"])
    flipped = ada.move(thrown)
    ada.send(thrown, "undo", 409, revision=thrown["revision"])
    undone = ada.send(flipped, "undo", revision=flipped["revision"])
    assert undone["seats"][0]["flips"] == thrown["seats"][0]["flips"]
    assert [seat["step"] for seat in undone["seats"]] == [3, 1]


def test_a_rematch_is_made_once_keeps_the_chips_and_fixes_the_old_game(ada, bo):
    view = ada.make("Ada", "Bo", dice="score-only", stake=3, first="roll-off")
    ada.send(view, "rematch", 409)
    over = ada.act(ada.act(view, left=[1]), left=[2])
    reopened = ada.send(over, "undo", revision=over["revision"])
    over = ada.act(reopened, left=[5])
    bo.send(over, "rematch", 403)
    with ThreadPoolExecutor(4) as pool:
        again = list(pool.map(lambda _: ada.send(over, "rematch"), range(4)))
    assert {each["id"] for each in again} == {ada.look(over)["rematch"]}
    assert (again[0]["chips"], again[0]["totals"], again[0]["yours"]) == ([3, -3], [0, 0], [0, 1])
    ada.send(over, "undo", 409, revision=ada.look(over)["revision"])


@pytest.mark.parametrize(
    "rules", [{}, {"order": "together"}, {"mode": "long", "tiles": 6}], ids=str
)
def test_bots_play_a_game_out(ada, rules):
    view = ada.make("optimal", "random", first="roll-off", **rules)
    assert eventually(lambda: ada.look(view)["winners"])


def test_hints_are_for_the_seats_holder_and_can_be_off(ada, bo):
    view = ada.act(ada.make("Ada", "Bo"), roll=[4, 5])
    path = f"/api/tables/{view['id']}/hint?seat=0"
    assert ada.get(path)["words"].startswith("Shut 9: you win")
    bo.get(path, 403)
    strict = ada.make("Ada", hints=False)
    ada.get(f"/api/tables/{strict['id']}/hint?seat=0", 403)
    assert ada.page("review", id=strict["id"]).status_code == 403


def test_bots_play_on_after_an_unexpected_fault(ada, monkeypatch):
    faults, play = [ZeroDivisionError()], chores.play_bot

    def faulty(*given):
        if faults:
            raise faults.pop()
        return play(*given)

    monkeypatch.setattr(chores, "play_bot", faulty)
    view = ada.make("highest")
    eventually(lambda: ada.look(view)["over"])
    assert not faults


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", 200), (b"{}", 200), (b"[]", 422), (b"nonsense", 422), (b'{"loby": true}', 422)],
)
def test_a_rematch_takes_no_body_or_one_that_it_understands(ada, body, status):
    path, kind = f"/api/tables/{ada.kept([])['id']}/rematch", {"Content-Type": "application/json"}
    assert ada.http.post(path, content=body, headers=kind).status_code == status
