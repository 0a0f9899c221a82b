"""Playing as a person does: by what the page offers."""

import re
import time

from playwright.sync_api import expect

from tests.app.hosting import PATH
from tests.serving import eventually

expect.set_options(timeout=20_000)

OFFERED = """(click) => {
  if (document.querySelector(".table.over")) return "over";
  const choosable = '.tile[aria-disabled="false"][aria-pressed="false"]';
  const tile = [...document.querySelectorAll(choosable)].pop();
  const next = tile ?? document.querySelector(".moves .usual, .moves .hurry");
  if (!next && click) document.querySelector(".side")?.click(); // It may be having its moment.
  if (!next) return null;
  if (click) next.click();
  const { x, y, width, height } = next.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, tile: tile && Number(tile.lastChild.textContent) };
}"""
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
NO_LONG_TIMERS = (
    "{ const set = setTimeout; setTimeout = (then, ms) => set(then, ms > 800 ? 1e9 : ms); }"
)
LISTEN = """() => {
  window.ignored = true;
  document.addEventListener("click", () => (window.ignored = false), { capture: true, once: true });
}"""


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?!\w)"))


def tap(page, *names):
    """Faster than any person, so a tap that was taken for half of a double tap is made again."""
    for name in names:
        label = f"Tile {name}" if isinstance(name, int) else name
        target = button(page, label).or_(page.get_by_role("link", name=label)).first
        page.evaluate(LISTEN)
        deadline = time.monotonic() + 30
        while target.click() or page.evaluate("window.ignored"):
            assert time.monotonic() < deadline, "every tap was ignored"
            page.wait_for_timeout(100)


def play(*pages, by="script", most=5000):
    """Takes the highest tile on offer, or else throws, until the game is over on every page.

    It is played `by` "keyboard" or "mouse", or else by a script, which no double-tap guard slows.
    """
    deadline = time.monotonic() + 100
    while most > 0:
        assert time.monotonic() < deadline, "the game stalled"
        offers = [page.evaluate(OFFERED, by == "script") for page in pages]
        if all(offer == "over" for offer in offers):
            return
        for page, offer in zip(pages, offers, strict=True):
            if isinstance(offer, dict):
                most -= 1
                if by == "keyboard":
                    page.keyboard.press(" 1234567890-="[offer["tile"] or 0])
                elif by == "mouse":
                    page.mouse.click(offer["x"], offer["y"])
        time.sleep(0.015)  # The page needs the processor more than this loop does.


def use(page, module, function, *arguments):
    """Calls a function with one of the page's own modules."""
    module = "main.js" if PATH in page.url else module  # The app has only the one.
    url = f"new URL('{module}', document.querySelector('script[type=module]').src)"
    return page.evaluate(f"async (given) => ({function})(await import({url}), ...given)", arguments)


def view(page):
    table = page.url.rpartition("/t/")[2]
    return use(page, "transport.js", "({ call }, id) => call('look', { id })", table)


def score(page, *tiles):
    """Enters a turn of a kept score, and waits until it is saved."""
    revision = view(page)["revision"]
    tap(page, *tiles, "Done" if tiles else "All shut")
    eventually(lambda: view(page)["revision"] > revision)


def chalk(page):
    """The score sheet's rows, as they read."""
    rows = page.locator(".sheet:visible tbody tr").all_inner_texts()
    return [" ".join(row.split()) for row in rows]


def answer(page, *answers):
    """Answers the questions of a set-up: by the answer's words, or by a question and a number."""
    for each in answers:
        page.locator("fieldset").first.wait_for(state="attached")
        page.evaluate(UNFOLD)
        if isinstance(each, str):
            page.get_by_role("radio", name=re.compile(f"^{re.escape(each)}")).last.check()
        else:
            page.get_by_role("spinbutton", name=each[0]).fill(str(each[1]))


def set_up(page, *answers, bots=0):
    page.goto("/new")
    answer(page, *answers)
    for seat in range(3, 3 + bots):
        tap(page, "+ Add a player")
        page.get_by_label(f"Who is in seat {seat}").select_option("thumb")
    tap(page, "Start")
    page.locator(".table, .lobby").wait_for()


def open_table(page, *answers, name=None):
    """Makes a table for own phones. Without a name, this device takes no seat."""
    page.goto("/new")
    answer(page, "Own phones", *answers)
    if name:
        page.get_by_label("Your name").fill(name)
    else:
        tap(page, "Remove seat 1")
    tap(page, "Start")
    page.locator(".lobby").wait_for()


COPY = "document.execCommand = () => Boolean((window.copied = document.activeElement.value))"


def in_dialog(page, *names):
    for name in names:
        page.wait_for_timeout(420)  # Any sooner is a double tap.
        button(
            page.get_by_role("dialog").last, f"Tile {name}" if isinstance(name, int) else name
        ).click()


def add(page, name, label="Another player"):
    field = page.get_by_role("textbox", name=label).element_handle()
    field.fill(name)
    field.press("Enter")
    eventually(lambda: not (field.is_visible() and field.input_value()))


def show(page, part):
    """Turns to one part of History."""
    page.get_by_role("radio", name=part).check()


def open_league(page, tab="League"):
    """Goes to the league of whoever played last."""
    page.goto("/history")
    show(page, tab)
    page.locator(".history .entry[href*='/g/']").first.click()
    page.locator(".period").wait_for()


def type_scores(page, *scores):
    """Enters turns of a kept score as numbers, and waits until each is saved."""
    for each in scores:
        page.locator(".side .tool.hint").wait_for()
        revision = view(page)["revision"]
        if not page.locator(".keypad").count():
            tap(page, "Score: type")
        tap(page, *str(each), "Done")
        eventually(lambda old=revision: view(page)["revision"] > old)
