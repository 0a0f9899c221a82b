"""WebKitGTK's MiniBrowser on a virtual screen, over WebDriver. It goes nowhere unless sent."""

from base64 import b64decode
from contextlib import contextmanager
from subprocess import PIPE

import httpx

from tests.browsers.driving import SIZE, click_at, find, listening, running
from tests.serving import eventually, free_port

# This driver has no console, and no script that runs first, so errors count from the page's load.
LISTEN = """() => {
  window.pageErrors = [];
  const note = (event) =>
    pageErrors.push(`${event.message ?? event.reason ?? event.blockedURI ?? event.target.src}`);
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(kind, note, true);
}"""


class WebKit:
    def __init__(self, http):
        self.http = http
        session = self._send("session", capabilities={})  # It starts MiniBrowser --automation.
        http.base_url = http.base_url.join(f"session/{session['sessionId']}")
        self._send("window/rect", **SIZE)

    def _send(self, command, **body):
        response = self.http.post(command, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url):
        self._send("url", url=url)
        self.evaluate(LISTEN)

    def evaluate(self, function):
        return self._send("execute/sync", script=f"return ({function})()", args=[])

    def click(self, x, y):
        self._send("actions", actions=click_at(x, y))

    def screenshot(self):
        return b64decode(self.http.get("screenshot").json()["value"])

    def errors(self):
        return self.evaluate("() => pageErrors")


@contextmanager
def webkit(folder):
    driver, xvfb = find("webkit2gtk-driver", "WebKitWebDriver"), find("xvfb", "Xvfb")
    with running([xvfb, "-displayfd", "1", "-nolisten", "tcp"], folder, PIPE) as screen:
        display, port = f":{int(screen.stdout.readline())}", free_port()
        with (
            # No test runs the WebAssembly for long enough to repay optimising it.
            running([driver, f"--port={port}"], folder, DISPLAY=display, JSC_useOMGJIT="0"),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http,
        ):
            eventually(lambda: listening(port))
            yield WebKit(http)
