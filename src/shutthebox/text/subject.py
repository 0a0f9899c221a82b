"""Sentences about people. In most languages the verb changes with who they are."""

from collections.abc import Sequence
from typing import NamedTuple

from shutthebox.text.message import Message, Text
from shutthebox.text.names import YOU, called
from shutthebox.text.values import listed


class About(NamedTuple):
    """One sentence, written out for each kind of subject."""

    you: Message
    one: Message  # has {name}
    several: Message | None = None  # has {names}


class Cast(NamedTuple):
    """The players' names, by seat. `you` is the seat of a player who is spoken to as "you"."""

    names: Sequence[str]
    you: int | None = None

    def listed(self, seats: Sequence[int]) -> Text:
        return listed(YOU if seat == self.you else called(self.names[seat]) for seat in seats)

    def say(self, about: About, seats: Sequence[int], **values: object) -> Text:
        if len(seats) > 1 and about.several:
            return about.several.given(names=self.listed(seats), **values)
        [seat] = seats
        sentence = about.you if seat == self.you else about.one
        return sentence.given(name=called(self.names[seat]), **values)
