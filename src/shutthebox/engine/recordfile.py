"""The record's file format, which no other module knows."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from shutthebox.engine import jsontext
from shutthebox.engine.actions import Action, Flip, Leave, Left, Roll, Score
from shutthebox.engine.errors import (
    IllegalAction,
    InvalidRecord,
    InvalidRules,
    ShutTheBoxError,
    expect,
)
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from shutthebox.text.message import number, t
from shutthebox.text.safe import printable, quoted
from shutthebox.text.values import either

FORMAT = "shutthebox"
VERSION = 3
MAX_BYTES = 16 * 1024 * 1024
MAX_UPLOAD_ITEMS = 1_000_000  # 40 players, 99 rounds and 12 tiles make under 700,000
TOO_LARGE = t("The record is larger than the limit of {size} MiB", size=MAX_BYTES >> 20)

_OWN_KEYS = ("format", "version", "rules", "players", "actions")
_OUR_NOTES = ("goal", "dice", "date", "bot", "carried_chips", "ended_early", "daily", "play_off")
_ACTIONS: dict[str, type[Roll | Flip | Left]] = {"roll": Roll, "flip": Flip, "left": Left}


def load(path: str | os.PathLike[str]) -> Record:
    """Reads and checks a saved game. A bad one raises `InvalidRecord`, naming file and cause."""
    expect("path", path, str | os.PathLike, "a file's name")
    with Path(path).open("rb") as file, blaming(os.fspath(path)):
        return read(file)


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Puts a file's name in front of whatever is found wrong with its contents."""
    try:
        yield
    except ShutTheBoxError as error:
        named = t("{label}: {value}", label=printable(file))
        raise InvalidRecord(named.given(value=error.text)) from None


def read(file: BinaryIO) -> Record:
    return loads(file.read(MAX_BYTES + 1))


def loads(data: bytes | str) -> Record:
    """Reads and checks a saved game, as `load` does, from the contents of a file."""
    expect("data", data, str | bytes | bytearray, "a file's contents, as text or bytes")
    if len(data) > MAX_BYTES:
        raise InvalidRecord(TOO_LARGE)
    try:
        return from_json(jsontext.parse(data))
    except InvalidRules as error:
        unfit = t("The record's game cannot be set up: {cause}", cause=error.text)
        raise InvalidRecord(unfit) from None


def loads_upload(data: bytes) -> Record:
    """Reads a saved game that anyone may have sent, in bounded time and memory."""
    check_upload(data)
    return without_extras(loads(data))


def check_upload(data: bytes) -> None:
    """Refuses a file that would take too much time or memory to read."""
    if len(data) > MAX_BYTES:
        raise InvalidRecord(TOO_LARGE)
    if items_in(data) > MAX_UPLOAD_ITEMS:
        long = t("The file is too long to open here: the limit is {most} keys and values")
        raise InvalidRecord(long.given(most=number(MAX_UPLOAD_ITEMS)))


def items_in(data: bytes) -> int:
    """Estimates a JSON file's keys and values without parsing it: each follows one of `[{,:`."""
    return sum(map(data.count, b"[{,:"))


def without_extras(record: Record) -> Record:
    """Gives a record without the optional keys that only some other program reads."""
    players = {seat: _ours(notes) for seat, notes in record.player_notes.items()}
    return replace(record, notes=_ours(record.notes), player_notes=players)


def head(record: Record) -> dict[str, Any]:
    """Gives a record's JSON object, without its actions."""
    return {
        "format": FORMAT,
        "version": VERSION,
        **{key: value for key, value in record.notes.items() if key not in _OWN_KEYS},
        "rules": record.game.rules.to_dict(),
        "players": [
            {"name": name, **record.player_notes.get(seat, {})}
            for seat, name in enumerate(record.game.players)
        ],
    }


def dumps(record: Record) -> str:
    """Writes a record as JSON, with an action to a line."""
    expect("record", record, Record, "a Record")
    lines = [
        f"  {json.dumps(key)}: {jsontext.strict(value)},\n" for key, value in head(record).items()
    ]
    actions = ",".join(f"\n    {json.dumps(action_to_json(each))}" for each in record.actions)
    return f'{{\n{"".join(lines)}  "actions": [{actions}\n  ]\n}}\n'


def action_to_json(action: Action) -> dict[str, Any]:
    if isinstance(action, Leave):
        return {"seat": action.seat, "leave": True}
    if isinstance(action, Score):
        return {"seat": action.seat, "score": action.score}
    numbers = action.dice if isinstance(action, Roll) else action.tiles
    return {"seat": action.seat, type(action).__name__.lower(): list(numbers)}


def action_from_json(data: object) -> Action:
    if isinstance(data, dict) and len(data) == 2 and "seat" in data:
        if data.get("leave") is True:
            return Leave(data["seat"])
        if "score" in data:
            return Score(data["seat"], data["score"])
        for key, kind in _ACTIONS.items():
            if isinstance(data.get(key), list):
                return kind(data["seat"], data[key])
    shape = t(
        'An action is a "seat" and one list, "roll", "flip" or "left", or else a "score", or '
        '"leave": true, not {value}'
    )
    raise IllegalAction(shape.given(value=quoted(data)))


def from_json(data: object) -> Record:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        foreign = t('This is not a Shut the Box record: its "format" must be "{format}"')
        raise InvalidRecord(foreign.given(format=FORMAT))
    version = data.get("version")
    if type(version) is not int or version < 1:
        wrong = t('The record is damaged: its "version" must be {version}, not {value}')
        raise InvalidRecord(
            wrong.given(version=either(range(1, VERSION + 1)), value=quoted(version))
        )
    if version > VERSION:
        newer = t("The record is version {version}: it needs a newer shutthebox")
        raise InvalidRecord(newer.given(version=quoted(version)))
    rules, players, actions = data.get("rules", {}), data.get("players"), data.get("actions")
    if not isinstance(rules, dict):
        raise InvalidRecord(t('The record is damaged: its "rules" must be names with values'))
    if not isinstance(players, list) or not all(map(_has_name, players)):
        raise InvalidRecord(
            t('The record is damaged: its "players" must be a list, each with a "name"')
        )
    if not isinstance(actions, list):
        raise InvalidRecord(t('The record is damaged: its list of "actions" is missing'))
    game = Record.new([each.get("name") for each in players], Rules.from_dict(rules)).game
    played = []
    for nth, given in enumerate(actions, 1):
        try:
            played.append(action_from_json(given))
            game = game.play(played[-1])
        except IllegalAction as error:
            refused = t("The game goes wrong at action {number}: {cause}", number=nth)
            raise InvalidRecord(refused.given(cause=error.text)) from None
    others = {seat: _notes(each, ("name",)) for seat, each in enumerate(players) if len(each) > 1}
    return Record(game, tuple(played), _notes(data, _OWN_KEYS), others)


def _has_name(player: object) -> bool:
    return isinstance(player, dict) and "name" in player


def _notes(data: Mapping[str, Any], own: tuple[str, ...]) -> dict[str, Any]:
    """Gives the optional keys, which are kept so that saving the game again loses none."""
    notes = {key: value for key, value in data.items() if key not in own}
    for key, value in notes.items():
        level = [value]
        for _ in range(jsontext.MAX_DEPTH):
            nested = (each for each in level if isinstance(each, dict | list))
            contents = (each.values() if isinstance(each, dict) else each for each in nested)
            level = [item for items in contents for item in items]
        if level:
            raise InvalidRecord(t("The record is nested too deeply under {key}", key=quoted(key)))
    return notes


def _ours(notes: Mapping[str, Any]) -> dict[str, Any]:
    found = ((key, notes.get(key)) for key in _OUR_NOTES)
    return {
        key: value for key, value in found if isinstance(value, str | int) and len(str(value)) < 20
    }
