"""What passes between the host and its driver, which is the server or the app."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from shutthebox.engine.rules import Rules
from shutthebox.host.cache import Cache
from shutthebox.host.rows import Row, Write
from shutthebox.table.table import Table
from shutthebox.text.catalogue import ENGLISH, Catalogue


class Caller(NamedTuple):
    device: str
    today: str = ""  # the date where the device is
    catalogue: Catalogue = ENGLISH
    at_server: bool = False  # the device is the machine that serves the game to a home network


@dataclass
class Loaded:
    """What a driver has got ready for one request. It adds to this whatever the host `Needs`."""

    rows: dict[str, Row | None] | Cache[Row | None] = field(default_factory=dict)
    tagged: dict[str, Sequence[str]] = field(default_factory=dict)  # the keys with each tag
    seconds: float = inf  # how long the host may work here
    coach: bool = True  # NumPy can be imported here
    file: bytes = b""
    memo: dict[str, Any] = field(default_factory=dict)  # what `Reading.once` keeps between attempts


@dataclass
class Needs(Exception):
    """What must be got ready before the host is asked again. The attempt has changed nothing."""

    keys: Collection[str] = ()
    tags: Collection[str] = ()
    seconds: float = 0  # a place to work for about this long, without holding others up
    coach: bool = False
    solve: tuple[Rules, int, str] | None = None  # what to give `aims.aim_for`


class Told(NamedTuple):
    """A table that has changed, to be shown to those who watch it once the writes are stored."""

    table: Table
    urgent_for: Collection[str | None] | None = None  # the devices to tell at once, if not all


class Later(NamedTuple):
    """A request for the driver to make after a pause, unless the same one is already due sooner."""

    name: str
    id: str
    seconds: float
    optional: bool = False  # a busy driver may skip it


@dataclass
class Outcome:
    reply: Any = None
    writes: list[Write] = field(default_factory=list)
    told: list[Told] = field(default_factory=list)
    later: list[Later] = field(default_factory=list)
