"""A game alone under the standard rules, written out by the engine for the page's quick path.

The page's `transport/device/quick/view.js` says what each part is.
"""

import json

from shutthebox.engine import box
from shutthebox.engine.actions import Flip, Roll
from shutthebox.engine.dice import THROWS
from shutthebox.engine.rules import STANDARD
from shutthebox.host.requests.adopting import QuickGame, begun
from shutthebox.reports.about import about
from shutthebox.table.challenge import MOST_ROUNDS
from shutthebox.table.commands import playing
from shutthebox.table.daily import RULES
from shutthebox.table.table import Table
from shutthebox.table.view import captions
from shutthebox.table.view.build import view
from shutthebox.text.catalogue import Catalogue

DEVICE, A_DAY = "this", "2026-12-25"
# Under the standard rules, only a throw's total matters. This has one throw for each total.
A_THROW_OF = dict(sorted((sum(dice), dice) for count in THROWS for dice in THROWS[count]))


def written(catalogue: Catalogue) -> bytes:
    tiles = box.full_box(STANDARD)
    boxes = [tuple(n for n in tiles if index >> (n - 1) & 1) for index in range(1 << len(tiles))]
    flips = [each for dice in A_THROW_OF.values() for each in box.flips(STANDARD, tiles, dice)]
    games = {
        "plain": QuickGame(A_DAY),
        "day": QuickGame(A_DAY, seed=A_DAY, rounds=RULES.rounds),
        **{str(n): QuickGame(A_DAY, seed="anyseed00", rounds=n) for n in range(1, MOST_ROUNDS + 1)},
    }
    data = {
        "boxes": [_box(each, flips) for each in boxes],
        "flips": flips,
        "stuck": [captions.why_stuck(STANDARD, (), dice) for dice in A_THROW_OF.values()],
        "kinds": {
            name: _kind(begun(DEVICE, "{id}", game), catalogue) for name, game in games.items()
        },
    }
    text = json.dumps(
        data, separators=(",", ":"), ensure_ascii=False, default=lambda e: e.words(catalogue)
    )
    return text.encode()


def _box(open_: box.Tiles, flips: list[box.Tiles]) -> object:
    throws = box.dice_allowed(STANDARD, open_)
    usual = captions.usual_throw(throws, open_, "score")
    return {
        "throws": throws,
        "usual": usual,
        "score": box.score(STANDARD, open_),
        "needed": captions.throws_needed(STANDARD, open_, usual) or "",
        "scoring": captions.scoring(STANDARD, open_) or "",
        "flips": [
            list(map(flips.index, box.flips(STANDARD, open_, e))) for e in A_THROW_OF.values()
        ],
    }


def _kind(table: Table, catalogue: Catalogue) -> object:
    finished = table
    while finished.to_move:  # Double one fits once in each round.
        for action in (Roll(0, (1, 1)), Flip(0, (2,)), Roll(0, (1, 1))):
            finished = playing.play(finished, action)
    over = view(finished, DEVICE, catalogue)
    return {
        "view": view(table, DEVICE, catalogue),
        "over": {"may": over["may"], "offers": over["offers"]},
        "about": about(table),
    }
