"""JSON that is read and written by its Python annotations: requests, stored rows and backups.

Every value that is read has a bound: the `Limit` in its annotation, or else a default. Pydantic is
not used, since this has to run in a browser too.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from shutthebox.engine.actions import Action
from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.engine.options import Value
from shutthebox.engine.recordfile import action_from_json, action_to_json
from shutthebox.engine.rules import Rules, nonstandard
from shutthebox.table.limits import Limit
from shutthebox.text.safe import quoted

T = TypeVar("T")
Reader = Callable[[Any], Any]

_USUAL_LENGTH, _USUAL_NUMBER = Limit(0, 1000), Limit(-(2**53), 2**53)
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Misshapen(ShutTheBoxError):
    """A value that does not fit its annotation. The message is for a programmer, in English."""

    def __init__(self, why: str, *path: object) -> None:
        super().__init__(f"{'.'.join(map(str, path))[:80] or 'body'} is wrong: {why}")
        self.why, self.path = why, path


def read(shape: Any, value: object) -> Any:
    """Turns a parsed JSON value into the annotated type, or raises `Misshapen`."""
    return _reader(shape, None)(value)


def dumps(value: object) -> str:
    """Writes JSON with no spaces. A dataclass's fields are left out if they have their defaults."""
    return _ENCODER.encode(value)


@cache
def _reader(shape: Any, limit: Limit | None) -> Reader:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _reader(*parts)
    if shape is Rules:
        return lambda value: _rules(json.dumps(read(dict[str, Value], value)))
    if shape == Action:
        return lambda value: action_from_text(read(str, value))
    if origin in (Union, UnionType):
        return _either(
            [_reader(each, limit) for each in parts if each is not NoneType], NoneType in parts
        )
    if origin is Literal:
        return _one_of(parts)
    if origin in (dict, Mapping):
        return _mapping(_reader(parts[0], None), _reader(parts[1], None), limit or _USUAL_LENGTH)
    if origin is tuple and parts[-1] is not ...:
        return _sequence(parts, Limit(len(parts), len(parts)))
    if origin is tuple:
        return _sequence(parts[:1], limit or _USUAL_LENGTH)
    if is_dataclass(shape) and isinstance(shape, type):
        return object_reader(shape, {e.name: e.type for e in fields(shape)}, _defaults(shape))
    return _simple(shape, limit)


def object_reader(
    make: Callable[..., T], shapes: Mapping[str, Any], optional: Mapping[str, Any]
) -> Callable[[Any], T]:
    """Gives a function that reads a JSON object with these keys, and passes them on to `make`."""
    readers = {key: _reader(shape, None) for key, shape in shapes.items()}
    needed = shapes.keys() - optional.keys()

    def read_object(value: Any) -> T:
        if type(value) is not dict:
            raise Misshapen("it must be an object")
        if not needed <= value.keys():
            raise Misshapen("it is missing", min(needed - value.keys()))
        return make(
            **{key: _within(key, readers.get(key, _unknown), e) for key, e in value.items()}
        )

    return read_object


def _unknown(_: Any) -> None:
    raise Misshapen("there is no such key")


def _within(key: object, reader: Reader, value: Any) -> Any:
    try:
        return reader(value)
    except Misshapen as error:
        raise Misshapen(error.why, key, *error.path) from None


def _simple(kind: type, limit: Limit | None) -> Reader:
    least, most = limit or (_USUAL_LENGTH if kind is str else _USUAL_NUMBER)

    def read_simple(value: Any) -> Any:
        if type(value) is not kind and (kind, type(value)) != (float, int):
            raise Misshapen(f"it must be {_KINDS[kind]}")
        if not least <= (len(value) if kind is str else value) <= most:
            raise Misshapen(
                f"its {'length' if kind is str else 'size'} must be from {least} to {most}"
            )
        if kind is str and not value.isascii() and value.encode(errors="replace").decode() != value:
            raise Misshapen("it has half of a character")
        return value

    return read_simple


def _either(readers: Sequence[Reader], nullable: bool) -> Reader:
    def read_either(value: Any) -> Any:
        if value is None and nullable:
            return None
        for reader in readers[:-1]:
            try:
                return reader(value)
            except Misshapen:
                continue
        return readers[-1](value)

    return read_either


def _one_of(allowed: Sequence[object]) -> Reader:
    def read_choice(value: Any) -> Any:
        if type(value) is not type(allowed[0]) or value not in allowed:
            raise Misshapen(
                f"it must be one of {', '.join(map(str, allowed))}, not {quoted(value)}"
            )
        return value

    return read_choice


def _mapping(keys: Reader, values: Reader, limit: Limit) -> Reader:
    def read_mapping(value: Any) -> dict[Any, Any]:
        if type(value) is not dict or len(value) > limit.most:
            raise Misshapen(f"it must be an object with at most {limit.most} keys")
        return {keys(key): _within(key, values, each) for key, each in value.items()}

    return read_mapping


def _sequence(shapes: Sequence[Any], limit: Limit) -> Reader:
    """Gives a reader for a list. `shapes` has one shape for all the items, or one for each."""
    readers = [_reader(each, None) for each in shapes]

    def read_sequence(value: Any) -> tuple[Any, ...]:
        if type(value) is not list or not limit.least <= len(value) <= limit.most:
            raise Misshapen(f"it must be a list of {limit.least} to {limit.most} items")
        return tuple([_within(n, readers[n % len(readers)], each) for n, each in enumerate(value)])

    return read_sequence


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    made = {e.name: e.default_factory() for e in fields(kind) if e.default_factory is not MISSING}
    return {each.name: each.default for each in fields(kind) if each.default is not MISSING} | made


@cache
def _names_and_defaults(kind: Any) -> list[tuple[str, Any]]:
    return [(each.name, _defaults(kind).get(each.name, MISSING)) for each in fields(kind)]


def _plain(value: Any) -> object:
    if isinstance(value, Rules):
        return _nonstandard(value)
    if isinstance(value, Action):
        return action_text(value)
    given: dict[str, Any] = vars(value)
    kind: Any = type(value)
    return {key: given[key] for key, usual in _names_and_defaults(kind) if given[key] != usual}


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_plain, check_circular=False)
_nonstandard = lru_cache(maxsize=256)(nonstandard)


@lru_cache(maxsize=256)
def _rules(chosen: str) -> Rules:
    return Rules.from_dict(json.loads(chosen))


@lru_cache(maxsize=8192)
def action_text(action: Action) -> str:
    """Writes an action as its seat, its kind and its numbers, such as "0 roll 2 5"."""
    (_, seat), (kind, given) = action_to_json(action).items()
    numbers = [] if kind == "leave" else [given] if kind == "score" else given
    return " ".join(map(str, [seat, kind, *numbers]))


@lru_cache(maxsize=8192)
def action_from_text(text: str) -> Action:
    seat, kind, *numbers = (text if " " in text else f"{text} ").split(" ", 20)
    if len(text) > 60 or not all(each.isascii() and each.isdecimal() for each in [seat, *numbers]):
        raise Misshapen(f"{quoted(text[:60])} is not an action")
    values = list(map(int, numbers))
    given: object = values
    if kind == "leave":
        given = True
    elif kind == "score" and len(values) == 1:
        given = values[0]
    return action_from_json({"seat": int(seat), kind: given})
