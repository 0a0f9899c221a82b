import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from babel.dates import get_day_names, get_month_names

from tests.games import NAMES
from tests.text.stars import LANGUAGE, starred
from tests.web.browser import SIZES
from tests.web.player import UNFOLD, tap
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
# A word that is broken lies on two lines. One that has a hyphen may be, and so may an address.
BROKEN = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [found, range] = [[], new Range()];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest("code, .unseen, svg")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].filter((e) => e.width).map((e) => e.top));
      if (lines.size > 1) found.push(word);
    }
  }
  return found;
}"""
# What some screens fetch once they are shown.
LATER = {
    "days": ".days",
    "league": ".entry",
    "card": ".findings p",
    "daily": ".marks",
    "standings": ".rivalry",
    "challenge": ".stepper",
    "home": ".list",
}
# A screen, and what is pressed there in turn, each of which opens a dialog or says something.
OPENED = [
    ("match", ".hint", ".bar > :nth-last-child(4)"),
    ("match", ".bar > :nth-last-child(3)"),
    ("bots", ".bar > :last-child", ".menu > :first-child", "dialog .roster .icon-button"),
    ("pub", ".sheet td button"),
    ("setup", ".cards label:nth-child(2) input"),
    ("lobby", ".split .brass"),
    ("whos-in", ".split button"),
    ("club", ".careers button", "dialog .row button"),
    ("club", "button.entry", "dialog .row button"),
    ("club", "footer button"),
    ("keep-score", ".tool.hint"),
    ("review", ".moment > .row:last-child > :last-child", ".moment > .row:last-child > *"),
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
    page, faults = phone(key=KEY, painted=True, color_scheme=scheme, size=size), []

    def check(name):
        page.evaluate(UNFOLD)
        # A score that is scrolling past the names is no smaller for that.
        page.evaluate("document.querySelector('.sheet .grid')?.scrollTo(0, 0)")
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
        page.evaluate(UNFOLD)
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
    days, months = get_day_names(locale=LANGUAGE), get_month_names(locale=LANGUAGE)
    the_browsers = ["und oder M D F S", *days.values(), *months.values()]  # its lists and dates
    allowed = set(re.findall("[A-Za-z]+", " ".join(names + the_browsers)))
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
        faults += [(name, words) for words in page.evaluate(CUT) + page.evaluate(BROKEN)]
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
    page = phone(key=KEY, painted=True, color_scheme="dark")
    shown = """() => [...document.querySelectorAll("main *")].filter((e) => e.checkVisibility())"""
    for name, pages in {
        "odds": 1,
        "results": 2,
        "pub": 1,
        "board": 1,
        "history": 1,
        "club": 1,
    }.items():
        visit(page, addresses[name])
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages, name
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        inks = page.evaluate(f"""({shown})().flatMap((e) => {{
          const style = getComputedStyle(e);
          const ink = e.matches("button:not(.tile), .button") ? "control" : style.color;
          return [ink, style.backgroundImage];
        }})""")
        assert set(inks) <= {"rgb(0, 0, 0)", "rgba(0, 0, 0, 0)", "none"}, name
        page.emulate_media(media="null")


def test_odds_printed_from_a_laptop_has_a_whole_chart_and_names_its_rules(phone, addresses):
    page = phone(key=KEY, size=(1366, 768))
    visit(page, "/odds?tiles=10&goal=shut")
    page.get_by_role("button", name="Play 10", exact=True).click()
    page.locator(".trial .plot").wait_for()
    page.emulate_media(media="print")
    assert all(each.bounding_box()["height"] > 120 for each in page.locator(".plot").all())  # 32 mm
    for words in ("10 tiles", "Shutting the box", "Strategy: Perfect"):
        assert words in page.inner_text("main")


def test_totals_by_digits_never_cover_the_names(phone, store):
    page = phone(key=KEY, size=(360, 640))
    script = " ".join(["0=1,5,10,11,12 1=2,3,7,8,9,11"] * 4)
    rules = {"tiles": 12, "scoring": "digits", "rounds": 5, "stake": 5}
    page.goto(store(page, script, dice="score-only", names=["Christopher", "Bo"], **rules))
    on_top = """(name) => { const { right, top, height } = name.getBoundingClientRect();
      return name.contains(document.elementFromPoint(right - 2, top + height / 2)) }"""
    for across in (0, 10_000):
        page.locator(".sheet .grid").evaluate("(grid, x) => grid.scrollTo(x, 0)", across)
        assert page.locator(".sheet bdi").first.evaluate(on_top)
