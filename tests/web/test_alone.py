"""A player on their own, from the first game to the next day."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.player import COPY, button, play, tap, use, view
from tests.web.screens import STUCK, TABLES

SLIP = "0:4+4 0:1,3,4 0:1+2"


def test_the_first_game_teaches_itself_once_and_ends_on_a_card(phone, store):
    page = phone(key="f" * 43)
    store(page, STUCK, players=1)
    script = TABLES["last-tile"]["script"].rpartition(" ")[0]
    page.goto(store(page, script, players=1, dice="real"))
    tip, prompt = page.locator(".tip"), page.locator(".prompt")
    expect(tip).to_have_text("Flip any tiles that add up to the throw.")
    tap(page, 1, 3, 4)
    expect(tip).to_contain_text("you may throw one die")
    expect(prompt).to_contain_text("You need a 2: 1 in 6")
    page.reload()
    expect(tip).to_contain_text("Low is good")
    page.reload()
    tap(page, "Die shows 5", "Just one die")
    expect(tip).to_be_empty()
    expect(prompt).to_have_text("So close! Only the 2 was left.")
    expect(page.locator(".card")).to_contain_text("A personal best!Better than 4 turns in 5")
    expect(page.locator(".score")).to_have_text("2")
    page.goto("/history")
    expect(page.locator("section").first).to_contain_text("Best turn2Average11.5perfect: 11.0")
    assert "won 0" not in page.inner_text("main")


@pytest.mark.on_both
def test_the_days_game_outlasts_midnight_and_keeps_a_streak(phone):
    page = phone(timezone_id="Pacific/Auckland")
    page.clock.set_system_time("2027-03-01T23:59:00+13:00")
    page.goto("/")
    tap(page, "Today's game")
    button(page, "Roll").wait_for()
    page.wait_for_timeout(500)  # Any sooner is a double tap.
    page.locator(".tray").click(force=True)  # anywhere on the baize
    expect(page.locator(".die")).to_have_count(2)
    page.clock.set_system_time("2027-03-02T00:01:00+13:00")
    page.reload()
    play(page)
    assert view(page)["day"] == "2027-03-01"
    page.evaluate(f"() => {{ {COPY} }}")
    tap(page, "Share")
    assert page.evaluate("copied").startswith("Shut the Box · 2027-03-01\n")
    tap(page, "Home")
    expect(button(page, "Today's game")).to_have_text("Today's game 1 day in a row")
    page.clock.set_system_time("2027-03-03T09:00:00+13:00")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(page, "Today's game")).to_contain_text("the same dice for everyone")


@pytest.mark.on_both
def test_a_mistake_comes_back_until_it_is_put_right_on_another_day(phone, store):
    page = phone(key="p" * 43)
    store(page, SLIP, players=1)
    page.goto("/practice")
    source, prompt = page.locator(".lead"), page.locator(".prompt")
    for days, tiles, words in [(0, [8], "Right!"), (1, [3, 5], "Best was 8."), (2, [8], "Right!")]:
        if days:
            page.clock.set_system_time(datetime.now() + timedelta(days))
            page.reload()
        expect(source).to_have_text("From your own games: 1 to go")
        tap(page, *tiles)
        expect(prompt).to_have_text(words)
        expect(page.locator(".reason")).to_contain_text("8")
        tap(page, "Next")
        expect(source).to_have_text("Look past the obvious flip")
    page.clock.set_system_time(datetime.now() + timedelta(3))
    page.reload()
    expect(source).to_have_text("Look past the obvious flip")


def test_practice_that_an_earlier_release_remembered_still_counts(phone):
    page = phone()
    sample = (Path(__file__).parents[1] / "samples/browser-practice-v1.json").read_text()
    page.add_init_script(f"localStorage.practice = JSON.stringify({sample})")
    page.goto("/practice")
    page.locator(".prompt").wait_for()
    syllabus = use(page, "transport.js", "({ call }) => call('practice', {})") | {"stock": 3}
    due = "({ due }, syllabus) => due(syllabus).map((each) => each.key)"
    assert use(page, "practice/schedule.js", due, syllabus) == ["stock 1", "stock 2"]
