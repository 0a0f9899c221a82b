"""One device's games as one file, which any other can take in.

Restoring only ever adds tables, so a file can neither overwrite a game nor seize a seat.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from shutthebox.engine import jsontext, recordfile
from shutthebox.engine.errors import InvalidRecord, ShutTheBoxError
from shutthebox.engine.rules import nonstandard
from shutthebox.table import daily, saved
from shutthebox.table.occupant import Occupant
from shutthebox.table.setup import interrupted_from_json, interrupted_to_json
from shutthebox.table.stored import Stored
from shutthebox.table.sums import told_when_stuck
from shutthebox.text.message import Text, t, tn
from shutthebox.text.values import joined

FORMAT = "shutthebox-backup"
VERSION = 1
MOST_ACTIONS = 250_000  # in one game

_SEAT: dict[str, Any] = {
    "unnamed": False,
    "lent_since": None,
    "lent_before": (),
    "sitting_out": False,
    "stuck_on": (),
}  # and what is left unwritten
_LATEST = 32_503_680_000  # the year 3000


def dumps(games: Iterable[Stored]) -> str:
    """A game to a line. None is replayed, so that ten thousand take little time."""
    begun = (game for game in games if not game.hidden and game.status != "lobby")
    kept = sorted(begun, key=lambda game: game.played)
    lines = ",".join(f"\n{jsontext.strict(_entry(game))}" for game in kept)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "games": [{lines}\n]}}\n'


def _entry(game: Stored) -> dict[str, Any]:
    table = game.set_up()
    record = recordfile.head(saved.to_record(table))
    actions = ";".join(map(_shortened, game.actions))
    rare = {"sums": table.sums, "interrupted": interrupted_to_json(table)}
    return {
        **{key: value for key, value in rare.items() if value},
        "id": game.origin,
        "played": game.played,
        "finished": game.finished,
        "hints": table.hints,
        "seats": [
            {key: getattr(each, key) for key in _SEAT if getattr(each, key) != _SEAT[key]}
            for each in table.occupants
        ],
        "record": {**record, "rules": nonstandard(table.rules), "actions": actions},
    }


@lru_cache(maxsize=4096)
def _shortened(action: str) -> str:
    """'0 roll 2 5'."""
    (_, seat), (kind, numbers) = json.loads(action).items()
    return " ".join(map(str, [seat, kind, *(() if numbers is True else numbers)]))


def _lengthened(action: str) -> dict[str, object]:
    seat, kind, *numbers = action.split(" ", 20)
    return {"seat": int(seat), kind: kind == "leave" or list(map(int, numbers))}


class Restored(NamedTuple):
    added: list[Stored]
    superseded: list[str]  # the ids of games that an added one carries on from: hide them
    known: int

    @property
    def words(self) -> Text:
        added = tn("Restored {count} game.", "Restored {count} games.", count=len(self.added))
        known = tn("{count} game was here already.", "{count} games were here already.")
        where = t("Unfinished games are on the first screen.")
        return joined(
            [added] * bool(self.added or not self.known)
            + [known.given(count=self.known)] * bool(self.known)
            + [where] * any(game.status != "over" for game in self.added)
        )


def restore(data: bytes, device: str, here: Iterable[Stored]) -> Restored:
    """What a file adds to the games that are `here`, hidden ones included. All of it is checked.

    A game that has been played on in two places since they parted is kept in both forms.
    """
    kin: dict[str, list[Stored]] = defaultdict(list)
    for game in here:
        kin[game.origin].append(game)
    added, superseded, known = [], [], 0
    for game in sorted(_games(data, device), key=lambda each: each.played):
        shown = [each for each in kin[game.id] if not each.hidden]
        if any(_leads_to(game, each) for each in shown):
            known += 1
            continue
        superseded += [each.id for each in shown if _leads_to(each, game)]
        # Two restores at once then make the same table, and not two.
        id = sha256(repr((device, game.id, len(kin[game.id]))).encode()).hexdigest()[:22]
        added.append(game._replace(id=daily.id_prefix(game.set_up().day) + id))
        kin[game.id].append(added[-1])
    return Restored(added, superseded, known)


def _leads_to(earlier: Stored, later: Stored) -> bool:
    """Whether the later is the earlier played on, or else its result corrected."""
    if earlier.finished and earlier.finished == later.finished:
        return earlier.played <= later.played
    start = later.actions[: len(earlier.actions)]
    return list(map(_shortened, start)) == list(map(_shortened, earlier.actions))


def _games(data: bytes, device: str) -> Iterator[Stored]:
    for number, entry in enumerate(_entries(data), 1):
        try:
            yield _game(entry, device)
        except ShutTheBoxError as error:
            wrong = t("Game {number} of the backup is damaged: {cause}", cause=error.text)
            raise InvalidRecord(wrong.given(number=number)) from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise InvalidRecord(
                t("Game {number} of the backup is damaged", number=number)
            ) from None


def _entries(data: bytes) -> Sequence[Any]:
    file: Any = jsontext.parse(data)
    form = file.get("format") if isinstance(file, dict) else None
    if form == recordfile.FORMAT:
        raise InvalidRecord(t("This is one game's record, not a backup: open it in Review"))
    if form != FORMAT:
        raise InvalidRecord(t("This is not a Shut the Box backup"))
    version, games = file.get("version"), file.get("games")
    if type(version) is int and version > VERSION:
        newer = t("The backup is version {version}: it needs a newer shutthebox", version=version)
        raise InvalidRecord(newer)
    if type(version) is not int or version < 1 or not isinstance(games, list):
        raise InvalidRecord(t("The backup is cut short or damaged"))
    return games


def _game(entry: dict[str, Any], device: str) -> Stored:
    """Every person's seat is this device's, whoever else sat there."""
    id, hints, script = entry["id"], entry["hints"], entry["record"]["actions"]
    if not (id.isascii() and len(id) <= 64 and type(hints) is bool):
        raise ValueError
    if script.count(";") >= MOST_ACTIONS:
        raise ValueError
    actions = [_lengthened(each) for each in script.split(";")] if script else []
    record = recordfile.from_json({**entry["record"], "actions": actions})
    table = saved.from_record(record, device)
    table = replace(table, record=recordfile.without_extras(table.playing()))
    occupants = (_seated(*pair) for pair in zip(table.occupants, entry["seats"], strict=True))
    table = replace(table, id=id, origin=id, hints=hints, occupants=tuple(occupants))
    interrupted = interrupted_from_json(entry.get("interrupted"))
    table = replace(table, sums=entry.get("sums") is True, interrupted=interrupted)
    told_when_stuck(table, table.to_move)  # Such throws must be legal too.
    played, finished = _time(entry["played"]), entry["finished"]
    game = Stored.of(table, played, None if finished is None else _time(finished))
    return game._replace(actions=list(map(sys.intern, game.actions)))


def _seated(occupant: Occupant, given: dict[str, Any]) -> Occupant:
    unnamed, since, spans, sitting_out, stuck_on = ({**_SEAT, **given}[key] for key in _SEAT)
    spans = tuple((start, stop) for start, stop in spans)
    counts = [0 if since is None else since, *(count for span in spans for count in span)]
    if type(unnamed) is not bool or not all(
        type(n) is int and 0 <= n <= MOST_ACTIONS for n in counts
    ):
        raise ValueError
    return replace(
        occupant,
        unnamed=unnamed,
        lent_since=since,
        lent_before=spans,
        stuck_on=tuple(stuck_on),
        sitting_out=occupant.sitting_out or sitting_out is True,
    )


def _time(seconds: float) -> float:
    if not 0 <= seconds <= _LATEST:
        raise ValueError
    return float(seconds)
