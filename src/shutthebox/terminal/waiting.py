"""A notice for when solving a large game takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer


def _aside(words: str) -> None:
    if sys.stderr.isatty():
        print(words, file=sys.stderr)


@contextmanager
def solving(say: Callable[[str], None] = _aside) -> Iterator[None]:
    notice = Timer(0.5, say, ["Working out the whole game..."])
    notice.start()
    try:
        yield
    finally:
        notice.cancel()
