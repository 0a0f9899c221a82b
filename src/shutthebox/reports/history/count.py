"""The one count of who played what, and who won, from which every figure in History comes."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from shutthebox.engine import story
from shutthebox.engine.players import DEFAULT_NAME, loosely, unused_name
from shutthebox.engine.state import Outcome
from shutthebox.reports.history.entry import Entry, rules_of, scoring_key
from shutthebox.reports.history.judged import Judged
from shutthebox.table.challenge import mark_of
from shutthebox.table.table import ENDED_WORDS
from shutthebox.text.message import Text, t
from shutthebox.text.subject import About, Cast

_WON_PLAY_OFF = About(
    t("You won after a play-off."),
    t("{name} won after a play-off."),
    t("{names} shared the win after a play-off."),
)
_NO_COSTS: Mapping[str, float] = {}


@dataclass(slots=True)
class Line:
    """One person's part in one game. From `bot` on, its fields are an entry's `Result`."""

    name: str  # as History shows it
    costs: Mapping[str, float]
    bot: bool
    device: str | None
    first: bool  # the seat is among the winners, whoever was playing it
    place: int
    total: int | None
    chips: int
    own: bool
    shuts: int
    turns: int
    points: int
    best: int | None
    played: bool  # it is one of their games: not a stand-in's, nor ended before their first turn
    won: bool


@dataclass(slots=True)
class Game:
    """One finished game, with any play-offs that settled it."""

    entry: Entry
    rules: str  # those that its scores depend on
    lines: list[Line]
    judged: Judged | None
    decided: (
        bool  # it was won and lost, as a challenge with no rival and a game ended early were not
    )
    alone: bool
    play_offs: tuple["Game", ...] = ()

    def ending(self) -> Text:
        entry, winners = self.entry, tuple(n for n, each in enumerate(self.lines) if each.first)
        cast, totals = Cast(entry.names, entry.you), [each.total or 0 for each in self.lines]
        if any(each.decided for each in self.play_offs) and winners:
            return cast.say(_WON_PLAY_OFF, winners)
        if not entry.reason:
            return ENDED_WORDS
        return story.result(rules_of(entry.rules), Outcome(entry.reason, winners), totals, cast)


def count(entries: Iterable[Entry]) -> list[Game]:
    """Counts finished games, oldest first. A play-off without its game counts for nothing."""
    in_order = _between_friends(sorted(entries, key=attrgetter("played", "origin")))
    names, games = _shown_names(in_order), list[Game]()
    # By origin. The latest is also under "", for a play-off that does not say which it settles.
    ties: dict[str, Game] = {}
    # Play-offs come after all games, in case a clock has been put back.
    for entry in sorted(in_order, key=lambda each: bool(each.settles)):
        judged = Judged(*entry.judged) if entry.judged else None
        costs = judged.costs if judged else ()
        if len(costs) < len(entry.names):  # Nobody judges those who played on other devices.
            costs = [*costs, *[_NO_COSTS] * (len(entry.names) - len(costs))]
        lines = [
            Line(names[name], cost, *result)
            for name, cost, result in zip(entry.names, costs, entry.results, strict=True)
        ]
        alone = len(lines) == 1 and not lines[0].bot
        decided = bool(entry.reason) and not (alone and entry.by_link)
        game = Game(entry, scoring_key(entry.rules), lines, judged, decided, alone)
        if entry.settles is None:
            games.append(game)
            if len(lines) > 1 and sum([each.first for each in lines]) > 1:
                ties[entry.origin] = ties[""] = game
        elif entry.settles in ties:
            _settle(ties[entry.settles], game)
    return games


def _settle(tie: Game, play_off: Game) -> None:
    """Makes a play-off part of its game. Its losers give up the win, and its turns are added."""
    tied = {each.name: each for each in tie.lines if each.first}
    if not all(each.name in tied for each in play_off.lines):
        return  # It has been settled already, on another device.
    tie.play_offs += (play_off,)
    for extra in play_off.lines:
        line = tied[extra.name]
        if play_off.decided and extra.own and not extra.first:
            line.first = line.won = False
            line.place = extra.place + len(tied) - len(play_off.lines)
        line.shuts += extra.shuts
        line.turns += extra.turns
        line.points += extra.points
        line.best = min(
            (each for each in (line.best, extra.best) if each is not None), default=None
        )
        line.costs = {
            m: line.costs.get(m, 0) + extra.costs.get(m, 0) for m in {**line.costs, **extra.costs}
        }


def _between_friends(entries: list[Entry]) -> list[Entry]:
    """Names the people who have met by a link, and counts each of their challenges once.

    Each person has one name, their latest, that no other has. A restored backup may bring another
    player's own table of a challenge that is here already.
    """
    marks = {e.id: _marks(e) for e in entries if e.by_link and len(e.people) > 1}
    if not marks:
        return entries
    latest = {each[0]: "" for each in marks.values()}  # The device's own player is named first.
    counted, repeats = set[tuple[str, str]](), set()
    met = [each for each in entries if each.id in marks]
    for entry in sorted(met, key=lambda each: -len(each.people)):
        if (entry.origin, marks[entry.id][0]) in counted:
            repeats.add(entry.id)
        counted |= {(entry.origin, mark) for mark in marks[entry.id]}
    for entry in met:
        for mark, name in zip(marks[entry.id], entry.names, strict=True):
            if name != DEFAULT_NAME or not latest.get(mark):
                latest[mark] = name
    own, names, taken = {each[0] for each in marks.values()}, dict[str, str](), set[str]()
    for mark, name in latest.items():
        is_namesake = loosely(name) in taken and mark not in own
        names[mark] = unused_name(name, names.values()) if is_namesake else name
        taken.add(loosely(names[mark]))
    return [
        each._replace(names=[names[mark] for mark in marks[each.id]]) if each.id in marks else each
        for each in entries
        if each.id not in repeats
    ]


def _marks(entry: Entry) -> list[str]:
    """An entry has its own player's id, and only the marks of the rest."""
    return [mark_of(entry.people[0]), *entry.people[1:]]


def _shown_names(entries: Sequence[Entry]) -> dict[str, str]:
    """Gives the name to show for each spelling, which is the latest.

    Within an evening a person has one name. Between evenings, nothing says who is who but names, so
    "Ada" and "ada" are taken to be one person, unless an old game had them at the same table.
    """
    tables = dict.fromkeys(tuple(entry.names) for entry in reversed(entries))
    loose = {name: loosely(name) for names in tables for name in names}
    counts = (Counter(map(loose.get, names)) for names in tables)
    clashing = {key for counted in counts for key in counted if counted[key] > 1}
    latest: dict[str, str] = {}
    return {
        name: latest.setdefault(
            unicodedata.normalize("NFC", name) if key in clashing else key, name
        )
        for name, key in loose.items()
    }
