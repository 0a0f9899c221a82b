"""A group's screen: its league and its people in one period, and all of its evenings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, TypedDict

from shutthebox.engine import rulebook
from shutthebox.engine.players import loosely
from shutthebox.reports.history.careers import Career, careers
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.league import league
from shutthebox.reports.history.overview import PastGame, past_game, unjudged
from shutthebox.table.group import Group, League
from shutthebox.table.limits import Id, Time
from shutthebox.text.message import Text, t

ANOTHER_DAY = 12 * 3600  # seconds between two games

# A game that is in no group of people is in one of these, which every device has.
LINKS, BOTS, ALONE = "links", "bots", "alone"
BUILT_IN = {LINKS: t("Challenges"), BOTS: t("Against the bots"), ALONE: t("Alone")}


def built_in_group(game: Game) -> str | None:
    if game.alone or game.entry.by_link:
        return ALONE if game.alone else LINKS
    people = sum(not each.bot for each in game.lines)
    return BOTS if people < 2 and not game.entry.led else None


@dataclass(frozen=True)
class Period:
    """A span of time, or one evening. The device gives the times, since it knows its time zone."""

    since: Time | None = None  # None means the start of this season
    until: Time | None = None
    evening: Id | None = None

    def games(self, group: Group, games: Sequence[Game]) -> list[Game]:
        if self.evening:
            return [each for each in games if each.entry.evening == self.evening]
        since = group.season_began if self.since is None else self.since
        return [each for each in games if since <= each.entry.played < (self.until or inf)]


class GroupSummary(TypedDict):
    id: str
    name: Text | str  # empty until it has been given one
    kind: Literal["club", "class", "built-in"]
    people: list[str]  # those who have played most come first
    games: int
    played: float  # the time of the latest game
    regular: bool  # they have met on more than one day


class ShownLine(TypedDict):
    place: int
    name: str
    played: int
    won: int
    shuts: int
    chips: int
    averages: Sequence[float | None]  # of a turn, under each of the league's rules


class ShownLeague(TypedDict):
    games: int
    rules: list[Text]
    lines: list[ShownLine]


class PastEvening(TypedDict):
    id: str
    began: float
    ended: float
    games: int
    names: list[str]


class GroupReport(GroupSummary):
    seasons: list[tuple[float, float]]  # when each of those that are closed began and ended
    evenings: list[PastEvening]  # with the latest first
    same_as: list[tuple[str, str]]
    # The rest is of the period.
    league: ShownLeague
    players: list[Career]
    listed: list[PastGame]  # the games of one evening, or of a class
    unjudged: list[str]


def summary(group: Group, games: Sequence[Game]) -> GroupSummary:
    people = Counter(line.name for game in reversed(games) for line in game.lines if not line.bot)
    return {
        "id": group.id,
        "name": BUILT_IN.get(group.id, group.name),
        "kind": "built-in" if group.id in BUILT_IN else "class" if group.is_class else "club",
        "people": [name for name, _ in people.most_common()],
        "games": len(games),
        "played": games[-1].entry.played if games else group.met,
        "regular": bool(games) and games[-1].entry.played - games[0].entry.played > ANOTHER_DAY,
    }


def report(group: Group, games: Sequence[Game], period: Period) -> GroupReport:
    """Gives a group's screen for one period, from all of the group's games.

    A closed season shows the league as it stood when the season was closed.
    """
    within = period.games(group, games)
    closed = {(each.since, each.until): each.final for each in group.seasons}
    final = closed.get((period.since or 0, period.until or 0))
    return {
        **summary(group, games),
        "seasons": list(closed),
        "evenings": _evenings(games),
        "same_as": list(group.same_as.items()),
        "league": _shown(final or league(within, with_bots=group.id == BOTS)),
        "players": careers(within),
        "listed": list(map(past_game, within)) if period.evening or group.is_class else [],
        "unjudged": unjudged(within),
    }


def _shown(table: League) -> ShownLeague:
    return {
        "games": table.games,
        "rules": list(map(rulebook.title, table.rules)),
        "lines": [ShownLine(**vars(each)) for each in table.lines],  # type: ignore[typeddict-item]
    }


def _evenings(games: Sequence[Game]) -> list[PastEvening]:
    evenings = defaultdict(list)
    for game in games:
        evenings[game.entry.evening].append(game)
    return [
        {
            "id": id,
            "began": own[0].entry.played,
            "ended": own[-1].entry.played,
            "games": len(own),
            "names": list(dict.fromkeys(line.name for game in own for line in game.lines)),
        }
        for id, own in reversed(evenings.items())
    ]


def regulars(games: Sequence[Game]) -> dict[str, str | None]:
    """Gives a group's people, the latest to have come first, each with their latest id, if any.

    An id is left out if they had it under another name, which has been joined to theirs. Reusing
    that id would make the join impossible to take back.
    """
    found: dict[str, str | None] = {}
    for game in reversed(games):
        for line in game.lines:
            if not (line.bot or found.get(line.name)):
                own = loosely(game.entry.names[line.seat]) == loosely(line.name)
                found[line.name] = game.entry.people[line.seat] if own else None
    return found


def usual_game(games: Sequence[Game]) -> Game:
    """Gives the last game under the rules that were played most at the latest evening."""
    latest = [each for each in reversed(games) if each.entry.evening == games[-1].entry.evening]
    counts = Counter(each.entry.rules for each in latest)
    return max(latest, key=lambda each: counts[each.entry.rules])
