"""`make screenshots` draws the README's picture, and every screen at every size into build/."""

import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.serving import free_port, serving
from tests.web.browser import HOST, SIZES, chromium, new_page, obtain
from tests.web.screens import KEY, TABLES, screens, visit

FRAMES = """<body style="margin: 24px; display: flex; gap: 24px; background: #e9d9b8">
<img src="data:image/png;base64,{}" style="border: 12px solid #111; border-radius: 36px">
<img src="data:image/png;base64,{}" style="border: 12px solid #111; border-radius: 12px">"""
NO_TIPS = "localStorage['shutthebox:tips'] = JSON.stringify(['flip', 'one_die', 'score'])"


def main(only):
    obtain()
    port = free_port()
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder), port, url=f"http://{HOST}:{port}") as server,
        chromium() as browser,
    ):
        addresses = screens(server)
        for size in SIZES:
            scheme = "light" if size == (390, 844) else "dark"
            page = new_page(browser, server.address, KEY, size, color_scheme=scheme)
            for name in only or addresses:
                visit(page, addresses[name])
                if name in ("crowded", "four-sided"):
                    page.get_by_role("button", name="Hint").first.click()
                    page.locator(".hinted").first.wait_for()
                path = f"build/screenshots/{name}-{size[0]}x{size[1]}.png"
                page.screenshot(path=path, full_page=name not in TABLES)
        draw_picture(browser, server.address, addresses)


def draw_picture(browser, site, addresses):
    """A phone in the middle of a flip, beside a class on a big screen."""
    shots = []
    for name, size in {"match": (390, 768), "class": (1366, 768)}.items():
        page = new_page(browser, site, KEY, size, color_scheme="dark")
        page.add_init_script(NO_TIPS)
        visit(page, addresses[name])
        if name == "match":
            page.get_by_role("button", name="Tile 3").click()
        else:
            page.locator(".corner .qr[aria-busy=false]").wait_for()
        shots.append(b64encode(page.screenshot(animations="disabled")).decode())
    page = browser.new_page(viewport={"width": 1876, "height": 840})
    page.set_content(FRAMES.format(*shots))
    page.screenshot(path="docs/table.jpg", quality=80)


if __name__ == "__main__":
    main(sys.argv[1:])
