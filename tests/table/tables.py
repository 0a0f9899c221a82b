"""Tables for the tests, with no server."""

from random import Random

from shutthebox.analysis.review import review
from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine.rules import Rules
from shutthebox.table import playing, seating, undoing
from shutthebox.table.history.summary import summarise
from shutthebox.table.report import report
from shutthebox.table.seating import Player
from shutthebox.table.stored import Stored
from shutthebox.table.view import view
from tests.games import actions

PHONE, OTHER = "phone", "other"


def table_of(*names, device=PHONE, dice_kind="real", open=False, hints=None, **rules):
    players = [
        Player(bot=each) if each in STRATEGIES else Player(each, unnamed=not each) for each in names
    ]
    chosen = Rules(**{"first": "listed", **rules})
    return seating.make(device, players, {}, chosen, dice_kind, open=open, hints=hints)


def after(table, script):
    for action in actions(script):
        table = playing.play(table, action)
    return table


def act(table, move, device=PHONE):
    return playing.act(table, device, table.occupants[move.seat].step, move, Random(1))


def summary_of(table):
    return summarise(table, review(table.record))


def report_of(table):
    return report(table.record, review(table.record))


def bots_play(table, seed=1):
    rng = Random(seed)
    while due := table.bots_due():
        table = playing.play_bot(table, due[0], rng)
    return table


def undone(table, device=PHONE):
    return undoing.undo(table, device, table.revision)


def two_phones(*others, **more):
    """Ada made the table, and Bo is on the other phone. Any more have one each, by their name."""
    lobby = seating.join(table_of("Ada", open=True, **more), OTHER, Player("Bo"))
    for name in others:
        lobby = seating.join(lobby, name, Player(name))
    return seating.start(lobby, PHONE, {})


def stored_and_loaded(table):
    return Stored.of(table, 0).replay()


def last_remark(table):
    return view(table, PHONE)["remarks"][-1]["words"]


def rows_of(spreadsheet):
    columns = list(map(str, spreadsheet["columns"]))
    return [dict(zip(columns, row, strict=True)) for row in spreadsheet["rows"]]
