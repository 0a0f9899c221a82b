import re

import pytest

from tests.serving import free_port, serving
from tests.web.browser import HOST, chromium, new_page


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    port = free_port()
    with serving(tmp_path_factory.mktemp("data"), port, url=f"http://{HOST}:{port}") as running:
        yield running


@pytest.fixture
def phone(browser, server):
    """Makes devices. A console error on any of them fails the test, unless it was expected."""
    pages, errors = [], []

    def make(address=server.address, expected="", **options):
        page = new_page(browser, address, **{"reduced_motion": "reduce", **options})
        page.on("pageerror", lambda error: errors.append(error.message))

        def on_console(message):
            if message.type == "error" and not (expected and re.search(expected, message.text)):
                errors.append(message.text)

        page.on("console", on_console)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.context.close()
    assert not errors
