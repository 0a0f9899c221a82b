"""The one way in: a call's name, with its arguments and its answer as JSON."""

import json
from importlib import import_module
from typing import Any

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.table.refusals import NotNow
from shutthebox.text.catalogue import catalogue_for
from shutthebox.text.message import worded
from shutthebox.text.safe import complaint


def answer(name: str, arguments: str, reader: str, file: Any = None) -> str:
    """`name` is like "tables.look". A `file` is a JavaScript array of bytes, and goes last.

    The `reader` is a language, and after a space perhaps the way that they write 1,234.5.
    """
    module, _, function = name.partition(".")
    catalogue, given = catalogue_for(*reader.split(" ", 1)), json.loads(arguments)
    if file is not None:
        given.append(file.to_bytes())
    try:
        reply = {
            "value": getattr(import_module(f"{__package__}.{module}"), function)(catalogue, *given)
        }
    except ShutTheBoxError as error:
        kind = "not-now" if isinstance(error, NotNow) else "refused"
        reply = {"refused": kind, "message": complaint(worded(error.text, catalogue))}
    return json.dumps(reply, default=lambda text: text.words(catalogue))
