"""What a player feels: the wait for the first page, its weight, and the answer to a tap."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.measure import report
from tests.serving import Device, Process, plant
from tests.web.browser import chromium, new_page
from tests.web.screens import KEY, TURN, visit

# From the click, through the page's handler, to styles and layout being ready for the next frame.
TAP = """async (tile) => {
  await new Promise((later) => setTimeout(later, 250));
  const [started, before] = [performance.now(), tile.className];
  tile.click();
  tile.getBoundingClientRect();
  if (tile.className === before) throw new Error("The tap did not show by the next frame");
  return performance.now() - started;
}"""
FRAMES = """async (control) => {
  await new Promise((later) => setTimeout(later, 500));
  control.click();
  const times = [];
  while (times.length < 24) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, n) => time - times[n]);
}"""


def start_to_first_page(folder: Path) -> float:
    started = perf_counter()
    with Process(folder) as server:
        Device(server).http.get("/").raise_for_status()
        return perf_counter() - started


def run() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        starts = [start_to_first_page(folder / str(run)) for run in range(5)]
        report("start to first page", median(starts), "s", most=1.5)
        with Process(folder) as server, chromium() as browser:
            page, requests = new_page(browser, server.address, KEY), []
            page.on("requestfinished", lambda request: requests.append(request))
            page.goto("/", wait_until="networkidle")
            sizes = [request.sizes() for request in requests]
            sent = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
            report("first screen as sent, with the table's scripts", sent / 1000, "KB", most=150)

            visit(page, f"/t/{plant(folder, KEY, TURN)}")
            tile = page.get_by_role("button", name="Tile 3")
            taps = [tile.evaluate(TAP) for _ in range(20)]
            report("a tap, until ready to draw: median", median(taps), "ms")
            report("  slowest of 20", max(taps), "ms", most=16.7)
            report("  then, between frames: median", median(tile.evaluate(FRAMES)), "ms")
            visit(page, f"/t/{plant(folder, KEY)}")
            frames = page.get_by_role("button", name="Roll").evaluate(FRAMES)
            report("between frames as the dice tumble: median", median(frames), "ms")
