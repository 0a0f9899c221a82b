import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.games import NAMES
from tests.text.stars import LANGUAGE, starred
from tests.web.browser import SIZES
from tests.web.player import tap
from tests.web.screens import CLASS, KEY, PUPILS, TABLES, screens, visit
from tools.catalogue import as_json

pytestmark = pytest.mark.every_screen

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
AWKWARD = [(320, 568), (375, 553), (640, 360), (768, 1024), (1024, 650), (1024, 560)]
MEASURE = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const { scrollWidth, scrollHeight } = document.documentElement;
  const within = (inner, outer) => ["top", "left"].every((e) => inner[e] >= outer[e] - 1)
    && ["bottom", "right"].every((edge) => inner[edge] <= outer[edge] + 1);
  const box = (element) => element.getBoundingClientRect();
  const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const covered = (die) => !die.closest("dialog") && all(".prompt, .tile")
    .some((e) => overlap(box(die), box(e)));
  return {
    covered: all(".die").some(covered),
    wide: scrollWidth > innerWidth,
    tall: scrollHeight > innerHeight,
    smallest: Math.min(...all("button.tile").flatMap((e) => [box(e).width, box(e).height])),
    spilt: all(".prompt, .baize button").some((e) => !within(box(e), box(e.closest(".baize")))),
  };
}"""


WORDS = """() => {
  dispatchEvent(new Event("beforeprint"));
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [document.title];
  const asItIs = ".language, code, .invitation p > strong, .corner strong"; // and addresses
  while (texts.nextNode()) {
    if (!texts.currentNode.parentElement.closest(asItIs)) found.push(texts.currentNode.data);
  }
  for (const name of ["aria-label", "title", "placeholder", "alt", "data-glory"]) {
    for (const each of document.querySelectorAll(`[${name}]`)) found.push(each.getAttribute(name));
  }
  return found.join(" ").replaceAll("Shut the Box", "");
}"""
CUT = """() => [...document.querySelectorAll(
  "h1, h2, button, .button, label, dt, th, dialog, .league")]
  .filter((each) => each.checkVisibility() && !each.querySelector(":scope > :is(bdi, .unseen)"))
  .filter((each) => each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent.slice(0, 40))"""
# What some screens fetch once they are shown.
LATER = {"history": "details .figures", "card": ".details p", "daily": ".boxes", "home": ".list"}
# A screen, and what is pressed there in turn, each of which opens a dialog or says something.
OPENED = [
    ("home", ".home .stack > :last-child"),
    ("match", ".hint", ".opens-sheet"),
    ("match", ".bar > :nth-last-child(3)"),
    ("bots", ".bar > :last-child", ".menu > :first-child", "dialog .seats .icon-button"),
    ("pub", ".sheet td button"),
    ("whos-in", ".own-rules button", "dialog .cards button"),
    ("review", ".slips li button:last-child"),
    ("practice", ".tile[aria-disabled=false]"),
    ("odds", ".trial button", ".page > .row > button"),
]


@pytest.fixture(scope="module")
def addresses(server):
    return screens(server)


def test_every_screen_fits_every_size_with_tiles_that_a_finger_can_hit(phone, addresses):
    page, faults = phone(key=KEY), []
    for name, address in addresses.items():
        visit(page, address)
        if name in ("crowded", "four-sided"):
            tap(page, "Hint")
            page.locator(".hinted").first.wait_for()
        for width, height in [*SIZES, *AWKWARD] if name in TABLES else AWKWARD[:1]:
            page.set_viewport_size({"width": width, "height": height})
            found = page.evaluate(MEASURE)
            if (
                found["wide"]
                or found["spilt"]
                or found["covered"]
                or found["smallest"] < 44
                or (found["tall"] and name in TABLES)
            ):
                faults.append((name, width, height, found))
    assert not faults


@pytest.mark.parametrize(("scheme", "size"), [("dark", (1024, 768)), ("light", (360, 640))])
def test_axe_finds_nothing_on_any_screen(phone, addresses, scheme, size):
    page, faults = phone(key=KEY, color_scheme=scheme, size=size), []

    def check(name):
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        for violation in page.evaluate("async (how) => (await axe.run(how)).violations", WCAG):
            faults.append((name, violation["id"], violation["nodes"][0]["html"]))

    for number, (name, address) in enumerate(addresses.items()):
        if name not in TABLES or number % 2 == (scheme == "dark"):  # A box is alike in both.
            visit(page, address)
            check(name)
    for dialog in ("Menu", "How to play", "Score sheet"):
        visit(page, addresses["match"])
        tap(page, dialog)
        page.get_by_role("dialog").wait_for()
        check(dialog)
    assert not faults


def everywhere(page, addresses):
    """Visits every screen with all of it unfolded, and then opens the dialogs."""
    for name, *presses in [*zip(addresses), *OPENED]:
        visit(page, addresses[name])
        for selector in presses:
            page.locator(selector).first.dispatch_event("click")
            page.wait_for_timeout(150)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        if later := LATER.get(name):
            page.locator(later).first.wait_for()
        yield " ".join([name, *presses])


def test_in_a_made_up_language_no_screen_has_any_english(phone, addresses, stars):
    page, left = phone(key=KEY, locale=LANGUAGE), {}
    in_stars = as_json(starred())
    page.route("**/catalogues/*.json", lambda route: route.fulfill(body=in_stars))
    names = [
        *PUPILS,
        *CLASS,
        *NAMES,
        *(n for each in TABLES.values() for n in each.get("names", [])),
    ]
    allowed = {
        "und",
        "oder",
        *re.findall("[A-Za-z]+", " ".join(names)),
    }  # The browser lists things.
    for name in everywhere(page, addresses):
        if english := set(re.findall("[A-Za-z]+", page.evaluate(WORDS))) - allowed:
            left[name] = english
    assert not left
    page.locator("main a").first.evaluate("(link) => (link.title = 'Unmarked')")
    assert "Unmarked" in page.evaluate(WORDS)


@pytest.mark.parametrize("language", os.environ.get("SHUTTHEBOX_LANGUAGES", "de").split())
def test_a_long_language_fits_a_narrow_phone(phone, addresses, language):
    page, faults = phone(key=KEY, locale=language, size=(360, 640)), []
    for name in everywhere(page, addresses):
        found = page.evaluate(MEASURE)
        if (
            found["wide"]
            or found["spilt"]
            or found["covered"]
            or (found["tall"] and name in TABLES)
        ):
            faults.append((name, found))
        faults += [(name, words) for words in page.evaluate(CUT)]
    assert not faults, str(faults)


@pytest.mark.parametrize("size", [(360, 553), (390, 844), (844, 390)])
def test_eight_players_fit_on_a_phones_score_sheet(phone, addresses, size):
    page = phone(key=KEY, size=size)
    visit(page, addresses["pub"])
    hidden = "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    assert page.locator(".sheet .grid").evaluate(hidden) == [0, 0]


def test_the_big_screen_shows_forty_whole_names_and_boxes_at_once(phone, addresses):
    page = phone(key=KEY, size=(1366, 768))
    visit(page, addresses["class"])
    cut = "(e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1"
    assert page.locator(".wall .small-box").count() == 40
    assert not any(page.locator(".wall, .wall bdi").evaluate_all(f"(all) => all.map({cut})"))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_printout_is_black_on_white_with_no_controls_and_few_pages(phone, addresses, paper):
    page = phone(key=KEY, color_scheme="dark")
    shown = """() => [...document.querySelectorAll("main *")].filter((e) => e.checkVisibility())"""
    for name, pages in {"odds": 1, "results": 2, "pub": 1, "board": 1}.items():
        visit(page, addresses[name])
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages, name
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        inks = page.evaluate(f"""({shown})().flatMap((e) => {{
          const style = getComputedStyle(e);
          const ink = e.matches("button:not(.tile), a") ? "control" : style.color;
          return [ink, style.backgroundImage];
        }})""")
        assert set(inks) <= {"rgb(0, 0, 0)", "rgba(0, 0, 0, 0)", "none"}, name
        page.emulate_media(media="null")
