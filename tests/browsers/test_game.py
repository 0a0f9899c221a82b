import pytest

from tests.app.hosting import hosting
from tests.browsers.player import DICE_IN_SIGHT, play_a_game, wait_for_words
from tests.serving import eventually, serving

pytestmark = pytest.mark.app


@pytest.fixture
def address(tmp_path):
    with serving(tmp_path) as server:
        yield server.address


def test_a_whole_game_and_a_rematch(address, browser):
    play_a_game(browser, address)


def test_hidden_dice_and_page_errors_would_be_noticed(address, browser):
    browser.open(address)
    eventually(lambda: browser.evaluate(DICE_IN_SIGHT) == 2)
    browser.evaluate("() => { document.querySelector('.tray').style.flex = '0' }")
    assert browser.evaluate(DICE_IN_SIGHT) == 0

    # Without its <main>, the page's own script throws as it starts.
    browser.evaluate(
        "() => { document.querySelector('main').remove(); import('/static/js/main.js?again') }"
    )
    eventually(lambda: any("null" in error for error in browser.errors()))


def test_the_app_plays_a_game_and_then_gives_odds_with_its_host_stopped(browser):
    with hosting() as host:
        play_a_game(browser, host.address)
        browser.evaluate("() => { location.hash = '/'; }")
        wait_for_words(browser, "Ready to play offline")
    browser.open("about:blank")
    browser.open(f"{host.address}#/odds?roll=4,5")
    wait_for_words(browser, "Shut 9: you score")
