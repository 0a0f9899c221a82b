from collections import Counter
from secrets import token_urlsafe

from shutthebox.server.guard import COOKIE
from tests.serving import Device, serving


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


def test_one_pupils_wrong_codes_keep_no_classmate_out_but_guessing_is_limited(tmp_path):
    with serving(tmp_path) as server:
        teacher, pest = Device(server), Device(server)
        code = teacher.at(teacher.make(open=True, led=True), "about")["short_code"]
        wrong = f"{(int(code) + 1) % 10**6:06}"
        answers = Counter(pest.page("enter_code", code=wrong).status_code for _ in range(100))
        for _ in range(100):  # It drops its cookie each time.
            answers[
                pest.http.post(
                    "/page/enter_code", json={"code": wrong}, headers={"Cookie": ""}
                ).status_code
            ] += 1
        assert answers == {404: 10, 429: 190}
        assert all(pest.page("enter_code", code=code).status_code == 429 for _ in range(3))

        def as_a_new_device(code):
            cookie = {"Cookie": f"{COOKIE}={token_urlsafe(32)}"}
            return pest.http.post(
                "/page/enter_code", json={"code": code}, headers=cookie
            ).status_code

        assert {as_a_new_device(code) for _ in range(35)} == {200}
        assert 50 <= [as_a_new_device(wrong) for _ in range(100)].count(404) < 60
