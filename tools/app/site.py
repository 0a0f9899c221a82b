"""Laying the site out. All but the first three files are named after their contents.

index.html, sw.js, manifest.webmanifest
page-HASH/    the page's scripts, styles, pictures and catalogues, and the licences
runtime/      Python, in pieces; a new release fetches only those that have changed
"""

import gzip
import json
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from shutthebox.server.page import STYLES, assemble
from shutthebox.text.catalogue import catalogue_for, languages
from shutthebox.text.message import t
from tools.app import quick, runtime

PIECE = 1_500_000  # bytes: the most that a broken connection can waste
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'"
CLEARED = t(
    "This browser has cleared away its copy of the game, which needs a signal to come back. "
    "It will open by itself as soon as there is one."
)
# What the script exports is for the tests and the benchmark.
ENTRY = """import "./main.js";
export * from "./transport.js";
export * from "./transport/device/store.js";
export { written } from "./transport/device/quick/quick.js";
export { viewOf } from "./transport/device/quick/view.js";"""

Files = dict[str, bytes]


def write(folder: Path, source: Path, parts: Files) -> None:
    """Writes the whole site into a folder, in place of whatever was there.

    `source` is the `shutthebox` package, and `parts` are the files from `runtime.parts`.
    """
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in _site(source, parts).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _site(source: Path, parts: Files) -> Files:
    page = _page(source)
    html, manifest = (page.pop(name).decode() for name in ("index.html", "manifest.webmanifest"))
    static = f"page-{_name(repr(sorted(page.items())).encode())}"
    pieces = {Path(name).stem: _pieces(name, data) for name, data in parts.items()}
    files = {f"{static}/{name}": data for name, data in page.items()}
    for each in pieces.values():
        files |= each
    html = _index(html, pieces).replace('"/static/', f'"{static}/')
    manifest = _replace(manifest, '"/"', '"./"').replace('"/static/', f'"{static}/')
    hashes = {name: f"sha256-{b64encode(sha256(files[name]).digest()).decode()}" for name in files}
    pages = {"page": html, "cleared": _cleared()}
    release = json.dumps({**pages, "manifest": manifest, "files": hashes})
    worker = _replace((runtime.HERE / "sw.js").read_text(), '"{{release}}"', json.dumps(release))
    top = {"index.html": html, "sw.js": worker, "manifest.webmanifest": manifest}
    return files | {name: text.encode() for name, text in top.items()}


def _page(source: Path) -> Files:
    """Gives the page's files: the server's own, with the app's transport and one joined script."""
    web = source / "web"
    paths = (path for path in sorted(web.rglob("*")) if path.is_file())
    wanted = (path for path in paths if path.suffix not in (".css", ".js", ".ts"))
    page = {path.relative_to(web).as_posix(): path.read_bytes() for path in wanted}
    html, styles = assemble(web)
    styles += (web / "js/transport/device/device.css").read_bytes()
    return page | {
        "index.html": html.encode(),
        STYLES.removeprefix("/static/"): runtime.esbuild("--loader=css", given=styles),
        "js/main.js": _script(web / "js"),
        "js/too-old.js": (web / "js/too-old.js").read_bytes(),
        "js/worker.js": (web / "js/transport/device/worker.js").read_bytes(),
        "licences.txt": runtime.licences().encode("utf-8-sig"),
        **{f"quick/{each}.json": quick.written(catalogue_for(each)) for each in languages()},
    }


def _script(scripts: Path) -> bytes:
    """Joins the page's modules into one script, which uses the app's transport.

    On a slow line, a round trip for each module would cost more than all of their bytes.
    """
    with TemporaryDirectory() as name:
        folder = Path(shutil.copytree(scripts, Path(name) / "js"))
        transport = folder / "transport.js"
        transport.write_text(
            _replace(transport.read_text("utf-8"), "/server.js", "/device.js"), "utf-8"
        )
        (folder / "entry.js").write_text(ENTRY)
        return runtime.esbuild(
            str(folder / "entry.js"), "--bundle", "--format=esm", "--charset=utf8"
        )


def _cleared() -> str:
    """Gives the page for a device that has lost the app's files, and is offline."""
    words = json.dumps({each: CLEARED.words(catalogue_for(each)) for each in languages()})
    return _replace((runtime.HERE / "cleared.html").read_text(), '"{{words}}"', json.dumps(words))


def _index(html: str, pieces: dict[str, Files]) -> str:
    release = {
        "parts": {part: list(map(_described, each.items())) for part, each in pieces.items()},
    }
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}" />',
        f'<script type="application/json" id="release">{json.dumps(release)}</script>',
    ]
    html = _replace(html, "</head>", "\n".join([*head, "</head>"]))
    html = _replace(html, "<html ", '<html data-addresses="#" ')
    # A phone knows an installed app by its manifest's address, so that never changes.
    return _replace(html, "/static/manifest", "manifest")


def _described(piece: tuple[str, bytes]) -> dict[str, object]:
    url, data = piece
    return {"url": url, "bytes": len(data), "weight": len(gzip.compress(data, 1))}


def _pieces(name: str, data: bytes) -> Files:
    """Cuts a file into pieces, each named after its contents.

    A piece keeps the file's ending, by which a web host decides whether to compress it.
    """
    chunks = (data[start : start + PIECE] for start in range(0, len(data), PIECE))
    return {f"runtime/{_name(chunk)}-{name}": chunk for chunk in chunks}


def _name(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


def _replace(text: str, old: str, new: str) -> str:
    if old not in text:
        raise ValueError(f"The page no longer has {old}")
    return text.replace(old, new)
