"""A group: people who keep meeting, such as a club, a family or a class.

It belongs to one device, since there are no accounts, and each evening says which group it is in.
Who its people are, and what they usually play, follows from those evenings and is not stored.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from shutthebox.engine.players import MAX_NAME
from shutthebox.engine.rules import Rules
from shutthebox.table.limits import Id, Limit, Time
from shutthebox.table.refusals import NotNow
from shutthebox.text.message import number, t

MOST_JOINS = MOST_SEASONS = 1000

Name = Annotated[str, Limit(0, MAX_NAME)]
_ANY_NUMBER = Limit(0, 10**6)


@dataclass(frozen=True)
class LeagueLine:
    place: int
    name: Name
    played: int
    won: int
    shuts: int
    chips: int
    averages: Annotated[tuple[float | None, ...], _ANY_NUMBER]  # of a turn, under each of the rules


@dataclass(frozen=True)
class League:
    games: int
    rules: Annotated[tuple[Rules, ...], _ANY_NUMBER]  # those with scores, the most played first
    lines: Annotated[tuple[LeagueLine, ...], _ANY_NUMBER]


@dataclass(frozen=True)
class Season:
    """A season that has been closed. It keeps its final table, whatever is changed later."""

    since: Time
    until: Time
    final: League


@dataclass(frozen=True)
class Group:
    id: Id
    name: Name = ""  # Until it has one, it goes by the names of its people.
    is_class: bool = False
    # Each name that has been joined to another, with the one that the person is to go by.
    same_as: Annotated[Mapping[Name, Name], Limit(0, MOST_JOINS)] = field(default_factory=dict)
    seasons: Annotated[tuple[Season, ...], Limit(0, MOST_SEASONS)] = ()
    met: Time = 0  # when its latest evening began
    changed: Time = 0  # when someone last edited it

    @property
    def season_began(self) -> float:
        return self.seasons[-1].until if self.seasons else 0

    def __post_init__(self) -> None:
        if len(self.same_as) > MOST_JOINS or len(self.seasons) > MOST_SEASONS:
            full = t("A group can keep at most {most} seasons, and as many joined names")
            raise NotNow(full.given(most=number(MOST_SEASONS)))

    def names(self) -> list[str]:
        """Lists every name in the group, so that a group read from a file can be checked."""
        finalists = (line.name for each in self.seasons for line in each.final.lines)
        return [*filter(None, [self.name]), *self.same_as, *self.same_as.values(), *finalists]

    def merged_with(self, copy: Self) -> Self:
        """Takes in every season and join of another copy. In a clash, the later edit stands."""
        earlier, later = sorted([copy, self], key=lambda each: each.changed)
        seasons = {each.since: each for each in (*earlier.seasons, *later.seasons)}
        return replace(
            self,
            name=later.name or earlier.name,
            same_as=dict(list({**earlier.same_as, **later.same_as}.items())[-MOST_JOINS:]),
            seasons=tuple(sorted(seasons.values(), key=lambda each: each.until))[-MOST_SEASONS:],
            met=max(earlier.met, later.met),
            changed=later.changed,
        )
