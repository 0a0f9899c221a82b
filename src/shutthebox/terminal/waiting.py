"""Long waits: a progress bar to show meanwhile, and solving a game before it is needed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread, Timer

from shutthebox.analysis.solver import progress
from shutthebox.engine.record import Record

PATIENCE = 0.3  # seconds, before a bar appears

Report = Callable[[float], None]  # It is told the share that is done.


def _ignore(share: float) -> None:
    pass


@contextmanager
def progress_bar(label: str = "Working it out") -> Iterator[Report]:
    """Shows a bar in a terminal, while the block runs. Any solve inside it reports to the bar.

    The bar pulses whenever nothing says how far it has got.
    """
    if not sys.stderr.isatty():
        yield _ignore
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    console = Console(stderr=True)
    columns = label, BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_interactive)
    bar.add_task(label, total=None)
    [task] = bar.tasks

    def report(share: float) -> None:
        task.total, task.completed = (1, share) if share < 1 else (None, 0)

    appearing, token = Timer(PATIENCE, bar.start), progress.on_progress.set(report)
    appearing.start()
    try:
        yield report
    finally:
        progress.on_progress.reset(token)
        appearing.cancel()
        appearing.join()
        bar.stop()


class SolvingAhead(Thread):
    """Solves a game while people play, so that a perfect bot seldom keeps them waiting."""

    def __init__(self, record: Record) -> None:
        super().__init__(daemon=True)
        self._record = record
        self._report: Report = _ignore

    def run(self) -> None:
        from shutthebox.analysis.solver.aims import aim_in

        progress.on_progress.set(lambda share: self._report(share))
        aim_in(self._record.game, self._record.goal)

    @contextmanager
    def finished(self) -> Iterator[None]:
        """Waits for the solve, if it was started, and then runs the block, under one bar."""
        with progress_bar("Working out the whole game") as self._report:
            if self.is_alive():
                self.join()
            yield
