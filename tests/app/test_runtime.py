"""What the app ships besides the game: Pyodide as the build changes it, licences and icons."""

import pytest
from playwright.sync_api import expect

from tests.web.player import button, play, tap
from tests.web.screens import TURN
from tools.app import runtime

pytestmark = pytest.mark.one_device

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)
# Goes before the worker's own script, and logs the exports of each module that is made there.
SPY = """{
  const log = (module) => {
    console.debug(WebAssembly.Module.exports(module).map(({ name }) => name).join(" "));
    return module;
  };
  const { Module, compile, instantiate } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => log(new Module(bytes)) });
  WebAssembly.compile = (bytes) => compile(bytes).then(log);
  WebAssembly.instantiate = async (source, imports) => {
    const made = await instantiate(source, imports);
    log(made.module ?? source);
    return made;
  };
}
"""


@pytest.mark.parametrize("user_agent", [None, IPHONE], ids=["chromium", "iphone"])
def test_a_hint_and_a_game_need_neither_wasm_gc_module(phone, store, user_agent):
    def spy(route):
        response = route.fetch()
        route.fulfill(response=response, body=SPY + response.text())

    page, exported = phone(user_agent=user_agent, service_workers="block"), set()
    page.context.route("**/worker.js", spy)
    page.on("console", lambda message: exported.update(message.text.split()))
    page.goto(store(page, TURN))
    tap(page, "Hint")
    expect(button(page, "Tile 7, suggested")).to_be_enabled()
    play(page)
    assert {"Py_GetVersion", "PyInit__multiarray_umath"} <= exported, "The spy saw too little."
    assert exported & {"trampoline_call", "JsvError_Check"} == set()


@pytest.mark.parametrize("name", runtime.NO_WASM_GC)
def test_the_build_stops_at_a_pyodide_that_it_cannot_keep_from_wasm_gc(tmp_path, name):
    (tmp_path / name).write_text("export const rewritten = true;")
    with pytest.raises(ValueError, match=f"fits 0 places in {name}"):
        runtime._without_wasm_gc(tmp_path / name)
