from urllib.parse import parse_qsl

import pytest

from shutthebox.engine.errors import InvalidRecord
from shutthebox.engine.recordfile import MAX_BYTES, dumps, loads
from shutthebox.reports.history import fairness
from tests.games import recorded
from tests.server.test_store import sql
from tests.serving import Device, serving


def finished(device, *turns, names=("Ada", "Bo"), **rules):
    view = device.make(*names, dice="score-only", **rules)
    for left in turns:
        view = device.act(view, left=left)
    assert view["over"]
    return view


def career(device, name):
    device.history()
    group = next(iter(device.ask("groups")), {"id": "alone"})["id"]
    return next(e for e in device.ask("league", group=group)["players"] if e["name"] == name)


def test_statistics_keep_different_rules_apart(ada, bo):
    finished(ada, [1], [5], stake=2)
    finished(ada, [3], [4])
    finished(ada, [9], [9])
    finished(ada, [7], [])
    finished(ada, [1, 2], [9, 3], scoring="digits")
    found = career(ada, "Ada")
    counts = [found[key] for key in ("games", "wins", "shuts", "chips", "streak", "longest")]
    assert counts == [5, 4, 0, 2, 1, 3]
    assert [(each["games"], each["best"], each["average"]) for each in found["rules"]] == [
        (4, 1, 5),
        (1, 12, 12),
    ]
    assert ada.ask("rivals", group=ada.group()["id"], name="Ada") == [
        {"name": "Bo", "won": 3, "lost": 1, "level": 1}
    ]
    assert career(ada, "Bo")["shuts"] == 1
    assert bo.history()["games"] == []


def test_a_turn_never_played_is_no_score_of_zero(ada):
    finished(ada, [])
    assert career(ada, "Bo")["rules"][0]["average"] is None


def test_an_undone_result_does_not_count(ada):
    view = finished(ada, [1], [2])
    assert career(ada, "Ada")["wins"] == 1
    view = ada.send(view, "undo", revision=view["revision"])
    assert ada.history()["games"] == []
    ada.act(view, left=[])
    assert career(ada, "Ada")["wins"] == 0


def test_history_is_paged_and_a_removed_game_stays_in_a_friends(ada, bo):
    ids = [finished(ada, [1], [2])["id"] for _ in range(11)]
    view = ada.make("Ada", open=True, dice="score-only")
    bo.send(view, "seats", name="Bo")
    bo.act(ada.act(ada.send(view, "start"), left=[1]), left=[2])
    ada.at(view, "remove")
    pages = [ada.history(page=page)["games"] for page in (1, 2)]
    assert [game["id"] for page in pages for game in page] == ids[::-1]
    assert [game["id"] for game in bo.history()["games"]] == [view["id"]]


def test_costs_and_throws_are_counted(ada, monkeypatch):
    view = ada.make("Ada")
    for action in [{"roll": [1, 2]}, {"flip": [1, 2]}, {"roll": [1, 1]}]:
        view = ada.act(view, **action)
    [mistake] = ada.at(view, "review")["mistakes"]
    best, played = mistake["odds"]["choices"]
    [trend] = career(ada, "Ada")["rules"][0]["trends"]
    assert trend["points"] == [pytest.approx(played["value"] - best["value"], abs=1e-6)]
    assert ada.history()["fairness"] == []
    monkeypatch.setattr(fairness, "ENOUGH", 2)
    [dice] = ada.history()["fairness"]
    assert (dice["dice_kind"], dice["rows"][0]) == ("real", [2, 1, pytest.approx(2 / 36)])
    explored = ada.ask("odds", query=mistake["odds"]["explore"])
    assert [each["flip"] for each in explored["flips"]] == [[3], [1, 2]]


def test_only_the_review_route_takes_a_large_record(ada):
    padded = dumps(recorded("0:3+4 0:3,4")).encode("utf-16") + " ".encode("utf-16-le") * 99_000
    assert len(ada.page("review_file", padded).json()["moments"]) == 3
    assert ada.page("review_file", b" " * (MAX_BYTES + 1)).status_code == 413


def test_a_bad_file_gets_the_message_that_replay_gives(ada):
    bad = dumps(recorded("0:3+4 0:3,4")).replace('"flip": [3, 4]', '"flip": [3, 5]')
    with pytest.raises(InvalidRecord) as error:
        loads(bad)
    assert ada.page("review_file", bad).json() == {"detail": f"{error.value}."}


def odds(device, query):
    return device.page("odds", query=dict(parse_qsl(query, keep_blank_values=True)))


def test_the_explorer_sets_the_strategies_side_by_side(ada):
    found = odds(ada, "one_die=never&open=1,4,5,8&roll=4,5&goal=shut").json()
    best, _, highest, random = found["strategies"]
    assert (best["picks"], highest["picks"]) == ([[1, 8]], [[1, 8]])
    assert best["shut_chance"] == pytest.approx(7 / 54)
    assert random["shut_chance"] == pytest.approx((7 / 54 + 1 / 9) / 2)
    assert odds(ada, "open=1,9&roll=2,2").json()["bands"] == [["10", [1, 1, 1, 1]]]
    for query in (
        "tiles=13",
        "open=1,x",
        "open=10",
        "roll=7,7",
        "open=&roll=1,1,1",
        "open=&roll=999,999",
        "goal=fun",
    ):
        assert odds(ada, query).status_code == 422


def test_a_game_that_was_hidden_unfinished_counts_once_it_is_finished(ada):
    view = ada.make("Ada", dice="score-only")
    ada.at(view, "remove")
    assert ada.unfinished() == []
    ada.act(view, left=[1])
    assert len(ada.history()["games"]) == 1


def test_correcting_an_old_game_leaves_it_old_and_a_removed_one_removed(ada):
    old, removed, new = (finished(ada, [1], [2]) for _ in range(3))
    ada.at(removed, "remove")
    before = ada.history()["games"]
    for view in (old, removed):
        ada.act(ada.send(view, "undo", revision=view["revision"]), left=[3])
    assert [game["id"] for game in before] == [new["id"], old["id"]]
    assert ada.history()["games"] == before


def test_those_who_did_not_win_are_still_ranked_against_each_other(ada):
    finished(ada, [5], [9], [1], names=("Ada", "Bo", "Cy"), stake=5)
    assert [
        (each["won"], each["lost"])
        for each in ada.ask("rivals", group=ada.group()["id"], name="Ada")
    ] == [
        (1, 0),
        (0, 1),
    ]
    assert ada.history()["games"][0]["title"] == "Pub stakes"


def test_each_device_reads_one_table_in_its_own_language_and_a_program_in_english(ada, stars):
    path = f"/api/tables/{finished(ada, [1], [2])['id']}"
    assert ada.get(f"{path}?lang=de")["ending"].startswith("Ada ★★★ ")
    assert ada.get("/api/tables/none?lang=de", 404)["detail"].startswith("★★★★★ ")
    assert (
        ada.http.get(path, headers={"Accept-Language": "de"}).json()["ending"].startswith("Ada won")
    )


def test_a_backup_holds_only_its_devices_games_and_restoring_it_takes_nobodys_seat(ada, bo):
    theirs, view = finished(bo, [3], [4]), ada.make("Ada")
    data = ada.back_up()
    assert theirs["id"].encode() not in data
    assert ada.page("restore", data).json() == "1 game was here already."
    bo.page("restore", data).raise_for_status()
    [copy] = bo.unfinished()
    bo.act(view, status=403, roll=[1, 2])
    bo.act(bo.look(copy), roll=[1, 2])
    assert ada.look(view) == view
    ada.page("restore", bo.back_up()).raise_for_status()
    assert [ada.look(each)["actions"] for each in ada.unfinished()] == [1]


def test_a_goal_is_refused_at_a_table_where_it_could_have_no_effect(ada):
    players = [{"name": "Ada"}, {"name": "Bo"}]
    assert "lone player" in ada.post("/api/tables", 422, players=players, goal="shut")["detail"]


def test_one_spoilt_row_fails_no_list(tmp_path):
    with serving(tmp_path) as server:
        ada = Device(server)
        bad = [f"{kind} {finished(ada, [1], [2])['id']}" for kind in ("entry", "table")]
        bad.append(f"entry {ada.make('Ada')['id']}")
        good = [finished(ada, [1], [2])["id"], ada.make("Ada")["id"]]
    sql(tmp_path, f"UPDATE rows SET text='[' WHERE key IN {(*bad,)}")
    with serving(tmp_path) as server:
        ada = Device(server, ada.key)
        history, spoilt = ada.history(), bad[1].removeprefix("table ")
        listed = [game["id"] for game in history["games"] + ada.unfinished()]
        assert (listed, history["unreadable"]) == ([good[0], spoilt, good[1]], 1)
        assert (history["unjudged"], good[0].encode() in ada.back_up()) == ([spoilt], True)
        assert "damaged" in ada.get(f"/api/tables/{spoilt}", 422)["detail"]


def test_a_backup_with_a_control_character_in_an_id_is_refused_and_harms_nothing(ada):
    finished(ada, [3], [4])
    [group] = ada.ask("groups")
    spoilt = ada.back_up().replace(group["id"].encode(), b"x\\u001fy")
    other = Device(ada.server)
    assert other.page("restore", spoilt).status_code == 422
    assert other.ask("groups") == []
