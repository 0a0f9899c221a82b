import pytest

from tests.serving import Device, eventually, serving


def kept(device, *turns, **rules):
    view = device.make("Ada", "Bo", dice="score-only", stake=2, **rules)
    for left in turns:
        view = device.act(view, left=left)
    return view


def correct(device, view, status=200, **turn):
    return device.send(view, "correct", status, revision=device.look(view)["revision"], **turn)


def league(device):
    lines = device.get("/page/history")["leagues"][-1]["lines"]
    return [(line["name"], line["won"], line["chips"]) for line in lines]


def test_a_correction_reaches_the_next_table_history_and_the_disk(tmp_path):
    with serving(tmp_path) as server:
        ada = Device(server)
        over = kept(ada, [1], [2], [3], [4], rounds=2)
        assert league(ada) == [("Ada", 1, 4), ("Bo", 0, -4)]
        lobby = ada.send(over, "rematch", lobby=True)
        fixed = correct(ada, over, round=1, seat=0, left=[9])
        assert (fixed["sheet"], fixed["winners"]) == ([[9, 2], [3, 4]], [1])
    with serving(tmp_path) as server:
        ada = Device(server, ada.key)
        assert (ada.look(over), league(ada)) == (fixed, [("Bo", 1, 0), ("Ada", 0, 0)])
        assert ada.send(lobby, "start")["chips"] == [0, 0]
        correct(ada, over, 409, round=1, seat=0, left=[1])


def test_a_name_is_corrected_all_through_the_evening_and_in_no_other(ada):
    kept(ada, [1], [2])
    second = ada.send(kept(ada, [1], [2]), "rematch")
    second = ada.act(ada.act(second, left=[1]), left=[2])
    assert league(ada) == [("Ada", 3, 6), ("Bo", 0, -6)]
    ada.page(second, "rename", 422, name="Bo", to="Ada")
    ada.page(second, "rename", name="Bo", to="Beau")
    assert league(ada) == [("Ada", 3, 6), ("Bo", 0, -2), ("Beau", 0, -4)]


def test_a_maker_with_no_seat_has_the_game_in_history_and_in_a_backup(server, ada, bo):
    screen = Device(server)
    lobby = screen.make(open=True, dice="score-only")
    ada.send(lobby, "seats", name="Ada")
    bo.send(lobby, "seats", name="Bo")
    ended = screen.send(ada.act(screen.send(lobby, "start"), left=[1]), "end")
    assert (ended["over"], ended["winners"]) == (True, [])
    screen.send(ended, "rematch", lobby=True)
    assert league(screen) == [("Ada", 0, 0), ("Bo", 0, 0)]
    assert len(screen.get("/page/backup")["games"]) == 1


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", 200), (b"{}", 200), (b"[]", 422), (b"nonsense", 422), (b'{"loby": true}', 422)],
)
def test_a_rematch_takes_no_body_or_one_that_it_understands(ada, body, status):
    path, kind = f"/api/tables/{kept(ada, [])['id']}/rematch", {"Content-Type": "application/json"}
    assert ada.http.post(path, content=body, headers=kind).status_code == status


def test_a_short_code_lasts_the_evening_while_it_is_in_use_and_guessing_is_limited(tmp_path):
    with serving(tmp_path, idle=2) as server:
        ada, bo = Device(server), Device(server)
        first = ada.make("Ada", open=True, dice="score-only")
        path = "/page/codes/" + ada.get(f"/page/tables/{first['id']}/about")["short_code"]
        with ada.watch(first):
            assert [bo.get(path)["id"] for _ in range(40)] == [first["id"]] * 40
        second = ada.send(ada.act(ada.send(first, "start"), left=[]), "rematch")
        assert bo.get(path)["id"] == second["id"]
        eventually(lambda: not server.services.tables.by_id)
        bo.get(path, 404)
        with ada.watch(second):
            assert bo.get(path)["id"] == second["id"]
            assert eventually(lambda: bo.http.get("/page/codes/wrong").status_code == 429)
            Device(server).get(path, 429)
