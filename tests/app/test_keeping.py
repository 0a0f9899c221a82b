"""Nothing is lost: not to a second tab, a full store or a killed worker."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.host.store_contract import check_store
from tests.serving import eventually
from tests.web.player import button, tap, use, view
from tests.web.screens import TURN

pytestmark = pytest.mark.app

SAMPLES = Path(__file__).parents[1] / "samples"
RECORD_CALLS = """window.calls = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    calls.push(message.name);
    const hear = this.onmessage;
    if (message.name === window.held) {
      this.onmessage = (event) =>
        event.data.reply ? (window.letGo = () => hear(event)) : hear(event);
    }
    post.call(this, message);
  };"""


def test_two_tabs_on_one_game_follow_each_other_and_never_fork_it(at_table):
    one = at_table(rounds=3)
    two = one.context.new_page()
    two.goto(one.url)
    button(two, "Roll").wait_for()
    table = view(one)["id"]
    throw = """({ call }, id) => {
      const send = () => call("act", { id, seat: 0, step: 0, throw: 2 });
      window.thrown = new Promise((go) => (new BroadcastChannel("go").onmessage = go))
        .then(() => Promise.allSettled([send(), send()]));
    }"""
    for page in (one, two):
        use(page, "transport.js", throw, table)
    one.evaluate("new BroadcastChannel('go').postMessage('')")
    outcomes = "thrown.then((all) => all.map((each) => each.reason?.kind ?? 'done'))"
    assert sorted(one.evaluate(outcomes) + two.evaluate(outcomes)) == ["done", *["not-now"] * 3]
    expect(one.locator(".news")).to_contain_text("Ada rolled")
    expect(two.locator(".news")).to_have_text(one.locator(".news").inner_text())
    assert view(two)["actions"] == 1


def test_a_full_store_is_said_plainly_and_the_throw_is_never_seen(at_table):
    page = at_table()
    page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    tap(page, "Roll")
    expect(page.get_by_role("alert")).to_contain_text("no room left, so nothing has changed")
    assert (page.locator(".die").count(), view(page)["actions"]) == (0, 0)
    page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    tap(page, "Roll")
    expect(page.locator(".die")).to_have_count(2)


def test_a_forbidden_store_is_said_plainly(phone):
    page = phone()
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.goto("/")
    tap(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("will not let the game store anything")


LOSE_THE_STORE = """IDBDatabase.prototype.transaction = () => {
  throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
}"""


def test_a_lost_connection_to_the_store_is_cured_by_one_reload_and_never_by_more(at_table):
    page = at_table(TURN)
    # At one go, or the page could notice before the tap.
    lose_and_tap = f"(control) => {{ {LOSE_THE_STORE}; control.click() }}"
    with page.expect_event("load"):
        button(page, "Tile 7").evaluate(lose_and_tap)
    tap(page, 7)
    expect(page.locator(".prompt")).to_have_text("7 shut")
    button(page, "Roll").evaluate(lose_and_tap)  # It is offered once the flip has been stored.
    expect(page.get_by_role("alert")).to_contain_text("lost touch with your games")


def test_the_first_game_asks_for_lasting_storage_and_the_dice_are_the_browsers_secure_ones(phone):
    page = phone()
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto("/")
    tap(page, "Play")
    button(page, "Roll").wait_for()
    assert page.evaluate("asked")
    use(page, "transport.js", "({ call }) => call('home', {})")  # Python has started.
    page.workers[0].evaluate("() => { crypto.getRandomValues = (bytes) => bytes.fill(0xa0); }")
    tap(page, "Roll")
    expect(page.locator(".news")).to_have_text("You rolled 6 + 6 = 12.")


@pytest.mark.parametrize("locks", [True, False])
def test_killed_workers_are_started_again_unnoticed(phone, store, locks):
    page = phone()
    if not locks:
        page.add_init_script("delete Navigator.prototype.locks")
    page.goto(store(page, TURN))
    tap(page, "Hint")
    expect(button(page, "Tile 7, suggested")).to_be_visible()
    for worker in page.workers:
        worker.evaluate("setTimeout(close)")
    tap(page, 7, "Undo", "Hint")
    expect(button(page, "Tile 7, suggested")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_worker_killed_in_the_middle_of_a_call_plays_it_once(at_table):
    page = at_table()
    page.workers[0].evaluate(
        "() => { postMessage = ((post) => (m) => (m.reply ? close() : post(m)))(postMessage); }"
    )
    tap(page, "Roll")
    expect(page.locator(".die")).to_have_count(2)
    assert view(page)["actions"] == 1


def test_a_long_solve_holds_up_neither_a_flip_nor_the_odds_and_is_done_only_once(phone, store):
    page = phone()
    page.add_init_script(f"{RECORD_CALLS} window.held = 'solve';")
    page.goto(
        store(page, TURN, mode="elimination", limit=90, tiles=11, scoring="count", moves="two")
    )
    eventually(lambda: page.evaluate("'letGo' in window"))
    tap(page, 7, "Undo")
    ask = """({ call }) => void call("odds", { query: { roll: "4,5" } })
      .then((odds) => (window.odds = odds))"""
    use(page, "transport.js", ask)
    assert eventually(lambda: page.evaluate("window.odds"))["words"].startswith("Shut 9")
    tap(page, "Hint")
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "100")
    page.evaluate("letGo()")
    expect(page.locator(".prompt")).to_contain_text("you win")
    advice = page.locator(".prompt").inner_text()
    eventually(lambda: page.wait_for_timeout(10) or len(page.workers) == 2)
    page.reload()
    tap(page, "Hint")
    expect(page.locator(".prompt")).to_have_text(advice)
    assert "solve" not in page.evaluate("calls")


def test_a_version_1_store_is_upgraded_even_if_the_first_try_is_cut_short(phone, site):
    page = phone()
    page.route("**/blank", lambda route: route.fulfill(body=""))
    page.goto("blank")
    page.evaluate(
        """(rows) => new Promise((done) => {
          const request = indexedDB.open("shutthebox", 1);
          request.onupgradeneeded = () => {
            const tables = request.result.createObjectStore("tables", { keyPath: "id" });
            tables.createIndex("status", "status");
            request.result.createObjectStore("solved");
            rows.forEach((row) => tables.put(row));
          };
          request.onsuccess = () => done(request.result.close());
        })""",
        json.loads((SAMPLES / "browser-store-v1.json").read_text("utf-8")),
    )
    # The page is closed after the upgrade has been worked out and written, but not yet committed.
    killed = page.context.new_page()
    killed.add_init_script(
        "IDBObjectStore.prototype.clear = () => { window.reached = true; throw new Error() }"
    )
    killed.goto(f"{site.address}#/history")
    killed.wait_for_function("() => window.reached")
    killed.close()
    page.goto("/history")
    expect(page.get_by_role("link", name="Bo won")).to_have_count(1)
    tap(page, "Home", "You and Bo", 3, 4)
    expect(page.locator(".news")).to_have_text("You shut 3 and 4.")
    assert view(page)["chips"] == [-5, 5]


class InTheBrowser:
    """The app's store, as the contract asks for one."""

    def __init__(self, page):
        self.ask = lambda *given: use(
            page, "transport/device/store.js", "(store, name, given) => store[name](given)", *given
        )

    def load(self, keys, tags):
        found = self.ask("load", {"keys": list(keys), "tags": list(tags)})
        return found["rows"], found["tagged"]

    def commit(self, writes):
        return self.ask("commit", [each._asdict() for each in writes])


def test_the_apps_store_keeps_the_contract(phone):
    page = phone()
    page.goto("/")
    check_store(InTheBrowser(page))
