"""A position in the odds explorer as a number, to write on the board. It needs no server.

The tiles, the throw, the goal and each rule are the digits of a number in mixed bases. A rule's
default is its digit 0, so a usual game has a short code. Two check digits catch a slip, and keep
the code longer than a table's.
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from shutthebox.engine.box import Tiles, fresh_box
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.record import GOALS
from shutthebox.engine.rules import OPTIONS, TURN_OPTIONS, Rules
from shutthebox.text.message import t

_DICE: list[Dice] = [(), *THROWS[1], *THROWS[2]]
_TILES = range(1, 13)


def _places() -> Mapping[str, Sequence[object]]:
    """Lists what each digit can stand for, from the least significant."""
    rules = {
        name: sorted(OPTIONS[name].values, key=lambda value: value != OPTIONS[name].default)
        for name in TURN_OPTIONS
    }
    return {"shut": range(1 << len(_TILES)), "dice": _DICE, "goal": list(GOALS), **rules}


def _check(number: int) -> int:
    return (37 * number + 11) % 97


def code_for(rules: Rules, to_flip: Tiles, dice: Dice, goal: str) -> str:
    shut = sum(1 << tile - 1 for tile in fresh_box(rules) if tile not in to_flip)
    own = {"shut": shut, "dice": tuple(sorted(dice)), "goal": goal}
    number = 0
    for name, values in reversed(list(_places().items())):
        digit = values.index(own[name] if name in own else getattr(rules, name))
        number = number * len(values) + digit
    return f"{number:05}{_check(number):02}"


def code_of_no_position() -> str:
    """Gives eight random digits whose check fails, so that they can stand for something else."""
    while True:
        number, check = divmod(digits := secrets.randbelow(10**8), 100)
        if check != _check(number):
            return f"{digits:08}"


def position_of(code: str) -> tuple[Rules, Tiles, Dice, str]:
    wrong = IllegalAction(t("That is not a code: check each digit"))
    if not (code.isascii() and code.isdecimal() and 7 <= len(code) <= 20):
        raise wrong
    number, check = divmod(int(code), 100)
    if check != _check(number):
        raise wrong
    found: dict[str, Any] = {}
    for name, values in _places().items():
        number, digit = divmod(number, len(values))
        found[name] = values[digit]
    if number:
        raise wrong
    shut, dice, goal = (found.pop(name) for name in ("shut", "dice", "goal"))
    rules = Rules.from_dict(found)
    return rules, tuple(n for n in fresh_box(rules) if not shut >> n - 1 & 1), dice, goal
