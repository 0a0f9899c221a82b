"""Flags and arguments that mean the same on every command."""

import csv
import sys
from collections.abc import Callable, Iterable
from textwrap import fill
from typing import Any, TypeVar

import click

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine import recordfile
from shutthebox.engine.box import Tiles
from shutthebox.engine.options import Option
from shutthebox.engine.presets import PRESETS, preset_named
from shutthebox.engine.record import GOALS, Record
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.terminal import typed
from shutthebox.terminal.values import Number, Word
from shutthebox.text.values import either

F = TypeVar("F", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
open_flag = click.option(
    "--open",
    "tiles_open",
    metavar="1,2,9",
    help="The tiles still open, as 1,2,9 or 1-5. Default: all.",
)
goal_flag = click.option(
    "--goal",
    type=Word(GOALS),
    help="A lone player's aim: the lowest score (the default), or to shut the box.",
)
bot_flag = click.option(
    "--bot",
    "bots",
    multiple=True,
    type=Word(STRATEGIES),
    help="Seat a bot. Repeat it for more.",
)


def form_flags(command: F) -> F:
    command = click.option("--csv", "form", flag_value="csv", help="Print a CSV table.")(command)
    return click.option("--json", "form", flag_value="json", help="Print one JSON object.")(command)


def rule_flags(command: F) -> F:
    """Adds `--preset` and a flag for each house rule. Hand what they collect to `rules_from`."""
    for name, option in reversed(OPTIONS.items()):
        command = _flag(name.replace("_", "-"), option)(command)
    about = "A well-known set of rules. The flags below override it."
    return click.option("--preset", type=Word(PRESETS), help=about)(command)


def _flag(word: str, option: Option) -> Callable[[F], F]:
    if isinstance(option.default, bool):
        about = str(option.wording(True).rule)
        return click.option(f"--{word}/--no-{word}", default=None, help=about)
    if isinstance(option.values, range):
        about = f"{option.label} Give {option.allowed}. Default: {option.default}."
        return click.option(f"--{word}", type=Number(), metavar="N", help=about)
    each = (f"{value}: {wording.rule}" for value, wording in option.values.items())
    lines = (f"{option.label} Default: {option.default}.", *each)
    about = "\n".join(["\b", *(fill(line, 45, subsequent_indent="  ") for line in lines)])
    return click.option(f"--{word}", type=Word(option.values), metavar="WORD", help=about)


def rules_from(flags: dict[str, Any]) -> Rules:
    given = {name: value for name, value in flags.items() if value is not None}
    return preset_named(given.pop("preset", "classic"), given)


def refuse_with(flag: str, reason: str, **others: object) -> None:
    """Refuses flags that would otherwise be ignored in silence."""
    for name, value in others.items():
        if value is not None and value != ():
            word = name if name.isupper() else f"--{name.replace('_', '-')}"
            raise click.UsageError(f"{word} cannot be used with {flag}: {reason}")


def tiles_from(text: str, rules: Rules) -> Tiles:
    """Reads the tiles in a flag's value, or refuses if they are ambiguous.

    Here 12 is tile 12 if the box has one, since tiles 1 and 2 can be written as 1,2.
    """
    found = typed.likely(text, rules)
    if len(found) > 1 and len(found[0]) > 1:
        options = either(",".join(map(str, tiles)) for tiles in found[:3])
        raise click.UsageError(f"{text} could be {options}: put commas between the tiles")
    return found[0]


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


def read_record(file: str) -> Record:
    from shutthebox.terminal import saves

    if file != "-":
        return saves.load(file)
    with recordfile.blaming("Standard input"):
        return recordfile.read(sys.stdin.buffer)
