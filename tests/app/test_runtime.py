"""What the app ships besides the game: Pyodide as the build changes it, licences and icons."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.hosting import BUILT, built_parts
from tests.app.test_bundle import run
from tests.web.player import button, play, tap
from tests.web.screens import TURN
from tools.app import runtime

pytestmark = pytest.mark.app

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
# Runs under Pyodide, and prints each component's version as the component itself gives it.
VERSIONS = """
import _decimal, _sqlite3, _zstd, json, platform, pyexpat, pyodide_js, sys, zlib
wasm = pyodide_js._module
print(json.dumps({
    "Pyodide": pyodide_js.version,
    "Python": platform.python_version(),
    "Emscripten": "%d.%d.%d" % sys._emscripten_info.emscripten_version,
    "Expat": "%d.%d.%d" % pyexpat.version_info,
    "SQLite": _sqlite3.sqlite_version,
    "XZ": wasm.UTF8ToString(wasm._lzma_version_string()),
    "Zstandard": _zstd.zstd_version,
    "bzip2": wasm.UTF8ToString(wasm._BZ2_bzlibVersion()).partition(",")[0],
    "libmpdec": _decimal.__libmpdec_version__,
    "zlib": zlib.ZLIB_RUNTIME_VERSION,
}))
"""
# A launcher may crop all but a circle of 80% of the width. This gives each RGBA outside that.
OUTSIDE_THE_SAFE_ZONE = """async (url) => {
  const image = await createImageBitmap(await (await fetch(url)).blob());
  const { width, height } = image;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const [{ data }, colours] = [canvas.getImageData(0, 0, width, height), new Set()];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    if (Math.hypot(x - width / 2, y - height / 2) > 0.4 * width)
      colours.add(data.slice(4 * pixel, 4 * pixel + 4).join());
  }
  return { size: `${width}x${height}`, colours: [...colours] };
}"""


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


@pytest.fixture(scope="module")
def licences():
    """The built app's list, by title."""
    [path] = BUILT.glob("*/licences.txt")
    _, *pieces = re.split(r"^={72}\n(.+)\n={72}\n\n", path.read_text("utf-8-sig"), flags=re.M)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def test_the_licences_name_the_versions_that_ship(licences, tmp_path):
    """After an upgrade, see what the new Pyodide has built in, and copy the notices again."""
    (tmp_path / "script.py").write_text(VERSIONS)
    result = run(tmp_path, tmp_path / "script.py")
    assert result.returncode == 0, result.stderr
    shipped = json.loads(result.stdout)
    assert {name: re.match(rf"{name} ([\d.]+)", licences[name])[1] for name in shipped} == shipped


def test_all_that_pyodides_source_map_has_from_others_is_listed(licences):
    sources = json.loads((runtime.PYODIDE / "pyodide.mjs.map").read_bytes())["sources"]
    ported = {Path(source).stem for source in sources if "/vendor/" in source}
    bundled = set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", " ".join(sources)))
    assert ported | bundled == set(runtime.PORTED_INTO_PYODIDE)
    assert all("Copyright" in licences[name] for name in ported | bundled)


@pytest.mark.parametrize(
    ("title", "holder", "part", "trace"),
    [
        ("MiniLZ4", "Pierre Curto", "glue.js", b"LZ4.codec"),
        ("dtoa", "David M. Gay", "wasm.wasm", b"float_repr_style"),
        ("HACL", "INRIA", "wasm.wasm", b"Hacl_Hash"),
        ("LLVM", "LLVM Exceptions", "wasm.wasm", b"__cxa_throw"),
        ("libffi", "Anthony Green", "wasm.wasm", b"ffi_call"),
        ("mimalloc", "Daan Leijen", "wasm.wasm", b"mimalloc"),
        ("musl", "Rich Felker", "wasm.wasm", b"Illegal byte sequence"),
        ("NumPy: LICENSE.txt", "NumPy Developers", "numpy.wasm", b"numpy/__init__"),
    ],
)
def test_a_component_seen_in_the_runtime_has_its_notice(licences, title, holder, part, trace):
    assert trace in built_parts()[part]
    assert holder in licences[title]


def test_the_maskable_icon_has_one_opaque_colour_outside_its_safe_zone(phone):
    icons = json.loads((BUILT / "manifest.webmanifest").read_bytes())["icons"]
    [icon] = [each for each in icons if each.get("purpose") == "maskable"]
    page = phone()
    page.goto("/")
    found = page.evaluate(OUTSIDE_THE_SAFE_ZONE, icon["src"])
    assert found["size"] == icon["sizes"] == "512x512"
    [colour] = found["colours"]
    assert colour.endswith(",255")
