"""Games and reference data for the tests."""

import json
from pathlib import Path

from hypothesis import strategies as st

from shutthebox.engine.actions import Flip, Left, Roll
from shutthebox.engine.dice import throw
from shutthebox.engine.record import Record
from shutthebox.engine.rules import OPTIONS, Rules, seats_allowed

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def reference(name):
    lines = (Path(__file__).parent / "reference" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def recorded(script="", players=2, **rules):
    """A record from a script such as '0:2+5 0:3,4 1=1,9': a throw, a flip and a whole turn."""
    record = Record.new(NAMES[:players], Rules(**{"first": "listed", **rules}))
    for word in script.split():
        seat, sign, rest = int(word[0]), word[1], word[2:]
        numbers = tuple(int(each) for each in rest.replace("+", ",").split(",") if each)
        kind = Left if sign == "=" else Roll if "+" in rest else Flip
        record = record.play(kind(seat, numbers))
    return record


def played(script="", players=2, **rules):
    return recorded(script, players, **rules).game


def any_action(game, rng):
    seat = rng.choice(game.to_move)
    if flips := game.flips(seat):
        return Flip(seat, rng.choice(flips))
    return Roll(seat, throw(rng.choice(game.throws(seat)), rng))


def played_at_random(record, rng, most=2000):
    while not record.game.over and len(record.actions) < most:
        record = record.play(any_action(record.game, rng))
    return record


@st.composite
def new_records(draw):
    """A game about to begin, under any rules that go together."""
    chosen = {}
    for name, option in OPTIONS.items():
        if not option.blocker(chosen):
            small = {"rounds": range(1, 4), "limit": range(1, 80), "stake": range(8)}
            chosen[name] = draw(st.sampled_from(list(small.get(name, option.values))))
    rules = Rules(**chosen)
    return Record.new(NAMES[: draw(st.sampled_from(seats_allowed(rules)[:5]))], rules)
