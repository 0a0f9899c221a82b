"""What runs in the workers: Pyodide, NumPy and the game, trimmed and compiled."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import segno

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYODIDE = ROOT / "node_modules/pyodide"
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PACKAGES = ("text", "engine", "analysis", "table", "reports", "host", "device")
# Pyodide's scripts have ports of these npm packages. They are installed only for their licences.
PORTED_INTO_PYODIDE = ("error-stack-parser", "stackframe")

# Pyodide starts an event loop, which costs a tenth of a second and half a megabyte. Nothing awaits.
NO_EVENT_LOOP = {
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
    "asyncio/__init__.py": "get_event_loop = InvalidStateError = CancelledError = None",
}

# Pyodide compiles two small wasm-gc modules where it can, and otherwise does their work in
# JavaScript. Safari 18 compiles them, and then hangs or crashes (pyodide/pyodide#5428 and #5670,
# python/cpython#135388). So the function that makes each returns at once, as it would on failure.
NO_WASM_GC = {
    # JsvError_Check
    "pyodide.mjs": (r"(?=try\{let \w+=await WebAssembly\.compile\()", "return;"),
    # trampoline_call
    "pyodide.asm.mjs": (r"(?<=function getPyEMTrampolinePtr\(\)\{)", "return 0;"),
}


def parts(source: Path) -> dict[str, bytes]:
    """Builds the runtime's files, and gives them by name. `source` is the `shutthebox` package."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.unpack_archive(numpy_wheel(), folder, "zip")
        for package in PACKAGES:
            shutil.copytree(source / package, folder / "shutthebox" / package)
        shutil.copy(source / "__init__.py", folder / "shutthebox")
        shutil.copytree(Path(segno.__file__).parent, folder / "segno")
        (folder / "segno/writers.py").write_text("")  # It is unused, and imports XML and HTTP.
        _copy_library(folder / "library.zip")
        subprocess.run(["node", HERE / "pyodide.js", HERE / "pack.py", folder], check=True)
        # The archives are named ".wasm" because a web host compresses those, and not ".zip".
        archives = {f"{path.stem}.wasm": path.read_bytes() for path in sorted(folder.glob("*.zip"))}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return {
        "lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        "loader.js": esbuild(given=_without_wasm_gc(PYODIDE / "pyodide.mjs").encode()),
        "glue.js": esbuild(given=_without_wasm_gc(PYODIDE / "pyodide.asm.mjs").encode()),
        "wasm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **archives,
    }


def _copy_library(target: Path) -> None:
    with (
        zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as whole,
        zipfile.ZipFile(target, "w") as copy,
    ):
        for name in whole.namelist():
            copy.writestr(name, NO_EVENT_LOOP.get(name) or whole.read(name))


def numpy_wheel() -> Path:
    pinned, folder = HERE / "requirements.txt", ROOT / "build/wheels"
    version = pinned.read_text().partition("==")[2].split()[0]
    if not (found := list(folder.glob(f"numpy-{version}-*.whl"))):
        download = [sys.executable, "-m", "pip", "download", "-q", "--only-binary=:all:", *PLATFORM]
        subprocess.run([*download, "--requirement", pinned, "--dest", folder], check=True)
        found = list(folder.glob(f"numpy-{version}-*.whl"))
    return found[0]


def _without_wasm_gc(script: Path) -> str:
    """Gives one of Pyodide's scripts, changed to use its JavaScript fallback in every browser."""
    place, early_return = NO_WASM_GC[script.name]
    text, found = re.subn(place, early_return, script.read_text("utf-8"))
    if found != 1:
        raise ValueError(f"NO_WASM_GC fits {found} places in {script.name}, and should fit one.")
    return text


def esbuild(*options: str, given: bytes = b"") -> bytes:
    """Minifies a script or a stylesheet for iOS 16.0. Pyodide's own scripts would need 16.4."""
    command = [shutil.which("npx") or "npx", "--no-install", "esbuild", "--target=ios16"]
    usual = ["--minify", "--log-level=error"]
    return subprocess.check_output([*command, *usual, *options], input=given, cwd=ROOT)


def licences() -> str:
    """Gives the text of licences.txt: our licence, and that of each component that the app ships.

    A component's own file is read from npm or from NumPy's wheel where they have it. The rest are
    copied word for word into `licences/`, each under a line that says which file and version it is.
    """
    files = {"Shut the Box": ROOT / "LICENSE", "The runtime": HERE / "licences/README"}
    files |= {path.stem: path for path in sorted(HERE.glob("licences/*.txt"))}
    files |= {name: ROOT / "node_modules" / name / "LICENSE" for name in PORTED_INTO_PYODIDE}
    texts = {title: path.read_text("utf-8") for title, path in files.items()}
    texts["Segno"] = str(distribution("segno").read_text("licenses/LICENSE"))
    with zipfile.ZipFile(numpy_wheel()) as wheel:
        names = (name for name in wheel.namelist() if ".dist-info/licenses/" in name)
        texts |= {
            f"NumPy: {name.partition('/licenses/')[2]}": wheel.read(name).decode()
            for name in names
            if not name.endswith("/")
        }
    return "\n\n".join(
        f"{'=' * 72}\n{title}\n{'=' * 72}\n\n{text}" for title, text in texts.items()
    )
