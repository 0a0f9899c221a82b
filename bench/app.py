"""The app, from a file server on loopback that compresses what it sends."""

from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from bench.measure import report, seconds
from bench.server import large_backup
from tests.app.hosting import Host, hosting
from tests.host.test_challenges import take_up
from tests.phones import Phone
from tests.web.browser import chromium, new_page
from tests.web.player import use

SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
# Presses the first button and Roll the moment that each appears, and notes when the dice do.
EAGER = """window.times = {};
  const first = location.search === "?today" ? ".today" : ".go";
  const marks = { play: first, roll: ".moves .brass", dice: ".table .die" };
  new MutationObserver(() => {
    for (const [name, css] of Object.entries(marks)) {
      const found = !times[name] && document.querySelector(css);
      if (found) times[name] = performance.now();
      if (found && location.search) found.click();
    }
  }).observe(document, { childList: true, subtree: true });"""
SENT = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .filter((each) => each.startTime < times.dice)
  .reduce((sum, each) => sum + each.transferSize, 0)"""
ACTIONS = """async ({ call }, players, most) => {
  const rules = { rounds: 99, shut: "scores-zero" };
  let view = await call("make", { players: players.map((name) => ({ name })), rules });
  const times = [];
  while (times.length < most) {
    const [seat, started] = [view.to_move[0], performance.now()];
    const { step, flips } = view.seats[seat];
    const action = flips.length > 0 ? { flip: flips[0] } : { throw: 2 };
    view = await call("act", { id: view.id, seat, step, ...action });
    times.push(performance.now() - started);
  }
  return times;
}"""
HINT = """async ({ call }, rules) => {
  const { id } = await call("make", { players: [{ name: "A" }, { name: "B" }], rules });
  window.hint = call("hint", { id, seat: 0 }).then(() => (window.hint = null));
}"""


def visit(page: Page, address: str, until: str) -> dict[str, float]:
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_function(f"() => times.{until}", polling=250)
    return page.evaluate("times")


def megabytes(browser: Browser) -> float:
    """Gives the memory that the page's process holds, with its workers and compiled code."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    states = [
        Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"
    ]
    return max(int(each.read_text().split("RssAnon:")[1].split()[0]) for each in states) / 1024


def first_screen(browser: Browser, host: Host) -> float:
    """Times the first screen with the runtime held back, and gives that page's memory."""
    host.allows, times = lambda name: not name.startswith("runtime/"), []
    for _ in range(5):
        host.sent.clear()
        page = new_page(browser, host.address)
        page.add_init_script(EAGER)
        times.append(visit(page, host.address, "play")["play"] / 1000)
        page.wait_for_timeout(500)
        bare = megabytes(browser)
        page.context.close()
    report(
        "the first screen as sent, with all of the page's scripts",
        sent(host) * 1000,
        "KB",
        most=150,
    )
    report("  until Play is there", median(times), "s", most=0.3)
    del host.allows
    return bare


def on_slow_4g(browser: Browser, host: Host) -> None:
    """Times first visits on a line of 1.6 Mbit/s, with round trips of 150 ms."""
    friend = Phone()
    link = take_up(friend.at(friend.ask("challenge", rules={}), "share", name="Ada"), "Bo")[2]
    ways = {"Play": "?eager", "Today's game": "?today", "a challenge": f"?eager#/c/{link}"}
    for name, ending in ways.items():
        visits = []
        for _ in range(3):
            page = new_page(browser, host.address)
            page.add_init_script(EAGER)
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", SLOW_4G)
            times = visit(page, host.address + ending, "dice")
            visits.append(
                (times["dice"] / 1000, times["dice"] / times["play"], page.evaluate(SENT))
            )
            page.context.close()
        wait, ratio, weight = map(median, zip(*visits, strict=True))
        report(f"a first visit on slow 4G by {name}, until the first throw", wait, "s", most=3)
        report("  as a multiple of the first screen", ratio, "times", most=3)
        report("  sent before that throw", weight / 1000, "KB", most=200)


def sent(host: Host, but: str = "none") -> float:
    return sum(size for name, size in host.sent if but not in name) / 1e6


def run() -> None:
    with hosting(compresses=True) as host, chromium() as browser:
        bare = first_screen(browser, host)
        on_slow_4g(browser, host)
        page = new_page(browser, host.address)
        host.sent.clear()
        page.add_init_script(EAGER)
        page.goto(host.address)
        page.get_by_text("Ready to play offline").wait_for()
        report("everything, as sent", sent(host), "MB", most=7.5)
        report("  all but NumPy, which no throw waits for", sent(host, but="numpy"), "MB", most=6)

        host.stop()
        visits = [visit(page, f"{host.address}?eager", "dice") for _ in range(9)]
        wait = median(each["dice"] for each in visits) / 1000
        report("opening it offline, until the first throw", wait, "s", most=1.5)
        ratio = median(each["dice"] / each["play"] for each in visits)
        report("  as a multiple of the first screen", ratio, "times", most=2)
        page, old = page.context.new_page(), page  # In a new process, free of those visits.
        old.close()
        page.add_init_script(EAGER)
        visit(page, host.address, "play")
        times = use(page, "transport.js", ACTIONS, ["A", "B"], 300)
        report("a flip or a throw, stored: median", median(times), "ms", most=30)
        report("  99th centile", quantiles(times, n=100)[-1], "ms")

        def hint(rules: dict[str, object]) -> None:
            use(page, "transport.js", HINT, rules)
            page.evaluate("hint")

        report("the first hint, with the coach not yet started", seconds(lambda: hint({}), 1), "s")
        report("  memory of the workers", megabytes(browser) - bare, "MB", most=200)
        dear = {"mode": "elimination", "tiles": 12, "limit": 100}
        use(page, "transport.js", HINT, dear)
        times, peak = [], 0.0
        while page.evaluate("Boolean(hint)"):
            times += use(page, "transport.js", ACTIONS, ["A", "B"], 5)
            peak = max(peak, megabytes(browser))
            page.wait_for_timeout(100)
        report(
            "an action while 12-tile elimination is solved: median", median(times), "ms", most=30
        )
        report("  memory of the workers meanwhile", peak - bare, "MB", most=200)
        visit(page, host.address, "play")
        report("  its first hint on the next visit", seconds(lambda: hint(dear), 1), "s")
        times = use(page, "transport.js", ACTIONS, list("ABCDEFGH"), 3000)
        report("an action with eight players, at move 3,000", median(times[-100:]), "ms", most=30)
        report("  memory straight after playing those flat out", megabytes(browser) - bare, "MB")
        page.context.close()
        after_a_large_restore(browser)


def after_a_large_restore(browser: Browser) -> None:
    with hosting() as host:
        page = new_page(browser, host.address)
        page.set_default_timeout(600_000)
        page.goto("/history")
        file = {"name": "backup.json", "mimeType": "application/json", "buffer": large_backup(5000)}
        page.locator("input[type=file]").wait_for(state="attached")
        page.evaluate("addEventListener('screenchange', () => (restored = performance.now()))")
        started = page.evaluate("performance.now()")
        page.locator("input[type=file]").set_input_files(file)
        page.locator(".history .list").wait_for()
        restored, shown = page.evaluate("[restored, performance.now()]")
        report("restoring 5,000 games", (restored - started) / 1000, "s")
        report(
            "  then, until History shows them",
            (shown - restored) / 1000,
            "s",
            most=2,
        )
        progress = page.get_by_text("The coach is going through")
        progress.wait_for()
        report(
            "  until the coach has been through them all",
            seconds(lambda: progress.wait_for(state="hidden"), 1),
            "s",
        )
