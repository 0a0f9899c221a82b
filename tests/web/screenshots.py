"""`make screenshots` draws the README's picture, and every screen at every size into build/."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.serving import free_port, serving
from tests.web.browser import HOST, SIZES, chromium, new_page, obtain
from tests.web.screens import KEY, TABLES, screens, visit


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
        page = new_page(browser, server.address, KEY, (1100, 720), color_scheme="dark")
        visit(page, addresses["match"])
        page.get_by_role("button", name="Tile 3").click()
        page.screenshot(path="docs/table.jpg", quality=88, animations="disabled")


if __name__ == "__main__":
    main(sys.argv[1:])
