"""An evening: the people who have come, the tables that they have played at, and their chips."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Self

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.players import loosely
from shutthebox.table.limits import MOST_PEOPLE, Id, Limit, Time
from shutthebox.table.person import Person
from shutthebox.text.message import t
from shutthebox.text.safe import quoted

CODE_DIGITS = 6
COLOURS = 8  # how many different colours the page has for players

Chips = Mapping[Id, int]  # by person
_ANY_NUMBER = Limit(0, 10**7)


def moment(dated: str) -> float:
    """Gives the time of a date that is written with its zone, such as 2026-12-18T20:00+01:00."""
    with suppress(ValueError):
        if (parsed := datetime.fromisoformat(dated)).tzinfo and 1970 < parsed.year < 3000:
            return parsed.timestamp()
    raise InvalidRules(t("{value} is not a date", value=quoted(dated)))


@dataclass(frozen=True)
class Member(Person):
    """A person at one evening. A member who is not a bot and has no device has a free seat."""

    device: Id | None = None
    former: Id | None = None  # the device that their seat was taken from
    sitting_out: bool = False  # they are not to be dealt into the next game
    has_played: bool = False  # an earlier table may refer to them, so they are never forgotten
    brought: int = 0  # chips from games that are not among this evening's
    sums: bool | None = None  # they do the sums themselves; None if they go by the evening
    colour: Annotated[int, Limit(0, COLOURS - 1)] | None = None  # None if stored without one
    removed: bool = False  # by a teacher. The name is gone, and so is the person from all results.

    @property
    def free(self) -> bool:
        return not (self.device or self.bot or self.removed)


@dataclass(frozen=True)
class Knock:
    """A name that is waiting at a class's door. Only the teacher and its own device see it."""

    id: Id
    device: Id
    name: str


@dataclass(frozen=True)
class Evening:
    id: Id
    maker: Id  # the device that began it
    open: bool = False  # other devices were invited
    led: bool = False  # only its maker runs it, as a teacher does
    over_days: bool = False  # its players come and go, and take a turn when they can
    sums: bool = False  # the players do the sums themselves
    ranking: bool = True  # a screen with no seat may say who is ahead
    members: Annotated[tuple[Member, ...], Limit(0, MOST_PEOPLE)] = ()  # in the order of seating
    tables: Annotated[tuple[Id, ...], _ANY_NUMBER] = ()  # in the order of play
    waiting: bool = True  # the latest table's game has yet to start
    # What was won at each table that was played for chips, except the latest: see its record.
    won: Annotated[Mapping[Id, Chips], _ANY_NUMBER] = field(default_factory=dict)
    projectors: tuple[Id, ...] = ()  # devices that may show a class's play
    projector_code: str | None = None  # the next device to give it becomes a projector
    door_closed: bool = False  # every new name waits for the teacher
    barred: tuple[Id, ...] = ()  # devices that the teacher has removed, whose names always wait
    knocks: tuple[Knock, ...] = ()
    # For each device, the group that this evening belongs to there. `host.groups` assigns it.
    groups: Annotated[Mapping[Id, Id], _ANY_NUMBER] = field(default_factory=dict)
    dated: str | None = None  # when it was played, if that is not when it was entered: see `moment`
    changed: Time = 0

    @cached_property
    def by_id(self) -> dict[str, Member]:
        return {each.id: each for each in self.members}

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each table's place in the evening, from 0."""
        return {table: number for number, table in enumerate(self.tables)}

    @cached_property
    def code(self) -> str | None:
        """The digits that lead to an open evening. They follow from its id."""
        number = int.from_bytes(sha256(self.id.encode()).digest()) % 10**CODE_DIGITS
        return f"{number:0{CODE_DIGITS}}" if self.open else None

    @cached_property
    def colours(self) -> dict[str, int]:
        """Each member's colour, which is theirs for the whole evening."""
        return {
            each.id: number % COLOURS if each.colour is None else each.colour
            for number, each in enumerate(self.members)
        }

    def spare_colour(self) -> int:
        """Gives the colour that the fewest members have, or the first such colour."""
        taken = Counter(self.colours.values())
        return min(range(COLOURS), key=taken.__getitem__)

    def does_sums(self, member: Member) -> bool:
        return not member.bot and (self.sums if member.sums is None else member.sums)

    def called(self, name: str) -> Member | None:
        """Finds the member with this name, in any spelling. An exact match is preferred."""
        alike = (each for each in self.members if loosely(each.name) == loosely(name))
        return min(alike, key=lambda each: each.name != name, default=None)

    def on(self, device: str) -> list[Member]:
        return [each for each in self.members if each.device == device]

    def chips_before(self, table: str) -> Counter[str]:
        """Gives each person's chips as they were when a table's game began."""
        return self._chips if table == self.tables[-1] else self._add_up(self.numbers.get(table))

    @cached_property
    def _chips(self) -> Counter[str]:
        return self._add_up(-1)

    def _add_up(self, stop: int | None) -> Counter[str]:
        chips = Counter({each.id: each.brought for each in self.members})
        for table in self.tables[:stop]:
            chips.update(self.won.get(table, {}))
        return chips

    def with_member(self, person: str, **changes: Any) -> Self:
        members = (replace(each, **changes) if each.id == person else each for each in self.members)
        return replace(self, members=tuple(members))

    def with_winnings(self, table: str, chips: Chips) -> Self:
        others = {each: won for each, won in self.won.items() if each != table}
        return replace(self, won=others | {table: chips} if chips else others)

    def in_order(self, first: Iterable[str]) -> Self:
        """Moves these people to the front, so that they are seated first and in this order."""
        order = {person: number for number, person in enumerate(first)}
        members = sorted(self.members, key=lambda each: order.get(each.id, len(order)))
        return replace(self, members=tuple(members))

    def without_latest(self) -> Self:
        """Withdraws the latest table, so that the one before it is the latest again."""
        shorter = replace(self, tables=self.tables[:-1], waiting=False)
        return shorter.with_winnings(shorter.tables[-1], {})
