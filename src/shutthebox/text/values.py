"""Lists, figures and days, as values for a sentence; and sentences side by side."""

import re
from collections.abc import Iterable

from shutthebox.text.catalogue import Catalogue
from shutthebox.text.message import Deferred, Message, Text, number, t, worded

# Translators: where "and" or "or" changes before some sounds, give each change as "y > e / h?i":
# the word, what it becomes, and a pattern for the start of the next word. Otherwise copy this.
_SOUND_CHANGES = t("no sound changes")
_MONTHS = (
    t("January"), t("February"), t("March"), t("April"), t("May"), t("June"), t("July"),
    t("August"), t("September"), t("October"), t("November"), t("December"),
)  # fmt: skip


def listed(things: Iterable[object]) -> Text:
    """Lists things as '1', '1 and 2' or '1, 2 and 9'."""
    return _series(things, t("{others} and {last}"))


def either(things: Iterable[object]) -> Text:
    """Lists alternatives as '1, 2 or 9'."""
    return _series(things, t("{others} or {last}"))


def _series(things: Iterable[object], ending: Message) -> Text:
    *others, last = list(things) or [t("nothing")]
    if not others:
        return last if isinstance(last, Text) else joined([last])

    def make(catalogue: Catalogue) -> str:
        form = ending.given(others="{others}", last="{last}").words(catalogue)
        final, changes = worded(last, catalogue), _SOUND_CHANGES.words(catalogue)
        for usual, changed, start in re.findall(r"(\S+) > (\S+) / (\S+)", changes):
            if re.match(start, final, re.IGNORECASE):
                form = form.replace(f" {usual} ", f" {changed} ")
        return form.format(others=joined(others, ", ").words(catalogue), last=final)

    return Deferred(make)


def joined(parts: Iterable[object], between: str = " ") -> Text:
    """Joins parts that each stand alone, such as the sentences of a paragraph."""
    kept = list(parts)

    def make(catalogue: Catalogue) -> str:
        return between.join([worded(part, catalogue) for part in kept])

    return Deferred(make)


def percent(chance: float, decimals: int = 0) -> Text:
    """Writes a chance as a percentage, with more decimals if it is very near 0% or 100%."""
    margin = min(chance, 1 - chance)
    while decimals < 10 and 1e-12 < margin < 0.01 / 10**decimals:
        decimals += 1
    return t("{number}%", number=number(chance * 100, decimals))


def day(written: str) -> Text:
    """Gives 2026-12-25 as people write it."""
    year, month, number = map(int, written.split("-"))
    # Translators: a date. Put the three in your language's order, with its own small words.
    return t("{day} {month} {year}", year=year, month=_MONTHS[month - 1], day=number)
