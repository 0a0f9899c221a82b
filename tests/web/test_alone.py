"""A player on their own, from the first game to the next day."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.player import button, play, show, tap, use, view
from tests.web.screens import STUCK, TABLES
from tests.web.test_challenges import share

SLIP = "0:4+4 0:1,3,4 0:1+2"


def test_the_first_game_teaches_itself_once_and_ends_on_a_card(phone, store):
    page = phone(key="f" * 43)
    store(page, STUCK, players=1)
    script = TABLES["last-tile"]["script"].rpartition(" ")[0]
    page.goto(store(page, script, players=1, dice="real"))
    tip, prompt = page.locator(".tip"), page.locator(".prompt")
    expect(tip).to_have_text("Shut any tiles that add up to the roll.")
    tap(page, 1, 3, 4)
    expect(tip).to_contain_text("you may roll one die")
    expect(prompt).to_contain_text("You need a 2: 1 in 6")
    page.reload()
    expect(tip).to_contain_text("Low is good")
    page.reload()
    tap(page, "Die shows 5", "Just one die")
    expect(prompt).to_contain_text("So close! Only the 2 was still open.")
    expect(page.locator(".card")).to_contain_text("A personal best!A good score")
    expect(page.get_by_role("heading")).to_have_text("Ada scored 2")
    page.goto("/history")
    show(page, "Alone")
    expect(page.locator(".tally")).to_contain_text("Best turn2Average11.5perfect: 11.0")
    show(page, "League")
    expect(button(page, "Start it")).to_be_visible()
    expect(page.locator(".entry")).to_have_count(0)


def test_a_turn_ends_on_the_box_with_its_working_and_then_one_card_follows(at_table):
    page = at_table("0:1+1 0:2 0:3+3 0:6 0:1+4 0:1,4", players=1, dice="real")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    tap(page, "Die shows 2", "Die shows 2")
    working = ["Nothing makes 4.", "3 + 5 + 7 + 8 + 9 = 32", "That is the score. Low is good."]
    expect(page.locator(".prompt span")).to_have_text(working)
    expect(page.locator(".card")).to_have_count(0)
    page.clock.run_for(3000)
    expect(page.locator(".card")).to_contain_text("Perfect play averages 11.0.")
    expect(page.locator(".prompt span")).to_have_text(working)
    for once in ("Play again", "Review"):
        expect(page.get_by_text(once)).to_have_count(1)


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
    assert share(page, "Ada").startswith("Shut the Box · 1 March 2027\n")
    expect(page.locator(".card")).to_contain_text("Monday, March 1, 2027")
    expect(button(page.locator(".card"), "Today's game")).to_be_visible()
    tap(page, "Home")
    expect(button(page, "Today's game")).to_have_text("Today's game 1 day in a row")
    page.clock.set_system_time("2027-03-03T09:00:00+13:00")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(page, "Today's game")).to_contain_text("the same dice for everyone")


def test_the_days_card_says_when_the_next_game_comes_and_a_missed_day_earns_no_streak(phone):
    page = phone(timezone_id="UTC", locale="en-GB")
    page.clock.install(time="2027-03-10T21:30:00Z")
    page.goto("/")
    tap(page, "Today's game")
    button(page, "Roll").wait_for()
    play(page)
    card = page.locator(".card")
    expect(card).to_contain_text(re.compile(r"comes at midnight, in 2 h \d+ min"))
    expect(card).to_contain_text("The marks are for choices, not luck. ✓ best choices")

    tap(page, "Home", "History")
    show(page, "Daily")
    expect(button(page, "Thursday, 11 March")).to_be_disabled()
    tap(page, "Tuesday, 9 March 2027: not played")
    button(page, "Roll").wait_for()
    play(page)
    page.goto("/history?show=days")
    expect(page.get_by_role("button", name=re.compile(r"9 March 2027: \d+"))).to_be_visible()
    expect(page.locator(".tally")).to_have_text("Days in a row1Best streak1")

    tap(page, "Wednesday, 10 March")
    card.wait_for()
    page.clock.fast_forward("03:00:00")
    expect(button(card, "Today's game")).to_be_visible()


@pytest.mark.on_both
def test_a_mistake_comes_back_until_it_is_put_right_on_another_day(phone, store):
    page = phone(key="p" * 43)
    store(page, SLIP, players=1)
    page.goto("/practice")
    prompt, own = page.locator(".prompt"), page.get_by_text("1 of 5 · from your own game")
    wrong = "It was better to shut 8."
    for days, tiles, words in [(0, [8], "Right!"), (1, [3, 5], wrong), (2, [8], "Right!")]:
        if days:
            page.clock.set_system_time(datetime.now() + timedelta(days))
            page.reload()
        expect(own).to_be_visible()
        tap(page, *tiles)
        expect(prompt).to_have_text(words)
        expect(page.locator(".tile.chosen .wood")).to_have_text(list(map(str, tiles)))
        expect(page.locator(".tile.hinted .wood")).to_have_text(["8"])
        expect(page.locator(".reason")).to_have_text("Rule of thumb: Use the fewest tiles.")
        tap(page, "Next")
        expect(page.get_by_text("2 of 5", exact=True)).to_be_visible()
    page.clock.set_system_time(datetime.now() + timedelta(3))
    page.reload()
    expect(page.get_by_text("1 of 5", exact=True)).to_be_visible()


def test_a_tables_card_leads_to_a_set_on_one_rule_which_ends_with_a_score(phone, store):
    page = phone(key="w" * 43)
    page.goto(store(page, players=1, tiles=6))
    tap(page, "How to play", "Play well")
    expect(page.locator(".summary")).to_contain_text("you average 3.9 a turn")
    page.emulate_media(media="print")
    mat = page.locator(".play-well").bounding_box()
    assert max(mat["width"], mat["height"]) < 105 * 96 / 25.4  # millimetres
    page.emulate_media(media="screen")
    page.goto(page.get_by_role("link", name="Practise", exact=True).last.get_attribute("href"))
    right = 0
    for number in range(1, 6):
        expect(page.get_by_text(f"{number} of 5")).to_be_visible()
        right += sum(map(int, page.locator(".tile:not(.shut) .wood").all_inner_texts())) <= 6
        tap(page, "One die", "Next")
    expect(page.locator(".score")).to_have_text(f"{right} out of 5")
    tap(page, "Next: Use the fewest tiles")
    expect(page.get_by_text("1 of 5")).to_be_visible()


def test_practice_that_an_earlier_release_remembered_still_counts(phone):
    page = phone()
    sample = (Path(__file__).parents[1] / "samples/browser-practice-v1.json").read_text()
    page.add_init_script(f"localStorage.practice = JSON.stringify({sample})")
    page.goto("/practice")
    page.locator(".prompt").wait_for()
    syllabus = use(page, "transport.js", "({ call }) => call('practice', {})")
    assert syllabus["progress"] == json.loads(sample)
