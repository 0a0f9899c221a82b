import json
import socket
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server import limits
from shutthebox.server.settings import public_origin
from tests.serving import Device, eventually, next_view, serving


def test_the_first_response_sets_a_cookie_and_each_one_renews_it(server):
    with httpx.Client(base_url=server.address, trust_env=False) as browser:
        first, second = browser.get("/"), browser.get("/api/tables/none")
    assert first.headers["set-cookie"] == second.headers["set-cookie"]
    assert "Max-Age=34560000; Path=/; HttpOnly; SameSite=Lax" in first.headers["set-cookie"]
    assert "default-src 'none'; script-src 'self';" in first.headers["content-security-policy"]
    assert (second.status_code, second.json()) == (404, {"detail": "There is no such table."})


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "evil.test"},
        {"Host": "192.0.2.7"},
    ],
    ids=str,
)
def test_foreign_requests_are_refused_and_get_no_cookie(ada, headers):
    response = ada.http.post("/api/tables", json={"players": [{"name": "A"}]}, headers=headers)
    assert (response.status_code, "set-cookie" in response.headers) == (403, False)


def test_a_link_from_another_site_is_followed(ada):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert ada.http.get("/", headers=headers).status_code == 200


def test_a_foreign_socket_is_refused(ada):
    with pytest.raises(InvalidStatus, match="403"):
        ada.watch(ada.make("Ada"), origin="http://evil.test")


def test_behind_a_proxy_the_public_address_is_ours(tmp_path):
    with serving(tmp_path, url="https://box.test") as server:
        phone = Device(server, headers={"Host": "box.test", "Origin": "https://box.test"})
        view = phone.make(open=True)
        about = phone.page("site")
        assert (about.json(), view["open"]) == ("https://box.test", True)
        assert about.headers["set-cookie"].endswith("; Secure")
        signs = {"X-Forwarded-For": "10.0.0.1", "Referer": "https://box.test/new", "Accept": "*/*"}
        cookies = [
            Device(server).http.get("/", headers={name: value}).headers["set-cookie"]
            for name, value in signs.items()
        ]
        assert [each.endswith("; Secure") for each in cookies] == [True, True, False]
    assert public_origin("HTTPS://Box.test:443/") == "https://box.test"
    for url in ["box.test", "https://box.test/games", "http://box.test:x"]:
        with pytest.raises(ShutTheBoxError, match="--url must be"):
            public_origin(url)


def test_a_large_body_is_refused_whether_or_not_it_says_so(ada):
    for content in (b" " * 65_537, iter([b" " * 40_000] * 2)):
        assert ada.http.post("/api/tables", content=content).status_code == 413


def test_a_large_socket_message_ends_the_socket(ada):
    with ada.watch(ada.make("Ada")) as live:
        next_view(live)
        live.send("x" * 2000)
        with pytest.raises(ConnectionClosed, match="1009"):
            next_view(live)


def test_dropping_the_cookie_is_no_way_round_a_rate(tmp_path):
    with serving(tmp_path) as server:
        server.rates.tables = limits.Rate(limits.TOO_MANY_REQUESTS, burst=3, per_second=0.01)
        body = {"players": [{"name": "A"}]}
        spoofed = [Device(server, headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(4)]
        answers = [device.http.post("/api/tables", json=body) for device in spoofed]
        assert [each.status_code for each in answers] == [201, 201, 201, 429]
        assert 90 < int(answers[-1].headers["retry-after"]) <= 100
        server.rates.requests = limits.Rate(limits.TOO_MANY_REQUESTS, burst=0, per_second=1)
        spoofed[0].act(answers[0].json(), status=429, throw=2)


def test_a_classroom_of_forty_fits_behind_one_address(tmp_path):
    with serving(tmp_path) as server, ExitStack() as stack:
        teacher, pupils = Device(server), [Device(server) for _ in range(40)]
        view = teacher.make(open=True, dice="app", order="together", shut="scores-zero")
        for number, pupil in enumerate(pupils):
            pupil.send(view, "seats", name=f"Pupil {number}")
            stack.enter_context(pupil.watch(view, max_queue=None))
        view = teacher.send(view, "start")
        for seat, pupil in enumerate(pupils):
            pupil.move(pupil.act(view, seat, throw=2))
        assert len(teacher.look(view)["to_move"]) == 40


def test_watchers_cannot_crowd_a_player_out(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_TABLE", 1)
    view = ada.make("Ada")
    with bo.watch(view), ada.watch(view) as own:
        with pytest.raises(InvalidStatus, match="429"):
            bo.watch(view)
        assert next_view(own)["yours"] == [0]


def test_a_client_that_stops_reading_is_dropped_and_the_rest_get_heartbeats(tmp_path):
    with serving(tmp_path, heartbeat=0.7) as server:
        ada = Device(server)
        view = ada.make("Ada")
        with socket.create_connection(("127.0.0.1", server.settings.port)) as asleep:
            asleep.sendall(
                f"GET /api/tables/{view['id']}/live HTTP/1.1\r\nHost: localhost\r\n"
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
            )
            watchers = eventually(lambda: server.driver.watchers.of(view["id"]))
            with ada.watch(view, max_queue=None) as awake:
                ada.act(view, roll=[1, 2])
                assert [next_view(awake)["revision"] for _ in range(2)] == [1, 2]
                eventually(lambda: len(watchers) == 1)
                assert json.loads(awake.recv(20))["heartbeat"]
