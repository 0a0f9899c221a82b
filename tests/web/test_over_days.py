"""Two friends play a turn at a time, and keep the page on their home screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import free_port, serving
from tests.web.player import add, answer, button, score, tap

pytestmark = pytest.mark.several_phones

REMEMBER_WHAT_IS_SHARED = """
navigator.canShare = () => true;
navigator.share = async ({ text }) => { window.shared = text; };
"""


def test_a_turn_at_a_time(phone, tmp_path):
    with serving(tmp_path, port := free_port(), url=f"http://127.0.0.1:{port}", heartbeat=0.3) as s:
        ada, bo = (phone(s.address, has_touch=True, is_mobile=True) for _ in range(2))
        ada.add_init_script(REMEMBER_WHAT_IS_SHARED)
        ada.goto("/new")
        answer(ada, "Own phones", "On a wooden box")
        ada.get_by_label("Your name").fill("Ada")
        ada.get_by_label("The game may go on over days").check()
        tap(ada, "Start")
        ada.locator(".lobby").wait_for()
        bo.goto(link := ada.url)
        add(bo, "Bo", "Your name")
        tap(ada, "Start")
        icon = bo.locator("link[rel=icon]")
        bo.clock.install()
        bo.goto("/")
        expect(bo.get_by_role("link", name="Tonight's table")).to_be_visible()
        expect(icon).to_have_attribute("href", re.compile("icon.svg"))
        expect(ada).to_have_title(re.compile("^● "))

        score(ada, 1, 5)
        tap(ada, "Send “your go”")
        assert ada.evaluate("shared") == f"Bo, it is your go at Shut the Box: {link}"
        expect(ada).to_have_title(re.compile("^[^●]"))

        bo.clock.fast_forward(10_000)
        expect(icon).to_have_attribute("href", re.compile("icon-your-go.svg"))
        assert bo.request.get(icon.get_attribute("href")).ok
        bo.get_by_role("link", name=re.compile("^Your go Ada and Bo")).click()
        score(bo, 2)
        for page in (ada, bo):
            page.close()


def test_the_page_says_so_when_it_cannot_reach_its_server(phone, tmp_path):
    with serving(tmp_path, port := free_port(), url=f"http://127.0.0.1:{port}") as server:
        options = {"service_workers": "allow", "has_touch": True, "is_mobile": True}
        page = phone(server.address, "ERR_CONNECTION_REFUSED", **options)
        page.goto("/")
        expect(button(page, "Keep the game on your home screen")).to_be_visible()
        page.evaluate("navigator.serviceWorker.ready")
    tap(page, "Play")
    expect(page.locator(".footnotes")).to_contain_text("The server cannot be reached.")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("The server cannot be reached.")
    with serving(tmp_path, port):
        expect(button(page, "Play")).to_be_visible(timeout=20_000)
        page.close()
