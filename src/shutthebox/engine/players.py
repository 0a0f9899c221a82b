"""Who may sit down to a game."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.text.message import t
from shutthebox.text.names import YOU
from shutthebox.text.safe import quoted, shown

MAX_NAME = 40
DEFAULT_NAME = str(YOU)

_TAKEN = t("Two players cannot both be called {name}")
# Letters, marks and symbols that draw nothing: fillers, the empty braille cell, and selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# A phone types curly quotes and long dashes where a keyboard types straight and short ones.
_AS_ON_A_KEYBOARD = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)


def check_names(names: Iterable[object]) -> tuple[str, ...]:
    """Gives the names without stray spaces, or refuses any that is unfit or repeated."""
    kept: dict[str, str] = {}
    for given in names:
        if not isinstance(given, str) or any(unicodedata.category(c) == "Cs" for c in given):
            raise InvalidRules(t("A name must be text, not {value}", value=quoted(given)))
        name = given.strip()
        if not (key := _unformatted(name[:MAX_NAME])) or len(name) > MAX_NAME:
            unfit = t("A name must be 1 to {most} characters, not {value}", most=MAX_NAME)
            raise InvalidRules(unfit.given(value=quoted(given)))
        if key in kept:
            raise InvalidRules(_TAKEN.given(name=shown(name)))
        kept[key] = name
    return tuple(kept.values())


def check_newcomer(given: object, seated: Sequence[str]) -> str:
    """Gives a new player's name without stray spaces, if it can be told from those of the rest.

    It is stricter than `check_names`, which has to go on taking the names in old records.
    """
    [name] = check_names([given])
    if all(unicodedata.category(letter) in ("Cc", "Mn", "Me", "Zs") for letter in looks(name)):
        raise InvalidRules(t("That name cannot be seen: give one with a letter or a symbol in it"))
    if loosely(name) in map(loosely, seated):
        raise InvalidRules(_TAKEN.given(name=shown(name)))
    return name


def looks(name: str) -> str:
    """Gives a name without its invisible characters, and with single spaces."""
    return " ".join(_unformatted(_BLANK.sub("", name)).split())


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """Gives the same text for all spellings of a name, such as Anna and anna."""
    return unicodedata.normalize("NFKC", looks(name).casefold().translate(_AS_ON_A_KEYBOARD))


def _unformatted(name: str) -> str:
    letters = unicodedata.normalize("NFC", name)
    return "".join(each for each in letters if unicodedata.category(each) != "Cf").strip()


def check_count(rules: Rules, players: int) -> None:
    allowed = mode_of(rules).players
    if players not in allowed:
        needs = (
            t("{game} needs {fewest} to {most} players, not {players}")
            if len(allowed) > 1
            else t("{game} needs exactly {most} players, not {players}")
        )
        game = OPTIONS["mode"].wording(rules.mode).in_title
        raise InvalidRules(
            needs.given(game=game, fewest=allowed[0], most=allowed[-1], players=players)
        )


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """Gives the first of 'Bot', 'Bot 2', 'Bot 3' and so on that is not taken."""
    names = set(map(loosely, taken))
    numbered = (f"{wanted} {number}" for number in range(2, len(names) + 2))
    return next(name for name in (wanted, *numbered) if loosely(name) not in names)
