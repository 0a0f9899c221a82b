"""Who may sit down to a game."""

import unicodedata
from collections.abc import Iterable

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.rules import Rules, seats_allowed
from shutthebox.engine.words import quoted, shown

MAX_NAME = 40


def check_names(names: Iterable[object]) -> tuple[str, ...]:
    """The names without stray spaces, if each is fit to use and no two look the same."""
    kept: dict[str, str] = {}
    for given in names:
        if not isinstance(given, str) or any(unicodedata.category(c) == "Cs" for c in given):
            raise InvalidRules(f"A name must be text, not {quoted(given)}")
        name = given.strip()
        looks = "".join(
            letter
            for letter in unicodedata.normalize("NFC", name[:MAX_NAME])
            if unicodedata.category(letter) != "Cf"
        ).strip()
        if not looks or len(name) > MAX_NAME:
            raise InvalidRules(f"A name must be 1 to {MAX_NAME} characters, not {quoted(given)}")
        if looks in kept:
            raise InvalidRules(f"Two players cannot both be called {shown(name)}")
        kept[looks] = name
    return tuple(kept.values())


def check_count(rules: Rules, players: int) -> None:
    allowed = seats_allowed(rules)
    if players not in allowed:
        game = "The long game" if rules.mode == "long" else rules.mode.capitalize()
        needs = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        raise InvalidRules(f"{game} needs {needs} players, not {players}")


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """'Bot', or else 'Bot 2', 'Bot 3' and so on."""
    names = set(taken)
    numbered = (f"{wanted} {number}" for number in range(2, len(names) + 2))
    return next(name for name in (wanted, *numbered) if name not in names)
