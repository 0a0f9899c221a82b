"""Getting the app onto a device, playing with no host, and moving to a new release."""

import re
from collections import Counter
from threading import Event

import pytest
from playwright.sync_api import expect

from shutthebox.text.catalogue import catalogue_for, languages
from tests.serving import eventually
from tests.web.player import answer, button, in_dialog, play, set_up, tap, view
from tests.web.screens import GAME, TURN

pytestmark = pytest.mark.app

KEPT = """caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())
  .then((files) => files.map(({ url }) => url))"""
WAITING = "navigator.serviceWorker.getRegistration().then((ours) => Boolean(ours.waiting))"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X)"
ON_THE_HOME_SCREEN = """const ask = matchMedia;
  matchMedia = (query) => ask(query.replace("standalone", "browser"));"""


def installed(phone, **options):
    page = phone(**options)
    page.goto("/")
    expect(page.locator(".footnote")).to_contain_text("Ready to play offline")
    return page


def test_after_one_visit_everything_works_with_the_host_stopped(phone, site):
    page, asked = phone(expected="net::ERR|fetching the script"), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(site.address)
    expect(page.locator(".footnote")).to_contain_text("Ready to play offline")
    fetched = Counter(name for name, _ in site.sent if name.startswith("runtime/"))
    assert set(fetched.values()) == {1}
    site.stop()

    page.goto("about:blank")
    page.goto(site.address)
    expect(page.locator(".footnote")).to_contain_text("Ready to play offline")
    page.goto("/new")
    page.get_by_label("Who is in seat 2").select_option("optimal")
    tap(page, "Start")
    play(page)
    tap(page, "Review")
    expect(page.locator(".verdict").last).to_contain_text("Perfect bot")
    page.goto("/history")
    expect(page.get_by_role("link", name=re.compile("won|shared"))).to_be_visible()
    page.goto("/odds?roll=4,5")
    expect(page.locator(".answer")).to_contain_text("Shut 9")
    language = languages()[-1]
    page.evaluate(f"localStorage['shutthebox:language'] = '\"{language}\"'")
    page.reload()
    shut = catalogue_for(language).translations.gettext("Shut {tiles}").format(tiles=9)
    expect(page.locator(f"[lang={language}] .answer")).to_contain_text(shut)
    kept = " ".join(page.evaluate(KEPT))
    assert all(f"catalogues/{each}.json" in kept for each in languages()[1:])
    assert all(url.removeprefix("blob:").startswith(site.address[:-11]) for url in asked)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], site.address)


def test_a_screen_that_needs_python_shows_the_download_in_its_place(phone, site):
    arrived = Event()
    site.allows = lambda name: "library" not in name or arrived.wait(60)
    page = phone()
    page.goto("/")
    tap(page, "With friends")
    expect(page.locator(".page > .progress")).to_contain_text("Fetching the rest of the game")
    expect(page.get_by_role("progressbar")).to_have_attribute(
        "aria-valuenow", re.compile(r"^[1-9]\d$")
    )
    arrived.set()
    expect(button(page, "Start")).to_be_visible()


def test_an_interrupted_download_carries_on_where_it_was(phone, site):
    def runtime():
        return [name for name, _ in site.sent if name.startswith("runtime/")]

    site.allows = lambda name: not name.startswith("runtime/") or len(runtime()) < 3
    page = phone(expected="net::ERR")
    page.goto("/")
    expect(page.locator(".footnote")).to_contain_text("No signal")
    eventually(lambda: len(page.evaluate(KEPT)) == len(runtime()))
    page.reload()
    expect(page.locator(".footnote")).to_contain_text("No signal")
    del site.allows
    expect(page.locator(".footnote")).to_contain_text("Ready to play offline")
    assert len(runtime()) == len(set(runtime()))


def test_a_new_release_waits_whole_until_the_game_is_left_and_other_tabs_are_closed(
    phone, site, store, next_release
):
    page = installed(phone, expected="net::ERR|fetch|integrity")
    table = store(page, TURN)
    page.goto(table)
    expect(button(page, "Tile 7")).to_be_enabled()

    site.folder, site.allows = next_release, lambda name: "main.js" not in name
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (installing) await new Promise((done) => (installing.onstatechange = done));
    }"""
    page.evaluate(update)
    assert not page.evaluate(WAITING)
    del site.allows
    site.sent.clear()
    eventually(lambda: page.evaluate(update) or page.evaluate(WAITING))
    assert not [name for name, _ in site.sent if name.startswith("runtime/")]

    page.reload()
    expect(button(page, "Tile 7")).to_be_enabled()
    other = page.context.new_page()
    other.goto(site.address)
    expect(other.locator(".footnote")).to_contain_text("Ready to play offline")
    other.wait_for_timeout(1000)  # By now it has asked the new release to take over.
    expect(other.locator("hgroup")).to_contain_text("Roll the dice.")
    tap(page, 3, 4)
    expect(page.locator(".prompt")).to_have_text("3 + 4 = 7 shut")
    assert page.evaluate(WAITING)
    other.close()
    site.stop()
    tap(page, "Home")
    expect(page.locator("hgroup")).to_contain_text("New and improved.")
    expect(page.locator(".footnote")).to_contain_text("Ready to play offline")
    assert sum("/js/main.js" in url for url in page.evaluate(KEPT)) == 1
    page.goto(table)
    play(page)


def test_a_browser_with_no_webassembly_is_told_so(phone):
    page = phone()
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto("/")
    expect(page.locator(".footnote")).to_contain_text("cannot run the game")
    tap(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("cannot run the game")


def test_a_runtime_that_will_not_compile_is_not_waited_for(phone):
    page = phone()
    page.add_init_script(
        "WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array(8))"
    )
    page.goto("/")
    expect(page.locator(".footnote")).to_contain_text("cannot run the game")


def test_a_piece_that_comes_damaged_is_fetched_again(phone):
    page = phone()
    page.route(
        "**/*-game.wasm",
        lambda route: route.fulfill(body=bytes(len(route.fetch().body()))),
        times=1,
    )
    page.goto("/")
    tap(page, "With friends", "Start", "Roll")
    expect(page.locator(".die")).to_have_count(2)


def test_before_the_coach_has_come_a_game_plays_and_reopens_and_a_hint_says_why_it_waits(
    phone, site, store
):
    site.allows = lambda name: "numpy" not in name
    page = phone(expected="net::ERR|fetching the script")
    page.goto(store(page, TURN))
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    site.stop()
    page.reload()
    tap(page, "Hint")
    expect(page.locator(".prompt")).to_contain_text("No signal")
    tap(page, 3, 4)
    expect(page.locator(".prompt")).to_have_text("3 + 4 = 7 shut")
    page.goto("/odds")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.go_back()
    tap(page, "Undo")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_over_plain_http_it_plays_and_does_not_claim_to_work_offline(phone, site):
    page = phone(site.address.replace("127.0.0.1", "pub.test"))
    page.goto("/")
    expect(page.locator(".footnote")).to_contain_text("Not kept")
    set_up(page, "On a wooden box")
    tap(page, 1, "Done", "All shut")
    expect(page.get_by_role("heading")).to_have_text("Player 2 wins!")
    assert view(page)["winners"] == [1]


@pytest.mark.parametrize("updated", [False, True])
def test_emptied_caches_are_filled_again_and_with_no_signal_the_page_says_so(
    phone, site, store, next_release, updated
):
    page = installed(phone, expected="net::ERR|fetch|integrity|404")
    table = store(page, TURN)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    site.allows = lambda _: False
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("needs a signal to come back")
    site.folder = next_release if updated else site.folder
    del site.allows
    expect(page.locator("hgroup")).to_contain_text("New and" if updated else "Roll the dice.")
    expect(page.locator(".footnote")).to_contain_text("Ready to play offline")
    site.missed.clear()  # The earlier release asks for its own files, until the later takes over.
    site.stop()
    page.goto("about:blank")
    page.goto(table)
    tap(page, 3, 4)
    expect(page.locator(".prompt")).to_have_text("3 + 4 = 7 shut")


def test_an_iphone_is_offered_installing_at_once_and_its_games_come_along(phone, store):
    safari, app = (phone(user_agent=IPHONE) for _ in range(2))
    safari.goto("/")
    tap(safari, "Keep the game on your home screen")
    steps = safari.get_by_role("dialog").get_by_role("listitem")
    expect(steps).to_have_text([re.compile("Add to Home"), re.compile("signal. It starts empty")])
    store(safari, GAME)
    safari.reload()
    tap(safari, "Keep the game on your home screen")
    expect(steps).to_have_count(4)
    with safari.expect_download() as saved:
        in_dialog(safari, "Back up")

    app.add_init_script(ON_THE_HOME_SCREEN)
    app.goto("/")
    app.get_by_label("Bring my games").set_input_files(saved.value.path())
    expect(app.get_by_role("link", name="Bo won")).to_be_visible()
    tap(app, "Home")
    button(app, "Play").wait_for()
    expect(app.locator(".offer")).to_be_hidden()


def test_set_up_leads_those_with_their_own_phones_to_a_challenge(phone):
    page = phone()
    page.goto("/new")
    answer(page, "Own phones")
    expect(page.get_by_role("link", name="Challenge a friend")).to_be_visible()
    answer(page, "A class")
    tap(page, "A game for a class")
    expect(button(page, "Hand it out")).to_be_visible()
