import io
import sys
from threading import Event

import pytest

from shutthebox import Record
from shutthebox.analysis.solver import aims, progress
from shutthebox.terminal import waiting
from tests.serving import eventually


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def shown(monkeypatch):
    """Gives a function that puts a terminal in place of standard error, and gives that."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    return lambda: monkeypatch.setattr(sys, "stderr", terminal := Terminal()) or terminal


def test_a_bar_appears_unasked_and_follows_one_solve_after_another(shown):
    terminal = shown()
    with waiting.progress_bar("Thinking"):
        eventually(lambda: "Thinking" in terminal.getvalue())
        for share in (0.5, 0.25):
            progress.on_progress.get()(share)
            eventually(lambda share=share: f"{share:.0%}" in terminal.getvalue())
            progress.on_progress.get()(1)


def test_whoever_needs_a_game_that_is_being_solved_ahead_sees_that_solves_progress(
    shown, monkeypatch
):
    terminal, done = shown(), Event()

    def solve(game, goal):
        eventually(lambda: progress.on_progress.get()(0.75) or "75%" in terminal.getvalue())
        done.set()

    monkeypatch.setattr(aims, "aim_in", solve)
    ahead = waiting.SolvingAhead(Record.new())
    ahead.start()
    with ahead.finished():
        assert done.is_set()
