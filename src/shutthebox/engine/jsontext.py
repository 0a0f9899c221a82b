"""JSON for records and backups: read within limits, and written so that any program can read it."""

import json
import re
import sys
from itertools import accumulate
from typing import Any

from shutthebox.engine.errors import InvalidRecord
from shutthebox.text.message import t
from shutthebox.text.safe import quoted

MAX_DEPTH = 64

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NOT_JSON = {"NaN": "null", "Infinity": "1e999"}  # Python's words, and the nearest that JSON has


def strict(value: object) -> str:
    """Writes JSON that any parser accepts: it has no NaN, Infinity or lone surrogate."""
    text = json.dumps(value, ensure_ascii=False)
    text = re.sub(f"{_STRING}|NaN|Infinity", lambda word: _NOT_JSON.get(word[0], word[0]), text)
    return text.encode("utf-8", "backslashreplace").decode()  # UTF-8 has no lone surrogates.


def parse(data: bytes | str) -> object:
    """Reads JSON, or raises `InvalidRecord` with the reason.

    Bytes may be UTF-8, with or without a byte-order mark, UTF-16 or UTF-32.
    """
    if not data:
        raise InvalidRecord(t("The file is empty"))
    encoded = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    try:
        return json.loads(encoded, cls=_Decoder, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise InvalidRecord(t("The file cannot be read as text: save it as UTF-8")) from None
    except RecursionError:
        raise InvalidRecord(t("The file is nested too deeply")) from None
    except InvalidRecord:
        raise
    except ValueError as error:
        raise InvalidRecord(t("The file is not valid JSON ({cause})", cause=str(error))) from None


class _Decoder(json.JSONDecoder):
    """A decoder that, in a browser, refuses deep nesting before it begins to parse.

    There the stack would run out before Python noticed, and that would kill the worker.
    """

    def decode(self, s: str, *rest: Any) -> Any:
        if sys.platform == "emscripten" and _depth(s) > 2 * MAX_DEPTH:
            raise RecursionError
        return super().decode(s, *rest)


def _depth(text: str) -> int:
    tokens = re.finditer(_STRING + r"|[\[\]{}]", text)
    return max(accumulate((each[0] in "[{") - (each[0] in "]}") for each in tokens), default=0)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            repeated = t("The record is damaged: {key} is repeated in {where}")
            raise InvalidRecord(repeated.given(key=quoted(key), where=quoted(found)))
        found[key] = value
    return found
