"""Nobody's slow job holds up anyone else. Here a job is slow because the test holds it."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from threading import Event

import pytest

from shutthebox.host import call, reading
from shutthebox.server import workers
from tests.server.test_looking_back import finished
from tests.serving import Device, eventually, plant, serving

KEY = "w" * 43


@pytest.fixture
def held(monkeypatch):
    """Makes a function wait until `held.set()`, and lists the calls that it has kept waiting."""
    release = Event()

    def hold(owner, name, when=lambda *_: True):
        real, calls = getattr(owner, name), []

        def waiting(*args):
            if when(*args):
                calls.append(args)
                assert release.wait(60)
            return real(*args)

        monkeypatch.setattr(owner, name, waiting)
        return calls

    release.hold = hold
    yield release
    release.set()


def test_a_hint_a_bot_and_history_pass_dear_solves(ada, bo, held, monkeypatch):
    solve = workers.aim_for  # The dear ones are never really solved.
    monkeypatch.setattr(
        workers, "aim_for", lambda *game: solve(*game) if game[0].tiles < 12 else 1 / 0
    )
    begun = held.hold(workers, "aim_for", lambda rules, *_: rules.tiles == 12)
    for limit in (99, 100):
        ada.make("Ada", "Bo", mode="elimination", tiles=12, limit=limit, moves="single")
    eventually(lambda: begun)
    rules = {"mode": "elimination", "limit": 46, "tiles": 10, "shut": "scores-zero"}
    view = bo.make("optimal", "Bo", dice="app", **rules)
    eventually(lambda: bo.look(view)["to_move"] == [1])
    assert bo.get(f"/api/tables/{view['id']}/hint?seat=1")["exact"]
    finished(bo, [1], [2], tiles=11)
    assert len(bo.history()["games"]) == 1
    assert len(begun) == 1
    held.set()
    eventually(lambda: len(begun) == 2)


def test_phones_that_return_to_a_long_game_share_one_replay_and_hold_nobody_up(server, ada, held):
    view = {
        "id": plant(
            server.settings.data,
            KEY,
            " ".join(["0=1 1=1"] * 5 + ["0:1+1 0:2 0:1+1 1:1+1 1:2 1:1+1"] * 60),
            rounds=99,
        )
    }
    replays = held.hold(reading, "unpack")
    with ThreadPoolExecutor(12) as phones:
        looks = [phones.submit(Device(server).look, view) for _ in range(12)]
        eventually(lambda: replays)
        assert ada.kept([1], [2])["over"]
        held.set()
    assert [each.result()["actions"] for each in looks] == [370] * 12
    assert len(replays) == 1


def test_a_second_reader_is_spared_the_review(ada, bo, held):
    held.set()
    reviews, game = (
        held.hold(import_module("shutthebox.analysis.review"), "review"),
        finished(ada, [1], [2]),
    )
    assert (ada.at(game, "review"), len(reviews)) == (bo.at(game, "review"), 1)


def test_a_tap_hurries_the_bots_until_the_player_is_up(tmp_path, monkeypatch):
    monkeypatch.setattr(call, "HURRIED", 0)
    with serving(tmp_path, bot_pause=600) as server:
        ada = Device(server)
        view = ada.make("highest", "random", "Ada", dice="score-only", rounds=2, shut="scores-zero")
        ada.at(view, "hurry")
        eventually(lambda: ada.look(view)["to_move"] == [2])
