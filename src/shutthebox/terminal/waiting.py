"""Progress bars, for a long solve or many games. They show only where there is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from shutthebox.analysis.solver import progress

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.3  # seconds, before a bar appears


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. The bar is erased once that is all."""
    started = monotonic()
    bar: Progress | None = None

    def show(share: float) -> None:
        nonlocal bar
        if not bar and sys.stderr.isatty() and monotonic() - started > PATIENCE:
            from rich.console import Console
            from rich.progress import Progress

            bar = shown.enter_context(Progress(console=Console(stderr=True), transient=True))
            bar.add_task(label, total=1)
        if bar:
            bar.update(bar.task_ids[0], completed=share)
        if share == 1:
            shown.close()

    with ExitStack() as shown:
        yield show


@contextmanager
def solving() -> Iterator[None]:
    with progress_bar("Working out the whole game") as show:
        token = progress.on_progress.set(show)
        try:
            yield
        finally:
            progress.on_progress.reset(token)
