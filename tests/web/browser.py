"""Finding Chromium, or getting it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from shutthebox.server.guard import COOKIE

SETTING = "SHUTTHEBOX_CHROMIUM"
HOST = "pub.test"  # mapped to loopback; being no "localhost", it gives an insecure context
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
]
# What Chromium recommends brings in printers and a desktop. Of all that, only the fonts matter.
PACKAGES = ["chromium-headless-shell", "fonts-dejavu-core", "fonts-liberation"]
APT_INSTALL = ["apt-get", "install", "-yqq", "--no-install-recommends", *PACKAGES]
QUIET = {"DEBIAN_FRONTEND": "noninteractive"}
SIZES = [(360, 640), (390, 844), (844, 390), (1024, 768), (1366, 768)]


def find(playwright):
    # The shell opens a new device in about half the time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    paths = [
        os.environ.get(SETTING),
        *map(shutil.which, names),
        playwright.chromium.executable_path,
    ]
    return next((path for path in paths if path and Path(path).exists()), None)


def obtain():
    ways = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        ways.append([["apt-get", "update", "-qq"], APT_INSTALL])
    with sync_playwright() as playwright:
        while not find(playwright):
            if not ways:
                sys.exit(f"The tests need Chromium: install it, or set {SETTING} to its path.")
            for command in ways.pop(0):
                with suppress(subprocess.TimeoutExpired):
                    subprocess.run(command, env=os.environ | QUIET, timeout=900, check=False)


@contextmanager
def chromium(*more_flags):
    with sync_playwright() as playwright:
        path = find(playwright)
        assert path, f"No Chromium: run `make test`, which gets one, or set {SETTING}."
        yield playwright.chromium.launch(executable_path=path, args=[*FLAGS, *more_flags])


def new_page(browser, address, key=None, size=(390, 844), **options):
    viewport = {"width": size[0], "height": size[1]}
    if not address.endswith("/"):  # A server's worker would hide requests from the tests' routes.
        options.setdefault("service_workers", "block")
    context = browser.new_context(base_url=address, viewport=viewport, **options)
    if key:
        context.add_cookies([{"name": COOKIE, "value": key, "url": address}])
    page = context.new_page()
    if address.endswith("/"):  # The app's screens come after a "#".
        goto = page.goto
        page.goto = lambda url, **how: goto(f"{address}#{url}" if url[0] == "/" else url, **how)
    return page


if __name__ == "__main__":
    obtain()
