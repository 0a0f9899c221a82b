"""Games and reference data for the tests."""

import json
from pathlib import Path

from hypothesis import reject
from hypothesis import strategies as st

from shutthebox.engine.actions import Flip, Leave, Left, Roll, Score
from shutthebox.engine.dice import throw
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.modes import mode_of
from shutthebox.engine.record import Record
from shutthebox.engine.rules import OPTIONS, Rules, blocker

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def reference(name):
    """Of every record version."""
    files = sorted(
        Path(__file__).parent.glob(f"reference/{name}*.jsonl"), key=lambda path: path.stem
    )
    return [json.loads(line) for path in files for line in path.read_text().splitlines()]


def actions(script):
    """From a script such as '0:2+5 0:3,4 1=1,9 2#15 3!': roll, flip, left, score and leave."""
    for word in script.split():
        seat, sign, rest = int(word[0]), word[1], word[2:]
        numbers = tuple(int(each) for each in rest.replace("+", ",").split(",") if each)
        if sign in "!#":
            yield Leave(seat) if sign == "!" else Score(seat, int(rest))
            continue
        yield (Left if sign == "=" else Roll if "+" in rest else Flip)(seat, numbers)


def recorded(script="", players=2, **rules):
    return Record.new(NAMES[:players], Rules(**{"first": "listed", **rules})).play(*actions(script))


def played(script="", players=2, **rules):
    return recorded(script, players, **rules).game


def any_action(game, rng, leaving=0.0):
    if leaving and not game.contenders and rng.random() < leaving:
        return Leave(rng.choice([n for n, s in enumerate(game.seats) if not (s.out or s.gone)]))
    seat = rng.choice(game.to_move)
    if flips := game.flips(seat):
        return Flip(seat, rng.choice(flips))
    return Roll(seat, throw(rng.choice(game.throws(seat)), rng))


def played_at_random(record, rng, most=2000, leaving=0.0):
    while not record.game.over and len(record.actions) < most:
        record = record.play(any_action(record.game, rng, leaving))
    return record


@st.composite
def new_records(draw, most_tiles=12):
    """A game about to begin, under any rules that go together."""
    chosen = {}
    for name, option in OPTIONS.items():
        if not blocker(name, chosen):
            small = {"rounds": range(1, 4), "limit": range(1, 80), "stake": range(8)}
            small["tiles"] = range(6, most_tiles + 1)
            values = small.get(name, option.values)
            chosen[name] = draw(
                st.sampled_from([v for v in values if not blocker(name, chosen | {name: v})])
            )
    try:
        rules = Rules(**chosen)
    except InvalidRules:  # a race that could not be finished
        reject()
    return Record.new(NAMES[: draw(st.sampled_from(mode_of(rules).players[:5]))], rules)
