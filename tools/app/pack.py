"""Runs under Pyodide: packs the modules that the game uses, as bytecode, into three archives.

The folder holds `shutthebox`, `segno` and `numpy`. A module is in use if importing all of the game,
and then a short tour of the coach, loads it. tests/app holds the result to the reference data.
"""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

LIBRARY = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip"

# Python imports these only on demand: for an encoding, `most_common`, an error or a warning.
CODECS = ["ascii", "cp437", "latin_1", "unicode_escape", "utf_8_sig"]
CODECS += [f"utf_{bits}{end}" for bits in (16, 32) for end in ("", "_be", "_le")]
ON_DEMAND = [f"encodings.{name}" for name in CODECS]
ON_DEMAND += ["heapq", "linecache", "traceback", "warnings"]


def tour() -> None:
    """Imports the whole game and runs its solvers, since NumPy imports some parts only on use."""
    from shutthebox import Rules, odds, win_chances

    for path in Path("shutthebox").rglob("*.py"):
        import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    import_module("segno").make_qr("https://example.org/#/c/1")
    for name in ON_DEMAND:
        import_module(name)
    for rules in ({}, {"rounds": 2}, {"mode": "elimination", "limit": 9}, {"mode": "long"}):
        win_chances(2, Rules.from_dict({"tiles": 6, **rules}))
    odds(Rules(tiles=6), exact=True)
    pickle = import_module("pickle")
    pickle.loads(pickle.dumps(import_module("numpy").arange(3)))


def compiled(name: str, source: bytes) -> bytes:
    """Compiles a module to a `.pyc`. Docstrings are dropped, except Pyodide's, which it reads."""
    level = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", optimize=level))


def pack(archive: str, files: dict[str, bytes]) -> None:
    """Writes an archive, with each module compiled.

    It has no dates, so that a build can be repeated, and no compression, which would slow each
    start.
    """
    with zipfile.ZipFile(archive, "w") as packed:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                name, data = f"{name}c", compiled(name, data)
            packed.writestr(zipfile.ZipInfo(name), data)


def in_use(folder: str) -> list[str]:
    paths = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return [path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")]


def main() -> None:
    tour()
    with zipfile.ZipFile(LIBRARY) as library:
        pack("library.zip", {name: library.read(name) for name in in_use(LIBRARY)})
    numpy = [name for name in in_use(str(Path.cwd())) if name.startswith("numpy/")]
    pack("numpy.zip", {name: Path(name).read_bytes() for name in numpy})
    game = [path for path in Path("shutthebox").rglob("*") if path.suffix in (".py", ".mo")]
    game += [Path(name) for name in in_use(str(Path.cwd())) if name.startswith("segno/")]
    pack("game.zip", {str(path): path.read_bytes() for path in game})


if __name__ == "__main__":
    main()
