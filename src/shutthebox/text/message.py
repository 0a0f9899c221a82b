"""`t` and `tn` mark a whole sentence for translation, and keep its values beside it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from shutthebox.text.catalogue import ENGLISH, Catalogue


class Text(ABC):
    """Something to be said, in no language yet. `str` gives it in English."""

    __slots__ = ()

    @abstractmethod
    def words(self, catalogue: Catalogue) -> str: ...

    def __str__(self) -> str:
        return self.words(ENGLISH)

    def __repr__(self) -> str:
        return f"<Text {str(self)!r}>"


class Message(Text):
    """A sentence from the catalogue. With two forms, the value `count` chooses between them."""

    __slots__ = ("_english", "_values")

    def __init__(self, english: tuple[str, ...], values: Mapping[str, Any]) -> None:
        self._english, self._values = english, values

    def given(self, **values: object) -> "Message":
        return Message(self._english, {**self._values, **values})

    def words(self, catalogue: Catalogue) -> str:
        values = {name: worded(value, catalogue) for name, value in self._values.items()}
        if len(self._english) == 1:
            return catalogue.translations.gettext(self._english[0]).format_map(values)
        (one, several), count = self._english, self._values["count"]
        values["count"] = number(count).words(catalogue)
        return catalogue.translations.ngettext(one, several, abs(count)).format_map(values)


class Deferred(Text):
    """Words that a function will make from the reader's catalogue.

    The latest result is cached, since a table's news is told again with each of its next few views.
    """

    __slots__ = ("_last", "_make")

    def __init__(self, make: Callable[[Catalogue], str]) -> None:
        self._make = make
        self._last: tuple[Catalogue | None, str] = None, ""

    def words(self, catalogue: Catalogue) -> str:
        last = self._last
        if last[0] != catalogue:
            last = self._last = catalogue, self._make(catalogue)
        return last[1]


def t(english: str, /, **values: object) -> Message:
    return Message((english,), values)


def tn(one: str, several: str, /, **values: object) -> Message:
    return Message((one, several), values)


def worded(value: object, catalogue: Catalogue) -> str:
    return value.words(catalogue) if isinstance(value, Text) else str(value)


# Translators: only the two marks matter. Give this number as your language writes it.
_SAMPLE_NUMBER = t("1,234.5")


def _marks(catalogue: Catalogue) -> tuple[str, str]:
    """Gives the reader's mark between thousands, and their mark before decimals."""
    sample = catalogue.numbers or _SAMPLE_NUMBER.words(catalogue)
    return sample[1:-5], sample[-2]


def number(value: float, decimals: int = 0) -> Text:
    def make(catalogue: Catalogue) -> str:
        thousands, point = _marks(catalogue)
        return f"{value:,.{decimals}f}".translate({ord(","): thousands, ord("."): point})

    return Deferred(make)
