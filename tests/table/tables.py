"""Tables for the tests, with no host."""

import json
from dataclasses import replace
from random import Random

from shutthebox.analysis.review import review
from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine.rules import Rules
from shutthebox.reports.review import report
from shutthebox.table.commands import playing, seating, starting, undoing
from shutthebox.table.commands.seating import Player
from shutthebox.table.evening import Evening
from shutthebox.table.formats import saved_game, typed_json
from shutthebox.table.formats.stored import StoredTable, pack, unpack
from shutthebox.table.view.build import view
from tests.games import actions

PHONE, OTHER = "phone", "other"


def table_of(*names, device=PHONE, dice_kind="real", open=False, hints=None, **rules):
    players = [
        Player(bot=each) if each in STRATEGIES else Player(each, unnamed=not each) for each in names
    ]
    chosen = Rules(**{"first": "listed", **rules})
    return starting.make(device, players, {}, chosen, dice_kind, open=open, hints=hints)


def after(table, script):
    for action in actions(script):
        table = playing.play(table, action)
    return table


def act(table, move, device=PHONE):
    return playing.act(table, device, table.seats[move.seat].step, move, Random(1))


def report_of(table):
    return report(saved_game.to_record(table), review(table.record))


def bots_play(table, seed=1):
    rng = Random(seed)
    while due := table.bots_due():
        table = playing.play_bot(table, due[0], rng)
    return table


def undone(table, device=PHONE):
    return undoing.undo(table, device, table.revision)


def may(table, device, offer):
    return offer in view(table, device)["may"]


def two_phones(*others, **more):
    """Ada made the table, and Bo is on the other phone. Any more have one each, by their name."""
    lobby = seating.join(table_of("Ada", open=True, **more), OTHER, Player("Bo"))
    for name in others:
        lobby = seating.join(lobby, name, Player(name))
    return starting.start(lobby, PHONE, {})


def stored_and_loaded(table):
    def through_json(shape, value):
        return typed_json.read(shape, json.loads(typed_json.dumps(value)))

    loaded = unpack(through_json(StoredTable, pack(table)), through_json(Evening, table.evening))
    return replace(loaded, revision=table.revision)


def who(table, name):
    return table.evening.called(name).id


def last_remark(table):
    return view(table, PHONE)["remarks"][-1]["words"]


def rows_of(spreadsheet):
    columns = list(map(str, spreadsheet["columns"]))
    return [dict(zip(columns, row, strict=True)) for row in spreadsheet["rows"]]
