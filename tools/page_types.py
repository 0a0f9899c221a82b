"""`make types`: writes the page's types for each request and reply, from the host's annotations."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from shutthebox.host.host import every_request
from shutthebox.text.message import Text

TARGET = Path(__file__).parent.parent / "src/shutthebox/web/js/host.d.ts"
HEAD = "// Written by `make types` from the host's annotations, which say what each field means.\n"
_SIMPLE = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Text: "string",
    NoneType: "null",
    None: "null",
}

Members = Mapping[str, tuple[Any, bool]]  # each one's annotation, and whether it may be left out


class _Types:
    def __init__(self) -> None:
        self.named: dict[type, str] = {}

    def of(self, shape: Any) -> str:
        origin, parts = get_origin(shape), get_args(shape)
        if origin in (Annotated, NotRequired):
            return self.of(parts[0])
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.of, parts)))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (dict, Mapping):
            return f"Record<string, {self.of(parts[1])}>"
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(self.of, parts))}]"
        if origin in (tuple, list, Sequence):
            return f"({item})[]" if " | " in (item := self.of(parts[0])) else f"{item}[]"
        if shape in _SIMPLE:
            return _SIMPLE[shape]
        if shape not in self.named:
            self.named[shape] = (
                f"export type {shape.__name__} = {self.object_of(_members(shape))};\n"
            )
        return str(shape.__name__)

    def object_of(self, members: Members) -> str:
        each = (
            f"{name}{'?' if optional else ''}: {self.of(shape)}"
            for name, (shape, optional) in members.items()
        )
        return f"{{ {'; '.join(each)} }}" if members else "Record<string, never>"


def _members(shape: Any) -> Members:
    if is_dataclass(shape):
        return {each.name: (each.type, each.default is not MISSING) for each in fields(shape)}
    hints = get_type_hints(shape, include_extras=True)
    return {name: (each, name in shape.__optional_keys__) for name, each in hints.items()}


def text() -> str:
    types, lines = _Types(), []
    for name, request in sorted(every_request().items()):
        if not request.internal:
            members = {
                key: (e.annotation, e.default is not e.empty) for key, e in request.fields.items()
            }
            given = "Blob" if request.takes_file else types.object_of(members)
            lines.append(f"  {name}: [fields: {given}, reply: {types.of(request.reply)}];\n")
    requests = f"export type Requests = {{\n{''.join(lines)}}};\n"
    return "\n".join([HEAD, requests, "".join(sorted(types.named.values()))])


if __name__ == "__main__":
    TARGET.write_text(text(), "utf-8")
