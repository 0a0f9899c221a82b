"""A test that is marked `app` has the built app for its site, and one marked `on_both` each."""

import re
import time

import pytest

from shutthebox.device.calls import DEVICE
from shutthebox.server import page as served
from tests.app.hosting import hosting
from tests.phones import writes_for
from tests.serving import free_port, plant, scripted, serving
from tests.web.browser import HOST, chromium, new_page
from tests.web.player import use
from tests.web.screens import KEY

FLAT = """{
  const sheet = new CSSStyleSheet();
  const kinds = ["background-image", "box-shadow", "text-shadow", "filter", "clip-path"];
  const none = kinds.map((kind) => `${kind}: none !important;`).join("");
  sheet.replaceSync(`:not(.unseen), ::before, ::after { ${none} } .cube > * + * { display: none }`);
  document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="package")
def browser():
    # No test runs the WebAssembly for long enough to repay optimising it.
    with chromium("--js-flags=--liftoff-only") as running:
        yield running


@pytest.fixture(scope="package", autouse=True)
def _no_textures():
    """With no graphics card, the grain of the wood takes a quarter of a test's time to paint."""
    assemble = served.assemble

    def plain():
        html, styles = assemble()
        return html, re.sub(rb'url\("../img/\w+.svg"\)', b"none", styles)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(served, "assemble", plain)
        yield


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    port = free_port()
    with serving(tmp_path_factory.mktemp("data"), port, url=f"http://{HOST}:{port}") as running:
        yield running


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("on_both"):
        metafunc.parametrize(
            "site", ["server", pytest.param("app", marks=pytest.mark.app)], indirect=True
        )


@pytest.fixture
def site(request):
    if request.node.get_closest_marker("app"):
        with hosting() as host:
            yield host
        assert not host.missed
    else:
        yield request.getfixturevalue("server")


@pytest.fixture
def phone(request, browser, site):
    """Makes devices. A console error on any of them fails the test, unless it was expected."""
    pages, errors = [], []
    # With no graphics card, painting is most of the work. Only the sweeps measure every pixel,
    # and only those that look at colours have the page `painted`.
    scale = 1 if request.node.get_closest_marker("every_screen") else 0.5

    def make(address=site.address, expected="", painted=False, **options):
        page = new_page(
            browser,
            address,
            **{"reduced_motion": "reduce", "device_scale_factor": scale, **options},
        )
        if not painted:
            page.context.add_init_script(FLAT)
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


@pytest.fixture
def store(request, site):
    """Gives a device a scripted game, and says its address."""

    def on_server(page, script="", **table):
        [key] = [cookie["value"] for cookie in page.context.cookies()]
        return f"/t/{plant(site.settings.data, key, script, **table)}"

    def in_app(page, script="", **table):
        writes = writes_for(made := scripted(DEVICE, script, **table), time.time())
        if page.url == "about:blank":
            page.goto("/")
        commit = "(store, writes) => store.commit(writes)"
        use(page, "transport/device/store.js", commit, [each._asdict() for each in writes])
        return f"/t/{made.id}"

    return in_app if request.node.get_closest_marker("app") else on_server


@pytest.fixture
def at_table(phone, store):
    def sit(script="", size=(390, 844), motion="reduce", touch=False, **table):
        page = phone(key=KEY, size=size, reduced_motion=motion, has_touch=touch, is_mobile=touch)
        page.goto(store(page, script, **table))
        page.locator(".table").wait_for()
        return page

    return sit
