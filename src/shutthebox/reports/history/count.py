"""The one count of who played what, and who won, from which every figure in History comes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter

from shutthebox.engine import story
from shutthebox.engine.state import Outcome
from shutthebox.reports.history.entry import Entry, Result, rules_of, scoring_key
from shutthebox.reports.history.judged import Judged, judged_in
from shutthebox.reports.history.names import between_friends, present_names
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

    seat: int
    name: str  # as they are called now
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
    rules: str  # the key of the rules that its scores depend on
    lines: list[Line]  # for all but the pupils whom a teacher has removed
    judged: Judged | None
    decided: bool  # it was won and lost, unlike a challenge with no rival or a game ended early
    alone: bool
    play_offs: tuple["Game", ...] = ()

    def ending(self) -> Text:
        entry, winners = self.entry, tuple(each.seat for each in self.lines if each.first)
        totals = [Result(*each).total or 0 for each in entry.results]
        now_called = {each.seat: each.name for each in self.lines}
        cast = Cast([now_called.get(*each) for each in enumerate(entry.names)], entry.you)
        if any(each.decided for each in self.play_offs) and winners:
            return cast.say(_WON_PLAY_OFF, winners)
        if not entry.reason:
            return ENDED_WORDS
        if entry.removed and not winners:
            return t("The game is over.")
        return story.result(rules_of(entry.rules), Outcome(entry.reason, winners), totals, cast)


def count(entries: Iterable[Entry], same_as: Mapping[str, str] | None = None) -> list[Game]:
    """Counts finished games, oldest first. A play-off without its game counts for nothing.

    `same_as` has the names that a group has joined.
    """
    in_order = between_friends(sorted(entries, key=attrgetter("played", "origin")))
    names, games = present_names(in_order, same_as or {}), list[Game]()
    # Tied games, by origin. The latest is also under "", for a play-off that names no game.
    ties: dict[str, Game] = {}
    # Play-offs come after all games, in case a clock has been put back.
    for entry in sorted(in_order, key=lambda each: bool(each.settles)):
        judged = judged_in(entry)
        costs = judged.costs if judged else ()
        if len(costs) < len(entry.names):  # Nobody judges those who played on other devices.
            costs = [*costs, *[_NO_COSTS] * (len(entry.names) - len(costs))]
        lines = [
            Line(seat, name, costs[seat], *entry.results[seat])
            for seat, name in enumerate(names[entry.id])
            if seat not in entry.removed
        ]
        if entry.removed:
            _close_ranks(lines, entry)
        alone = len(entry.names) == len(lines) == 1 and not (lines[0].bot or entry.led)
        decided = bool(entry.reason) and not (alone and entry.by_link)
        game = Game(entry, scoring_key(entry.rules), lines, judged, decided, alone)
        if entry.settles is None:
            games.append(game)
            if len(lines) > 1 and sum([each.first for each in lines]) > 1:
                ties[entry.origin] = ties[""] = game
        elif entry.settles in ties:
            _settle(ties[entry.settles], game)
    return games


def _close_ranks(lines: list[Line], entry: Entry) -> None:
    """Moves pupils up into the places of any who have been removed."""
    places, winner_gone = [each.place for each in lines], not any(each.first for each in lines)
    for line in lines:
        line.place = 1 + sum(place < line.place for place in places)
        if winner_gone and entry.reason == "lowest" and line.place == 1:
            line.first, line.won = True, line.own


def _settle(tie: Game, play_off: Game) -> None:
    """Makes a play-off part of its game. Its losers give up the win, and its turns are added."""
    tied = {each.name: each for each in tie.lines if each.first}
    if not all(each.name in tied for each in play_off.lines):
        return  # The tie has been settled already, on another device.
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
