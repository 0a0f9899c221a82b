import json
import os
import signal
import sys

import pytest

PLAY = ("play", "--dice", "real", "--save", "game.json")
THROWN = [{"seat": 0, "roll": [2, 5]}]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
def mishap(run, tmp_path_factory):
    """Plays a game in which something happens just as the nth save is going to the disk."""

    def play(nth, statement, typed):
        folder = tmp_path_factory.mktemp("mishap")
        (folder / "sitecustomize.py").write_text(f"""
import itertools, os, signal, stat
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
saves = itertools.count(1)
def fsync(file):
    if stat.S_ISREG(os.fstat(file).st_mode) and next(saves) == {nth}:
        {statement}
os.fsync = fsync
""")
        process = run.start(*PLAY, PYTHONPATH=str(folder))
        return *process.communicate(typed, timeout=60), process.returncode

    return play


FULL = "raise OSError(28, 'No space left on device')"


def files(run):
    return [path.name for path in run.folder.iterdir() if path.is_file()]


def test_a_full_disk_leaves_no_empty_save(run, mishap):
    assert mishap(1, FULL, "") == ("", "Cannot use game.json: No space left on device.\n", 1)
    assert files(run) == []


def test_an_empty_file_is_free_to_use(run):
    (run.folder / "game.json").touch()
    run(*PLAY, typed="2 5")
    assert "rolled 2 + 5" in run("play", "--resume", typed="quit")


def test_a_disk_that_fills_in_play_can_be_cleared_and_tried_again(run, mishap):
    output, _, status = mishap(2, FULL, "2 5\n\n")
    assert "Cannot save game.json: No space left on device." in output
    assert (status, run.actions()) == (0, THROWN)


def test_giving_up_on_a_full_disk_is_a_failure_that_keeps_the_rest(run, mishap):
    assert mishap(3, FULL, "2 5\n7\nquit\n")[2] == 1
    assert (files(run), run.actions()) == (["game.json"], THROWN)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_stops_the_game_once_it_is_saved(run, mishap, name):
    mishap(2, f"signal.raise_signal(signal.{name})", "2 5\n7\n")
    assert (files(run), run.actions()) == (["game.json"], THROWN)


def test_what_a_kill_leaves_is_cleared_by_a_later_game(run, mishap):
    assert mishap(1, "signal.raise_signal(signal.SIGKILL)", "")[2] == -signal.SIGKILL
    [draft] = files(run)
    run(*PLAY)
    assert draft in files(run)  # For all that anyone knows, its writer is still at work.
    os.utime(run.folder / draft, (0, 0))
    run("play", "--resume", "game.json")
    assert files(run) == ["game.json"]


def test_a_broken_line_in_the_list_of_saves_hides_no_later_game(run):
    run("play", "--save", "first.json", typed="quit")
    [saves] = run.folder.rglob("saved-elsewhere.jsonl")
    saves.write_text('"/cut/sho')
    run(*PLAY, typed="2 5")
    assert "rolled 2 + 5" in run("play", "--resume", typed="quit")


def test_any_seed_throws_dice(run):
    run("play", "--save", "game.json", typed="quit")
    path = run.folder / "game.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"seed": "\ud800"}))
    assert "You rolled" in run("play", "--resume", "game.json")
    assert json.loads(path.read_text())["seed"] == "\ud800"
