"""Small pieces of English, and the one way in which a user's text is made safe to show."""

import reprlib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def listed(things: Iterable[object], last: str = "and") -> str:
    """'1', '1 and 2', '1, 2 and 9'."""
    *others, final = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: float, places: int = 0) -> str:
    """With more places where it would otherwise look impossible, or certain, and is not."""
    margin = min(chance, 1 - chance)
    while places < 4 and 1e-12 < margin < 0.01 / 10**places:
        places += 1
    return f"{chance:.{places}%}"


def possessive(name: str) -> str:
    return "Your" if name == "You" else f"{name}'s"


def sentence(text: object) -> str:
    """Gives a message its full stop."""
    return str(text) if str(text).endswith((".", "?", "!")) else f"{text}."


def quoted(value: object) -> str:
    """Any value, however large or odd, made fit for an error message."""
    return reprlib.repr(value)


def printable(text: str) -> str:
    """Spells out the characters that could move a cursor or turn a line round."""
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
        else letter
        for letter in text
    )


@lru_cache(maxsize=1024)
def shown(name: str) -> str:
    """A name for use in a sentence. A right-to-left one is fenced off from the numbers near it."""
    name = printable(name)
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if right_to_left else name
