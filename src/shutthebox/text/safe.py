"""The one way in which a user's text is made safe to show."""

import reprlib
import unicodedata
from functools import lru_cache

_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def quoted(value: object) -> str:
    """Writes any value, however large or odd, briefly enough for an error message."""
    return reprlib.repr(value)


def printable(text: str) -> str:
    """Spells out the characters that could move a cursor or reverse the direction of a line."""
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
        else letter
        for letter in text
    )


@lru_cache(maxsize=1024)
def shown(name: str) -> str:
    """Makes a name safe to show. A right-to-left name is isolated from the numbers near it."""
    name = printable(name)
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def complaint(words: str) -> str:
    """Makes an error's words ready to show: printable, and with a full stop."""
    return printable(words if words.endswith((".", "?", "!")) else f"{words}.")
