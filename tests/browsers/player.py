"""A short whole game, by real clicks on what the page offers."""

import time
from pathlib import Path

from tests.serving import eventually
from tests.web.player import OFFERED

PICTURES = Path(__file__).parents[2] / "build/browsers"
STARTING = 120  # seconds: the app has to compile Python, perhaps beside two other browsers
BUTTON = """() => {
  const buttons = [...document.querySelectorAll("button")];
  const box = buttons.find((button) => /^%s/.test(button.textContent))?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}"""
# A die has a least size even in a tray that has collapsed, so it must also lie within its tray.
DICE_IN_SIGHT = """() => [...document.querySelectorAll(".die")].filter((die) => {
  const face = die.querySelector(".face");
  const box = face.getBoundingClientRect();
  const tray = die.closest(".tray").getBoundingClientRect();
  return face.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && Math.min(box.width, box.height) >= 20
    && box.left >= Math.max(tray.left, 0) && box.right <= Math.min(tray.right, innerWidth)
    && box.top >= Math.max(tray.top, 0) && box.bottom <= Math.min(tray.bottom, innerHeight);
}).length"""
STILL = """() => document.getAnimations().every((each) =>
  each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""


def take(browser, offered):
    """Clicks the point that a script offers, if any. The page may ignore it as a double tap."""
    offer = browser.evaluate(offered)
    if isinstance(offer, dict):
        browser.click(offer["x"], offer["y"])
        # Clicking again before the answer could hit whatever takes this button's place.
        patience = time.monotonic() + 1
        eventually(lambda: browser.evaluate(offered) != offer or time.monotonic() > patience)
    return offer


def start(browser, name):
    """Then throws, unless a late click on that button has landed on the baize and done so."""
    eventually(lambda: take(browser, BUTTON % name))
    eventually(lambda: not take(browser, BUTTON % name), seconds=STARTING)
    eventually(lambda: not take(browser, BUTTON % "Roll") and browser.evaluate(DICE_IN_SIGHT) == 2)


def wait_for_words(browser, words):
    """It looks seldom, since each look takes the processor from a Python that is starting."""
    deadline = time.monotonic() + 2 * STARTING  # The coach has a Python of its own.
    while words not in (text := browser.evaluate("() => document.body.innerText")):
        assert time.monotonic() < deadline, f"The page says {text!r}, after {browser.errors()}"
        time.sleep(0.25)


def photograph(browser, moment):
    eventually(lambda: browser.evaluate(STILL))
    PICTURES.mkdir(parents=True, exist_ok=True)
    (PICTURES / f"{type(browser).__name__.lower()}-{moment}.png").write_bytes(browser.screenshot())


def play_a_game(browser, url):
    browser.open(url)
    start(browser, "Play")
    photograph(browser, "throw")

    eventually(lambda: take(browser, OFFERED) == "over", seconds=60)
    photograph(browser, "over")

    finished = browser.evaluate("() => location.href")
    start(browser, "Play again")
    assert browser.evaluate("() => location.href") != finished
    assert not browser.errors()
