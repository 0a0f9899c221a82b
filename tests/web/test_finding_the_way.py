"""Back, Home, and where the focus goes."""

import pytest
from playwright.sync_api import expect

from tests.web.player import button, in_dialog, tap
from tests.web.screens import GAME, TURN

FOCUSED = "document.activeElement.matches('.screen *')"


def test_history_practice_and_odds_are_one_tap_from_the_first_screen(phone):
    page = phone(size=(320, 568))
    page.goto("/")
    for name, title in {"History": "History", "Practice": "Practice", "Odds": "Odds"}.items():
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
        tap(page, name)
        expect(page.locator("h1")).to_contain_text(title)
        tap(page, "Home")


@pytest.mark.on_both
def test_after_any_wandering_one_back_from_home_leaves(phone):
    page = phone()
    page.goto("/")
    tap(page, "Play", "Menu", "New game", "Start", "Menu", "Close", "Home")
    tap(page, "History", "Home", "With friends", "Home")
    button(page, "Play").wait_for()
    page.go_back()
    assert page.url == "about:blank"


@pytest.mark.on_both
def test_back_closes_one_dialog_at_a_time_and_stays_on_the_screen(at_table):
    page = at_table(TURN)
    table, dialogs = page.url, page.locator("dialog")
    tap(page, 3, "Menu", "Who's in?")
    in_dialog(page, "Change Bo")
    for count in (2, 1):
        expect(dialogs).to_have_count(count)
        page.go_back()
    expect(dialogs).to_have_count(0)
    assert page.url == table
    expect(page.locator(".prompt")).to_have_text("3 + ? = 7")


def test_a_reload_with_a_dialog_open_leaves_no_dead_step_behind(phone):
    page = phone()
    page.goto("/")
    tap(page, "Play", "Menu")
    page.get_by_role("dialog").wait_for()
    page.reload()
    button(page, "Roll").wait_for()
    page.wait_for_function("() => history.state.dialogs === 0")
    page.go_back()
    expect(button(page, "Play")).to_be_visible()


def test_the_focus_is_never_dropped(at_table):
    page = at_table(GAME)
    tap(page, "Review")
    page.get_by_role("button", name="Show", exact=True).last.press("Enter")
    assert page.evaluate(FOCUSED)
    button(page, "Show the answer").press("Enter")
    assert page.evaluate(FOCUSED)
    page.get_by_role("button", name="Show", exact=True).first.press("Enter")
    button(page, "Try again").press("Enter")
    button(page.get_by_role("dialog"), "Tile 8").press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate(FOCUSED)

    page.goto("/odds?roll=4,5")
    button(page, "Clear the roll").press("Enter")
    expect(page.locator(".die")).to_have_count(0)
    expect(button(page, "Clear the roll")).to_be_focused()
