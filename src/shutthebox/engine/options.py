"""How a house rule is declared: its values, when it applies, and what a player calls them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from shutthebox.text.message import Message, Text, number, t
from shutthebox.text.values import either

Value = str | int | bool
Needs = Mapping[str, tuple[Value, ...]]  # the values that other options must have for one to apply
V = TypeVar("V", bound=Value)


class Wording(NamedTuple):
    """One value of an option, in a player's words."""

    in_form: Text  # under the option's label, as one of the answers to it
    in_title: Text  # after a preset's name
    rule: Text  # as a sentence of its own
    example: Text | None = None  # for someone who has only heard the rule described
    needs: Needs = MappingProxyType({})  # beyond what the option needs


@dataclass(frozen=True)
class Option:
    """A point on which houses differ."""

    default: Value
    label: Text
    values: range | Mapping[Any, Wording]
    counted: Message | None  # how a title words the value, if it is a whole number
    needs: Needs
    needs_rivals: bool  # a lone player may choose it, but it makes no difference

    def allows(self, value: object) -> bool:
        return type(value) is type(self.default) and value in self.values

    def needs_for(self, value: object) -> Needs:
        if isinstance(self.values, range) or not self.allows(value):
            return self.needs
        return {**self.needs, **self.values[value].needs}

    def wording(self, value: Value) -> Wording:
        if not isinstance(self.values, range):
            return self.values[value]
        assert self.counted
        counted = self.counted.given(count=value)
        return Wording(number(int(value)), counted, counted)

    @property
    def allowed(self) -> Text:
        if isinstance(self.values, range):
            least, most = number(self.values[0]), number(self.values[-1])
            return t("a whole number from {least} to {most}", least=least, most=most)
        return either(str(value).lower() for value in self.values)


def one_of(
    label: Text, values: Mapping[V, Wording], needs_rivals: bool = False, **needs: tuple[Value, ...]
) -> V:
    """Declares a field of `Rules` that has a list of values. The first is its default."""
    default = next(iter(values))
    option = Option(default, label, values, None, needs, needs_rivals)
    return field(default=default, metadata={"option": option})


def whole_number(
    label: Text,
    default: int,
    values: range,
    counted: Message,
    needs_rivals: bool = False,
    **needs: tuple[Value, ...],
) -> int:
    """Declares a field of `Rules` that is a whole number within a range."""
    option = Option(default, label, values, counted, needs, needs_rivals)
    return field(default=default, metadata={"option": option})
