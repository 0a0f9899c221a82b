"""The worker's one entry: a function's name, with its arguments and its answer as JSON."""

import json
from collections.abc import Callable, Sequence
from time import time
from typing import Any

from shutthebox.analysis.solver import progress
from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.engine.rules import Rules
from shutthebox.host.host import Host
from shutthebox.host.messages import Caller, Loaded, Needs
from shutthebox.host.rows import Row
from shutthebox.host.state import Timing
from shutthebox.host.upgrading import upgraded
from shutthebox.table.formats.upgrade import OldTable
from shutthebox.table.refusals import NoSuchTable, NotNow
from shutthebox.text.catalogue import catalogue_for
from shutthebox.text.message import worded
from shutthebox.text.safe import complaint

DEVICE = "this"  # There is no other.

Json = dict[str, Any]

_host = Host(Timing())
_unanswered: dict[int, Loaded] = {}  # what has been loaded so far for each request, by its number


def answer(
    function: str,
    arguments: str,
    file: Any = None,
    report: Callable[[float], object] = lambda share: None,
) -> str:
    """Calls one of the functions below.

    A `file` is a JavaScript array of bytes. A solve tells `report` what share of it is done.
    """
    progress.on_progress.set(report)
    given = json.loads(arguments) | ({"file": file.to_bytes()} if file else {})
    if function != "attempt":
        others: dict[str, Callable[..., object]] = {
            "solve": solve,
            "adopt": adopt,
            "upgrade": upgrade,
        }
        return json.dumps(others[function](**given))
    language, numbers, today = given.pop("reader")
    caller = Caller(DEVICE, today, catalogue_for(language, numbers))
    try:
        reply = attempt(caller, **given)
    except ShutTheBoxError as error:
        kinds: dict[type, str] = {NotNow: "not-now", NoSuchTable: "missing"}
        words = complaint(worded(error.text, caller.catalogue))
        reply = {"refused": kinds.get(type(error), "refused"), "message": words}
    return json.dumps(reply, default=lambda text: text.words(caller.catalogue))


def attempt(
    caller: Caller,
    number: int,
    name: str,
    fields: Json,
    found: Json,
    coach: bool,
    file: bytes = b"",
) -> Json:
    """Makes an attempt at a request. `found` is what the store has loaded since the last one."""
    loaded = _unanswered.pop(number, None) or Loaded(coach=coach, file=file)
    for key, row in found["rows"].items():
        loaded.rows[key] = row and Row(*row)
    loaded.tagged |= found["tagged"]
    result = _host.answer(name, fields, caller, loaded, time())
    if not isinstance(result, Needs):
        return {
            "reply": result.reply,
            "writes": [each._asdict() for each in result.writes],
            "told": [each.table.id for each in result.told],
            "later": [each._asdict() for each in result.later],
        }
    if result.coach:  # Another worker takes over.
        return {"needs": {"coach": True}}
    if result.solve:
        from shutthebox.analysis.solver import aims

        (_, rules, players), goal = aims.problem(*result.solve), result.solve[2]
        game = {"rules": rules.to_dict(), "players": players, "goal": goal}
        return {"needs": {"solve": {"game": game, "seconds": aims.effort(*result.solve)}}}
    _unanswered[number] = loaded
    return {"needs": {"load": {"keys": list(result.keys), "tags": list(result.tags)}}}


# One worker may solve a game for another, and the page keeps the result for the next visit.


def solve(rules: Json, players: int, goal: str) -> str:
    import pickle
    from base64 import b64encode

    from shutthebox.analysis.solver.aims import aim_for

    return b64encode(pickle.dumps(aim_for(Rules.from_dict(rules), players, goal))).decode()


def adopt(solved: str) -> None:
    """Takes in a solution. It comes only from `solve`, in this same release."""
    import pickle
    from base64 import b64decode

    from shutthebox.analysis.solver import aims

    aims.adopt(pickle.loads(b64decode(solved)))


def upgrade(tables: Sequence[Json]) -> list[Json]:
    """Gives the writes that take the place of a version 1 store's tables."""
    fields = OldTable._fields[:-1]
    old = {e["id"]: OldTable._make([*(e[key] for key in fields), [DEVICE]]) for e in tables}
    rematches = {id: (each.status, _rematch_in(each.setup)) for id, each in old.items()}
    hidden = [(DEVICE, each["id"]) for each in tables if each["hidden"]]
    return [each._asdict() for each in upgraded(rematches, old.__getitem__, hidden)]


def _rematch_in(setup: str) -> str | None:
    try:
        return str(json.loads(setup)["rematch"])
    except (LookupError, TypeError, ValueError):
        return None
