"""A table's entry in the lists of games: all that they need, so that none has to replay it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from shutthebox.engine import rulebook
from shutthebox.engine.actions import Roll
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import STANDARD, Rules, nonstandard
from shutthebox.engine.state import Reason
from shutthebox.table import challenge, daily
from shutthebox.table.commands.challenging import gathered
from shutthebox.table.evening import Evening, Member, moment
from shutthebox.table.formats.stored import StoredTable
from shutthebox.table.table import Status, Table
from shutthebox.text.message import Text

TOTALS = range(2, 13)


class Result(NamedTuple):
    """How one seat did: see `count.Line`. From `shuts` on, nothing that a stand-in did counts."""

    bot: bool
    device: str | None
    first: bool
    place: int
    total: int | None  # None for one who never had a score
    chips: int
    own: bool  # the result is the player's, and not a stand-in's
    shuts: int
    turns: int  # those that were scored
    points: int  # in those turns
    best: int | None
    played: bool
    won: bool


class Entry(NamedTuple):
    """A table's summary. It is stored as a JSON list, so that ten thousand can be read at once.

    The app's page writes the first few fields too, by position, in `transport/device/quick`.
    """

    id: str
    evening: str
    status: Status
    played: float  # when it first ended, if it is over
    rules: str  # as JSON
    people: Sequence[str]  # by seat
    names: Sequence[str]
    you: int | None = None
    day: str | None = None
    on_its_day: bool = False
    # The rest is only for a game that is over.
    origin: str = ""
    settles: str | None = None  # for a play-off, the origin of the tied game, or "" if unknown
    reason: Reason | None = None  # None if it was ended early
    results: Sequence[Sequence[Any]] = ()  # each a `Result`
    throws: Sequence[Sequence[int]] = ()  # counts by total, for the app's dice and for real ones
    judged: Sequence[Any] | None = None  # a `Judged`, once the coach has been through the game
    challenge: bool = False  # between friends. Once it is over, it lists all who have played it.
    led: bool = False  # it is a class's game
    removed: Sequence[int] = ()  # the seats of pupils whom the teacher has removed
    # These are only for a game that is not over.
    due: Sequence[str] = ()  # the devices whose go it is, if other devices are waiting
    over_days: bool = False

    @property
    def title(self) -> Text:
        if self.day:
            return daily.title(self.day)
        return challenge.title(rules_of(self.rules)) if self.challenge else title_of(self.rules)

    @property
    def by_link(self) -> bool:
        """Says whether it is a challenge or a day's game, whose players always keep their ids."""
        return self.challenge or bool(self.day)

    @property
    def as_try(self) -> daily.Try:
        return daily.Try(str(self.day), self.status == "over", self.on_its_day)

    def renamed(self, evening: Evening) -> "Entry":
        if not evening.by_id.keys() >= set(self.people):  # Some of them came by a link.
            return self
        members = [evening.by_id[each] for each in self.people]
        you = next((seat for seat, each in enumerate(members) if each.unnamed), None)
        names = [each.name for each in members]
        return self._replace(names=names, you=you, removed=_removed(members))


def _removed(players: Sequence[Member]) -> list[int]:
    return [seat for seat, each in enumerate(players) if each.removed]


def _due(table: Table) -> list[str]:
    if table.evening.led or len({each.device for each in table.players} - {None}) < 2:
        return []
    people = (table.players[seat] for seat in table.to_move if not table.strategy(seat))
    return sorted({each.device for each in people if each.device})


def played_at(table: Table | StoredTable, evening: Evening) -> float:
    """Gives the time that a table is listed under. Games entered later are a second apart."""
    if table.status != "over":
        return table.stamp.played
    if evening.dated:
        return moment(evening.dated) + evening.numbers[table.id]
    return table.stamp.finished or table.stamp.played


def entry_of(table: Table) -> Entry:
    people, origin = list(table.seat_of), table.origin
    entry = Entry(
        table.id,
        table.evening.id,
        table.status,
        played_at(table, table.evening),
        key_of(table.rules),
        people,
        table.names,
        table.you,
        table.day,
        table.on_its_day,
        challenge=bool(table.challenge and not (table.day or table.challenge.for_class)),
        led=table.evening.led,
        removed=_removed(table.players),
    )
    if table.status != "over":
        return entry._replace(due=_due(table), over_days=table.evening.over_days)
    # A teacher's collected results repeat the same dice, so they say nothing about fairness.
    throws = [[], []] if table.collects else _throws(table)
    if table.is_one_try and table.challenge and table.challenge.others:
        given = [table.challenge.name or entry.names[0]]
        given += [each.name for each in table.challenge.others.values()]
        table = gathered(table)
        entry = entry._replace(people=list(table.seat_of), names=given)
    return entry._replace(
        origin=origin,
        settles=(table.play_off.settles or "") if table.play_off else None,
        reason=table.outcome.reason if table.outcome else None,
        results=_results(table),
        throws=throws,
    )


@lru_cache(maxsize=256)
def key_of(rules: Rules) -> str:
    return json.dumps(nonstandard(rules), sort_keys=True, separators=(",", ":"))


@lru_cache(maxsize=256)
def rules_of(key: str) -> Rules:
    return Rules.from_dict(json.loads(key))


@lru_cache(maxsize=256)
def title_of(key: str) -> Text:
    return rulebook.title(rules_of(key))


@lru_cache(maxsize=256)
def scoring_key(key: str) -> str:
    """Gives a key for only the rules that affect scores. Scores are compared within one key."""
    return key_of(replace(rules_of(key), stake=STANDARD.stake, first=STANDARD.first))


def _results(table: Table) -> list[Result]:
    game, results = table.record_so_far().game, []
    holders = dict(enumerate(table.stamp.holders))
    winners = table.outcome.winners if table.outcome else ()
    for seat, place in enumerate(mode_of(table.rules).places(game)):
        member, state, lent = table.players[seat], game.seats[seat], _by_stand_in(table, seat)
        turns = [
            each
            for each in table.recent.turns
            if each.seat == seat and not (lent and any(map(lent.get, each.actions)))
        ]
        scores = [each.score for each in turns if each.score is not None]
        # A result is the stand-in's if that made the seat's last action, or most of them.
        own = not lent or (not lent[max(lent)] and 2 * sum(lent.values()) <= len(lent))
        total, shuts = state.total if state.turns else None, sum(each.shut for each in turns)
        results.append(
            Result(
                bool(member.bot),
                holders.get(seat),
                seat in winners,
                place,
                total,
                state.chips,
                own,
                shuts,
                len(scores),
                sum(scores),
                min(scores, default=None),
                own and bool(table.outcome or scores),
                own and seat in winners,
            )
        )
    return results


def _by_stand_in(table: Table, number: int) -> dict[int, bool]:
    """Maps each of a seat's actions after the roll-off, by index, to whether a stand-in made it.

    It is empty if the seat was never lent to a bot.
    """
    seat = table.seats[number]
    if not (seat.lent or seat.lent_before):
        return {}
    played = range(table.recent.rolled_off, len(table.actions))
    return {n: seat.was_lent(n) for n in played if table.actions[n].seat == number}


def _throws(table: Table) -> list[list[int]]:
    app, real = [0] * len(TOTALS), [0] * len(TOTALS)
    for index, action in enumerate(table.actions):
        if isinstance(action, Roll) and len(action.dice) == 2:
            by_hand = table.dice_kind == "real" and not (
                table.players[action.seat].bot or table.seats[action.seat].was_lent(index)
            )
            (real if by_hand else app)[TOTALS.index(sum(action.dice))] += 1
    return [each if any(each) else [] for each in (app, real)]
