"""Calls that need NumPy. The page has each game `solve`d first, so these are never long."""

import pickle
from base64 import b64decode, b64encode
from typing import Any

from shutthebox.analysis.review import review as judge
from shutthebox.analysis.solver import aims
from shutthebox.device import rows
from shutthebox.device.past import Finished, games_in
from shutthebox.device.rows import DEVICE, Row
from shutthebox.engine import recordfile
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from shutthebox.table import classroom, playing, practice
from shutthebox.table.card import card
from shutthebox.table.daily import Tries
from shutthebox.table.explorer import explore
from shutthebox.table.history.summary import Summary, summarise
from shutthebox.table.report import report
from shutthebox.table.saved import you_in
from shutthebox.text.catalogue import Catalogue


def hint(catalogue: Catalogue, row: Row, seat: int) -> dict[str, Any]:
    return playing.hint(rows.table_in(row), DEVICE, seat, catalogue).to_dict()


def review(_: Catalogue, row: Row) -> dict[str, Any]:
    table = rows.table_in(row)
    return report(record := table.reviewable(), judge(record), table.you)


def review_file(_: Catalogue, data: bytes) -> dict[str, Any]:
    record = recordfile.loads_upload(data)
    return report(record, judge(record), you_in(record))


def summary(_: Catalogue, row: Row) -> Summary:
    table = rows.table_in(row)
    return summarise(table, judge(table.playing()))


def result_card(_: Catalogue, row: Row, finished: Finished, tries: Tries) -> dict[str, Any]:
    table = rows.table_in(row)
    return card(table, judge(table.reviewable()), games_in(finished), tries)


def syllabus(_: Catalogue, finished: Finished) -> dict[str, Any]:
    return practice.syllabus(games_in(finished))


def stock_puzzle(_: Catalogue, number: int) -> dict[str, Any]:
    return practice.from_stock(number)


def own_puzzle(_: Catalogue, row: Row, action: int) -> dict[str, Any]:
    return practice.from_game(rows.table_in(row).reviewable(), action)


def results(_: Catalogue, row: Row) -> dict[str, Any]:
    return classroom.results(rows.table_in(row).playing())


def odds(catalogue: Catalogue, query: dict[str, str]) -> dict[str, Any]:
    return explore(query, catalogue)


# Solving. One worker may do it for another, and the page keeps the result for the next visit.


def problem(_: Catalogue, row: Row) -> dict[str, Any] | None:
    return _problem(rows.stored(row).set_up().playing())


def file_problem(_: Catalogue, data: bytes) -> dict[str, Any] | None:
    return _problem(recordfile.loads_upload(data).first(0))


def _problem(record: Record) -> dict[str, Any] | None:
    """None if this worker has it solved."""
    game = aims.question(record.game, record.goal)
    _, rules, players = aims.problem(*game)
    asked = {"game": [rules.to_dict(), players, game[2]], "seconds": aims.effort(*game)}
    return None if aims.is_ready(*game) else asked


def solve(_: Catalogue, rules: dict[str, Any], players: int, goal: str) -> str:
    return b64encode(pickle.dumps(aims.aim_for(Rules.from_dict(rules), players, goal))).decode()


def adopt(_: Catalogue, solved: str) -> None:
    """It comes only from `solve`, in this same release."""
    aims.adopt(pickle.loads(b64decode(solved)))
