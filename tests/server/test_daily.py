from concurrent.futures import ThreadPoolExecutor

import pytest

DAY = {"daily": "2026-12-25", "players": [{"name": "Ada"}]}


def test_a_device_has_one_try_at_a_days_game_and_everyone_has_the_same_dice(ada, bo):
    with ThreadPoolExecutor(4) as pool:
        views = list(pool.map(lambda _: ada.post("/api/tables", 201, **DAY), range(4)))
    assert len({view["id"] for view in views}) == 1
    first = {"seat": 0, "step": 0, "throw": 2}
    view, other = ada.at(views[0], "act", **first), bo.move(bo.post("/api/tables", 201, **DAY))
    assert (view["id"] != other["id"], view["news"]) == (True, other["news"])
    assert ada.ask("home")["daily"] == {"status": "playing", "streak": 0}
    while not view["over"]:
        view = ada.move(view)
    ada.at(view, "remove")
    assert ada.post("/api/tables", 201, **DAY) == view
    assert ada.post("/page/home?today=2026-12-26")["daily"] == {"status": "new", "streak": 1}


@pytest.mark.parametrize(
    "more",
    [
        {"daily": "tomorrow"},
        {"players": []},
        {"players": [{"bot": "optimal"}]},
        {"players": [{"name": "Ada"}, {"name": "Bo"}]},
        {"rules": {"tiles": 12}},
        {"dice": "real"},
        {"hints": True},
        {"open": True},
    ],
    ids=str,
)
def test_a_days_game_takes_one_person_and_nothing_else(ada, more):
    ada.post("/api/tables", 422, **DAY | more)
    assert ada.post("/api/tables", 201, **DAY, hints=False, rules={})["hints"] is False
