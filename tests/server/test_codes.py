from tests.serving import Device, eventually, serving


def test_a_short_code_lasts_while_its_evening_is_alive_and_guessing_is_limited(tmp_path):
    with serving(tmp_path) as server:
        ada, bo = Device(server), Device(server)
        first = ada.make("Ada", open=True, dice="score-only")
        code = ada.at(first, "about")["short_code"]
        assert [bo.ask("enter_code", code=code) for _ in range(40)] == [first["id"]] * 40
        second = ada.send(ada.act(ada.send(first, "start"), left=[]), "rematch")
    with serving(tmp_path) as server:
        assert Device(server).ask("enter_code", code=code) == second["id"]
    with serving(tmp_path, lobby_life=0) as server:
        bo = Device(server)
        assert bo.page("enter_code", code=code).status_code == 404
        bo.look(second)
        assert bo.ask("enter_code", code=code) == second["id"]
        assert bo.ask("enter_code", code=bo.ask("odds", query={})["code"]) is None
        assert eventually(lambda: bo.page("enter_code", code="12345678").status_code == 429)
        assert Device(server).page("enter_code", code=code).status_code == 429
