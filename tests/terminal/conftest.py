import json
import os
import subprocess
import sys

import pytest

# platformdirs finds the data folder through these on Linux, macOS and Windows.
HOMES = ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")


class Command:
    """The real command, in a home of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | dict.fromkeys(HOMES, str(folder)) | {"PYTHONIOENCODING": "utf-8"}

    def start(self, *arguments, **env):
        return subprocess.Popen(
            [sys.executable, "-m", "shutthebox", *map(str, arguments)],
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
            cwd=self.folder,
            env=self.env | env,
            encoding="utf-8",
        )

    def __call__(self, *arguments, typed="", **env):
        process = self.start(*arguments, **env)
        output, errors = process.communicate(typed.replace("|", "\n") + "\n", timeout=60)
        assert (process.returncode, errors) == (0, "")
        return output

    def json(self, *arguments, **more):
        return json.loads(self(*arguments, "--json", **more))

    def refusal(self, *arguments):
        process = self.start(*arguments)
        output, errors = process.communicate("", timeout=60)
        assert process.returncode != 0
        assert (output, errors.count("\n")) == ("", 1)
        return errors

    def actions(self, name="game.json"):
        return json.loads((self.folder / name).read_text("utf-8"))["actions"]


@pytest.fixture
def run(tmp_path):
    return Command(tmp_path)
