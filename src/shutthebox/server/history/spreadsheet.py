"""The history as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from datetime import datetime

from shutthebox.engine.words import printable
from shutthebox.server.history.summary import Line, Past


def spreadsheet(games: Iterable[Past]) -> bytes:
    """A row for each seat of each game. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["game", "finished", "rules", "measure", *Line._fields])
    for number, (_, played, summary) in enumerate(games, 1):
        when = f"{datetime.fromtimestamp(played):%Y-%m-%d %H:%M}"
        for name, won, *figures in summary.lines:
            # A spreadsheet would run these as formulas. The apostrophe keeps them text.
            safe = f"'{name}" if unicodedata.normalize("NFKC", name)[0] in "=+-@" else name
            writer.writerow(
                [number, when, summary.title, summary.measure, printable(safe), int(won), *figures]
            )
    return text.getvalue().encode("utf-8-sig")
