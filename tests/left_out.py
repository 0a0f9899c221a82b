"""A pytest plug-in: where PettingZoo cannot be installed, runs the other tests and says so."""

import sys
from importlib.util import find_spec

import pytest

UNINSTALLABLE = sys.version_info >= (3, 15)  # as in requirements-dev.txt
FOLDER = "tests/envs"
TESTS = [
    "test_python_examples[library.md]",
    "test_what_the_manual_showed_is_still_answered[environments]",
]
WHY = "PettingZoo cannot be installed on this Python. Run them with Python 3.11 to 3.14."


def leaving_out():
    return UNINSTALLABLE and not find_spec("pettingzoo")


def pytest_ignore_collect(collection_path, config):
    return (leaving_out() and collection_path == config.rootpath / FOLDER) or None


def pytest_collection_modifyitems(items):
    for item in items:
        if item.name in TESTS and leaving_out():
            item.add_marker(pytest.mark.skip(reason=WHY))


def pytest_terminal_summary(terminalreporter):
    if leaving_out():
        terminalreporter.section("some tests were left out", yellow=True, bold=True)
        terminalreporter.line("\n  ".join([WHY, FOLDER, *TESTS]))
