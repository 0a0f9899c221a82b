"""A flag's word or number, as people type it."""

import re
from typing import Any

import click

_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,'\s])\d{3}(\1\d{3})*")


class Word(click.Choice[str]):
    """A choice that may be typed in any case, and with a space or an underscore for a hyphen."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return re.sub("[ _]", "-", str(choice).strip().casefold())


class Number(click.types.IntParamType):
    """A whole number, whose thousands may be set apart."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        grouped = _IN_THOUSANDS.fullmatch(str(value).strip())
        return super().convert(value.replace(grouped[1], "") if grouped else value, param, ctx)


class NumberRange(Number, click.IntRange):
    """A `Number` between two bounds."""
