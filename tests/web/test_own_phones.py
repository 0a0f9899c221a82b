"""Separate browsers at one table, over plain http, as on a home network."""

import json

import pytest
from playwright.sync_api import expect

from tests.serving import Device, Process, free_port, plant
from tests.web.browser import HOST
from tests.web.player import answer, button, open_table, play, tap, view
from tests.web.screens import KEY, TURN

pytestmark = pytest.mark.several_phones

LOST = "net::ERR|WebSocket|409"


def gather(phone, address, *answers, **options):
    """A screen that holds no seat, and two phones that do."""
    screen, *phones = (phone(address, **options) for _ in range(3))
    open_table(screen, *answers)
    assert not screen.evaluate("isSecureContext")
    expect(screen.get_by_role("img", name="QR code")).to_have_attribute("aria-busy", "false")
    for page, name in zip(phones, ["Ada", "Bo"], strict=True):
        page.goto(screen.locator("code").inner_text())
        page.get_by_label("Your name").fill(name)
        tap(page, "Join")
        expect(screen.get_by_role("list")).to_contain_text(name)
    tap(screen, "Start")
    return screen, *phones


@pytest.mark.parametrize(
    "answers",
    [
        ["A box each, and everyone rolls at once"],
        ["Elimination", ("total", 4), "A box each, and one roll"],
        ["Long game", ("tiles", 6)],
    ],
)
def test_a_whole_game_and_a_rematch_that_brings_everyone_along(phone, server, answers):
    screen, ada, bo = gather(phone, server.settings.url, *answers)
    play(ada, bo, screen)
    old = screen.url
    for page in (bo, screen, ada):
        tap(page, "Rematch")
        page.wait_for_url(lambda url: url != old)
    assert screen.url == ada.url == bo.url
    assert [view(page)["yours"] for page in (screen, ada, bo)] == [[], [0], [1]]


def test_someone_reading_the_review_is_called_to_the_rematch(phone, server):
    _, ada, bo = gather(phone, server.settings.url, ("tiles", 6))
    play(ada, bo)
    tap(ada, "Review")
    ada.locator(".chart").wait_for()
    tap(bo, "Rematch")
    tap(ada, "The rematch has begun")
    bo.wait_for_url(ada.url)


def test_pages_carry_on_by_themselves_through_a_killed_server(phone, tmp_path):
    port = free_port()
    address = f"http://{HOST}:{port}"
    with Process(tmp_path, "--url", address, port=port) as server:
        screen, ada, bo = gather(phone, address, ("rounds", 2), expected=LOST)
        play(ada, bo, most=8)
        server.__exit__()
        expect(bo.get_by_role("status")).to_contain_text("Reconnecting")
        server.__enter__()
        play(ada, bo, screen)
        assert view(screen)["over"]


def test_a_socket_that_falls_silent_is_noticed_and_the_old_board_is_not_played(phone, server):
    table = f"/t/{plant(server.settings.data, KEY, TURN)}"
    page, other_tab = phone(key=KEY, expected=LOST), phone(key=KEY)
    first = [json.dumps(Device(server, KEY).look({"id": table[3:]}))]
    page.route_web_socket("**/live*", lambda socket: first and socket.send(first.pop()))
    page.clock.install()
    page.goto(table)
    expect(button(page, "Tile 7")).to_be_enabled()
    page.route("**/page/look?*", lambda route: route.abort())
    other_tab.goto(table)
    tap(other_tab, 3, 4)
    page.clock.fast_forward(13_000)
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    expect(button(page, "Tile 7")).to_be_disabled()
    page.unroute("**/page/look?*")
    expect(page.locator(".prompt")).to_contain_text("3 + 4 = 7")
    expect(page.get_by_role("status")).to_be_empty()


def test_a_page_whose_socket_cannot_open_plays_on_by_polling(phone, server):
    def with_no_socket(*where, **options):
        page = phone(*where, **options)
        page.route_web_socket("**/live*", lambda socket: socket.close())
        return page

    screen, ada, bo = gather(with_no_socket, server.settings.url, ("tiles", 6))
    play(ada, bo, screen)
    old = screen.url
    tap(bo, "Rematch")
    expect(ada.get_by_role("status")).to_have_text("The rematch has begun.")
    tap(ada, "Rematch")
    ada.wait_for_url(lambda url: url != old)
    assert view(ada)["away"] == []


def test_an_action_whose_answer_is_lost_is_retried_and_counts_once(phone, server):
    page = phone(key=KEY, expected=LOST)
    page.route_web_socket("**/live*", lambda socket: socket.send("{}"))
    page.route("**/page/act?*", lambda route: (route.fetch(), route.abort()), times=1)
    page.goto(f"/t/{plant(server.settings.data, KEY)}")
    with page.expect_response(lambda response: response.status == 409):
        tap(page, "Roll")
    expect(page.locator(".news")).to_contain_text("Ada rolled")
    assert view(page)["actions"] == 1


def test_an_answer_that_comes_late_does_not_bring_back_an_older_view(phone, server):
    page, held = phone(key=KEY), []
    page.route("**/page/act?*", lambda route: held.append((route, route.fetch())), times=1)
    page.goto(f"/t/{plant(server.settings.data, KEY, TURN)}")
    tap(page, 7, "Undo")
    expect(page.locator(".prompt")).to_have_text("Make 7")
    [(route, response)] = held
    with page.expect_event("requestfinished"):
        route.fulfill(response=response)
    view(page)
    assert page.locator(".prompt").inner_text() == "Make 7"


def test_a_player_goes_home_and_comes_back_and_a_latecomer_watches(phone, server):
    _, ada, bo = gather(phone, server.settings.url, "The first player listed")
    tap(bo, "Menu", "Hand to a bot")
    expect(ada.get_by_role("list")).to_contain_text("bot playing")
    tap(bo, "Take it back")
    expect(ada.get_by_role("list")).not_to_contain_text("bot playing")
    late = phone(server.settings.url)
    late.goto(ada.url)
    expect(late.get_by_role("status")).to_have_text("You are watching.")
    expect(button(late, "Roll")).to_have_count(0)


def test_without_sharing_the_page_says_how_to_turn_it_on_and_asks_for_no_code(phone, tmp_path):
    with Process(tmp_path) as server:
        page = phone(server.address)
        page.goto("/")
        tap(page, "With friends")
        answer(page, "Own phones")
        expect(page.locator("main")).to_contain_text("shutthebox serve --share")
        with page.expect_response("**/page/site?*"):
            page.go_back()
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.get_by_label("Table code").count() == 0
        page.close()
