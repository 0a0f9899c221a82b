"""`make test-wheel`: installs the wheel as a user would, outside the checkout, and uses it."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from shutthebox.server.page import STYLES, assemble
from tests.serving import Process

ROOT = Path(__file__).parent.parent
WEB = ROOT / "src/shutthebox/web"


def main(folder):
    def run(*command, typed="", check=True):
        options = {"cwd": folder, "env": os.environ | {"XDG_DATA_HOME": str(folder)}}
        result = subprocess.run(command, input=typed, text=True, capture_output=True, **options)
        assert not (check and result.returncode), result.stderr
        return result.stdout + result.stderr

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    venv.create(folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python, shutthebox = programs / "python", programs / "shutthebox"
    run(sys.executable, "-m", "pip", "--python", python, "install", *folder.glob("*.whl"))

    typed = "6 5\n5 6\nhint\n6 4\n1 2 3 4\nn\n"
    run(shutthebox, "play", "--tiles", "6", "--dice", "real", "--save", "game.json", typed=typed)
    assert json.loads(run(shutthebox, "replay", "game.json", "--json"))["winners"] == [0]
    assert '".[rl]"' in run(python, "-c", "import shutthebox.envs", check=False)
    assert list(folder.rglob("shutthebox/py.typed"))

    server = Process(folder)
    server.command = [shutthebox, "serve", "--data", folder]
    with server, httpx.Client(base_url=server.address, trust_env=False) as browser:
        assert (browser.get("/").text, browser.get(STYLES).content) == assemble(WEB)
        assert "Würfeln" in browser.get("/static/catalogues/de.json").text
        files = [path for path in WEB.rglob("*") if path.is_file()]
        for path in files:
            sent = browser.get(f"/static/{path.relative_to(WEB).as_posix()}").content
            assert sent == path.read_bytes(), path
    print(f"The wheel installs, plays a game, and serves all {len(files)} of the page's files.")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
