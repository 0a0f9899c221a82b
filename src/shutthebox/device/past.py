"""Calls about all of the device's games at once."""

from collections.abc import Sequence
from typing import Any

from shutthebox.device import rows
from shutthebox.device.rows import DEVICE, Row
from shutthebox.table import backup, daily
from shutthebox.table.history import careers
from shutthebox.table.history.overview import overview
from shutthebox.table.history.spreadsheet import spreadsheet
from shutthebox.table.history.summary import Past, Summary
from shutthebox.text.catalogue import Catalogue

Finished = list[tuple[str, float, list[Any] | None]]  # each game's id, time and summary, if any


def games_in(finished: Finished) -> list[Past]:
    games = (Past(id, when, Summary(*summary)) for id, when, summary in finished if summary)
    return sorted(games, key=lambda game: game.played)


def history(
    _: Catalogue, finished: Finished, page: int, starts: Sequence[float] = (0,)
) -> dict[str, Any]:
    return overview(games := games_in(finished), page, len(finished) - len(games), starts)


def progress(_: Catalogue, tries: daily.Tries, today: str) -> dict[str, Any]:
    return daily.progress(tries, today)


def rivals(_: Catalogue, finished: Finished, name: str) -> list[dict[str, Any]]:
    return careers.rivals(games_in(finished), name)


def rows_to_export(_: Catalogue, finished: Finished) -> dict[str, Any]:
    return spreadsheet(games_in(finished))


def back_up(_: Catalogue, here: list[Row]) -> str:
    return backup.dumps(map(rows.stored, here))


def restore(_: Catalogue, here: list[Row], data: bytes) -> dict[str, Any]:
    restored = backup.restore(data, DEVICE, map(rows.stored, here))
    added = list(map(rows.row_of, restored.added))
    return {"added": added, "superseded": restored.superseded, "words": restored.words}
