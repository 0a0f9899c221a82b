"""How large things can be. Whatever is within these limits can be backed up and restored."""

from typing import Annotated, NamedTuple

MOST_ACTIONS = 250_000  # in one game
MOST_PEOPLE = 1000  # in one evening
MOST_COPIES = 32  # copies of one table whose changes are counted


class Limit(NamedTuple):
    """In an annotation, the range of a number, or of the length of a text, a list or a dict."""

    least: float
    most: float


Id = Annotated[str, Limit(1, 64)]
ActionCount = Annotated[int, Limit(0, MOST_ACTIONS)]
Time = Annotated[float, Limit(0, 32_503_680_000)]  # in seconds, from 1970 until the year 3000
