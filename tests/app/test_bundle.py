"""The app ships only the modules in use. No rare path may miss one."""

import ast
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.app.hosting import built_parts
from tools.app import runtime

pytestmark = pytest.mark.app

RECORD = '{"format": "shutthebox", "version": 1, "players": [{"name": "Zoë"}], "actions": []}'
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be"]


def run(folder, script):
    for name, data in built_parts().items():
        (folder / name).with_suffix(".zip").write_bytes(data)
    command = ["node", runtime.HERE / "pyodide.js", script, folder]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_reference_games_and_values_on_the_built_bundle(tmp_path):
    shutil.copytree(runtime.ROOT / "tests/reference", tmp_path, dirs_exist_ok=True)
    encoded = [RECORD.encode(encoding).hex() for encoding in ENCODINGS]
    (tmp_path / "encodings.json").write_text(json.dumps(encoded))
    result = run(tmp_path, Path(__file__).with_name("on_the_bundle.py"))
    assert result.stdout == "All agree.\n", result.stderr


def test_every_import_that_the_game_could_make_is_there_and_others_are_not(tmp_path):
    source, wanted = runtime.ROOT / "src/shutthebox", set()
    for path in (path for name in runtime.PACKAGES for path in (source / name).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                wanted |= {getattr(node, "module", None) or each.name for each in node.names}
    script = tmp_path / "script.py"
    script.write_text(f"for name in {sorted(wanted & sys.stdlib_module_names)}: __import__(name)")
    assert run(tmp_path, script).stderr == ""
    script.write_text("import turtle")
    assert "ModuleNotFoundError" in run(tmp_path, script).stderr


def test_the_site_has_no_server_code_or_syntax_beyond_ios_16():
    parts = built_parts()
    assert b"static{" not in parts["glue.js"]
    assert not [
        n for n in zipfile.ZipFile(io.BytesIO(parts["game.wasm"])).namelist() if "server" in n
    ]
