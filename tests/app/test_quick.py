"""The first throw does not wait for Python, and nothing is lost or changed when Python comes."""

import json
from random import Random
from threading import Event

import pytest
from playwright.sync_api import expect

from shutthebox.device.calls import DEVICE
from shutthebox.engine import box
from shutthebox.engine.actions import Flip, Roll
from shutthebox.engine.dice import THROWS
from shutthebox.engine.rules import STANDARD
from shutthebox.host.requests.adopting import UNDO, QuickGame, begun, played
from shutthebox.table.challenge import dice
from shutthebox.table.formats.typed_json import action_text
from shutthebox.table.view.build import view as host_view
from shutthebox.text.catalogue import catalogue_for
from tests.host.test_challenges import play as play_at_the_host
from tests.phones import TODAY, Phone
from tests.web.player import button, play, tap, use, view
from tests.web.test_challenges import share

pytestmark = pytest.mark.app

VIEWS = """async ({ viewOf, written }, games) => {
  const data = await written();
  return JSON.stringify(JSON.parse(games).map((game) => viewOf(data, game, "one")));
}"""


def without_python(site):
    """Holds the runtime back, until what it gives is set."""
    arrived = Event()
    site.allows = lambda name: not name.startswith("runtime/") or arrived.wait(60)
    return arrived


def check_views(page, games, language="en"):
    given = list(map(vars, games))
    for game, quick in zip(games, json.loads(use(page, "", VIEWS, json.dumps(given))), strict=True):
        table = played(begun(DEVICE, "one", game), game)
        true = json.loads(json.dumps(host_view(table, DEVICE, catalogue_for(language))))
        true["revision"] = len(game.moves) + 1
        assert quick | {"may": sorted(quick["may"])} == true | {"may": sorted(true["may"])}, game


def test_every_box_and_throw_looks_just_as_the_host_shows_it(phone, site):
    site.allows = lambda name: not name.startswith("runtime/")
    page = phone(expected="net::ERR")
    page.goto("/")
    ways, games = {box.fresh_box(STANDARD): ()}, []
    for open_ in (queue := list(ways)):
        games.append(QuickGame(TODAY, ways[open_]))
        for count in box.dice_allowed(STANDARD, open_) if open_ else ():
            for thrown in THROWS[count]:
                moves = (*ways[open_], action_text(Roll(0, thrown)))
                games.append(QuickGame(TODAY, moves))
                for flip in box.flips(STANDARD, open_, thrown):
                    if (left := box.without(open_, flip)) not in ways:
                        ways[left] = (*moves, action_text(Flip(0, flip)))
                        queue.append(left)
    assert len(ways) == 511  # The 1 cannot be the first tile to go, on its own.
    check_views(page, games)


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "nl"])
def test_whole_games_of_each_kind_look_just_as_the_host_shows_them(phone, site, language):
    site.allows = lambda name: not name.startswith("runtime/")
    page, rng, games = phone(locale=language, expected="net::ERR"), Random(0), []
    page.goto("/")
    page.locator("h1").wait_for()
    for seed, rounds in [(None, 1)] * 6 + [(TODAY, 5), ("abcdefgh", 1), ("abcdefgh", 10)]:
        moves = ()
        while True:
            games.append(game := QuickGame(TODAY, moves, seed, rounds))
            now = played(begun(DEVICE, "one", game), game).record.game
            if not seed and moves and "flip" in moves[-1] and rng.random() < 0.3:
                moves += (UNDO,)
            elif now.over:
                break
            elif flips := now.flips(0):
                moves += (action_text(Flip(0, flips[0])),)
            else:
                thrown = tuple(rng.randint(1, 6) for _ in range(rng.choice(now.throws(0))))
                moves += (action_text(Roll(0, thrown)),)
    check_views(page, games, language)


def test_a_game_is_played_reloaded_and_undone_before_python_and_then_goes_on(phone, site):
    arrived, page = without_python(site), phone()
    page.goto("/")
    tap(page, "Play", "Roll")
    expect(page.locator(".die")).to_have_count(2)
    thrown = view(page)
    page.reload()
    tap(page, *thrown["seats"][0]["flips"][0], "Undo")
    expect(page.locator(".prompt")).to_contain_text("Make")
    before = view(page)
    assert (before["seats"][0]["dice"], before["actions"]) == (thrown["seats"][0]["dice"], 1)

    page.goto("/")
    tap(page, "A game alone")
    if len(before["seats"][0]["flips"]) > 1:
        tap(page, "Hint")
        expect(page.locator(".prompt").get_by_role("progressbar")).to_be_visible()
    arrived.set()
    expect(page.locator(".prompt")).not_to_contain_text("Fetching")
    assert use(page, "", "({ call }) => call('home', {})")["unfinished"][0]["title"] == "Classic"
    after = view(page)
    assert after | {"revision": 0, "remarks": 0} == before | {"revision": 0, "remarks": 0}
    play(page)


def test_todays_game_has_its_own_dice_and_one_try_and_its_card_waits_in_place(phone, site):
    arrived, page = without_python(site), phone()
    page.clock.set_system_time(f"{TODAY}T12:00")
    page.goto("/")
    tap(page, "Today's game", "Roll")
    expect(page.locator(".die")).to_have_count(2)
    assert tuple(view(page)["seats"][0]["dice"]) == dice(TODAY, 1, 1, 2)
    first = page.url
    tap(page, "Home", "Today's game")
    page.wait_for_url(first)
    play(page)
    expect(page.locator(".card").get_by_role("progressbar")).to_be_visible()
    total = view(page)["totals"]
    arrived.set()
    expect(page.locator(".marks li")).to_have_count(5, timeout=60_000)
    expect(page.locator(".card")).to_contain_text("1 day in a row")
    [seat] = view(page)["seats"]
    assert [seat["shown_score"]] == total
    _, marks, *_, link = share(page, "Ada").splitlines()
    assert (len(marks), f"#/c/1.{TODAY}.5." in link) == (5, True)


def test_a_link_is_played_before_python_and_the_others_scores_follow(phone, site):
    ada = Phone()
    hers = play_at_the_host(ada, ada.ask("challenge", rules={"rounds": 2}))
    link = ada.at(hers, "share", name="Zoë 🎲")
    arrived, page = without_python(site), phone()
    page.goto(f"/c/{link}.")
    expect(page.get_by_role("heading", level=2)).to_contain_text("Zoë 🎲")
    tap(page, "Play")
    button(page, "Roll").wait_for()
    play(page)
    arrived.set()
    total = page.locator(".standings tr").filter(has_text="Zoë").locator("b")
    expect(total).to_have_text(str(hers["totals"][0]), timeout=60_000)
    [own] = use(page, "", "async ({ call }) => (await call('history', {})).games")
    assert own["names"] == ["You", "Zoë 🎲"]
