"""One finished game, boiled down so that ten thousand can be read at once."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from shutthebox.engine import rulebook, story
from shutthebox.engine.actions import Roll
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import STANDARD, Rules, nonstandard
from shutthebox.engine.state import Outcome, Reason
from shutthebox.table.table import ENDED_WORDS, PLAY_OFF, Table
from shutthebox.text.message import Text
from shutthebox.text.subject import Cast

if TYPE_CHECKING:
    from shutthebox.analysis.review import Mistake, Review

VERSION = 2
TOTALS = range(2, 13)
SLIPS_EACH = 5
WORTH_PRACTISING = 0.05  # points, of score or of percentage


class SeatResult(NamedTuple):
    """How one seat did. From `shuts` on, nothing that a stand-in did is counted."""

    name: str
    won: bool
    place: int
    total: int | None  # None for one who never had a score
    chips: int
    own: bool  # the result is the player's, and not a stand-in's
    shuts: int
    turns: int  # those that were scored
    points: int  # in those turns
    best: int | None
    costs: dict[str, float]  # of its mistakes, by measure; empty if it had no choice to make


class Summary(NamedTuple):
    """Stored as a JSON list. One of another version is made afresh: see `device.js` too."""

    version: int
    rules: str  # as JSON
    scoring_rules: str  # the same, without what changes no score: games are grouped by this
    measure: str
    reason: Reason | None  # None if it was ended early
    you: int | None
    seats: Sequence[Sequence[Any]]  # each a `SeatResult`
    throws: dict[str, list[int]]  # for the app's dice and for real ones, by the total of two
    bots: Sequence[int]  # their seats
    play_off: bool
    alone: Sequence[float] | None  # for a lone player: best moves, all moves, and a perfect turn
    slips: Sequence[Sequence[Any]]  # people's worst flips: the action, the seat and the position

    def results(self) -> list[SeatResult]:
        return [SeatResult(*each) for each in self.seats]

    def counts(self, own: bool, won: bool, turns: int) -> tuple[int, int]:
        """What a seat's result adds to its games, and to its wins.

        A play-off is the end of the game before, whose shared win its losers give up.
        """
        if self.play_off:
            return 0, -bool(self.reason and own and not won)
        return bool(own and (self.reason or turns)), own and won

    def ending(self) -> Text:
        if not self.reason:
            return ENDED_WORDS
        results = self.results()
        winners = tuple(seat for seat, each in enumerate(results) if each.won)
        cast = Cast([each.name for each in results], self.you)
        totals = [each.total or 0 for each in results]
        return story.result(_rules(self.rules), Outcome(self.reason, winners), totals, cast)


class Past(NamedTuple):
    id: str
    played: float
    summary: Summary


@lru_cache(maxsize=256)
def title_of(rules: str) -> Text:
    return rulebook.title(_rules(rules))


def _rules(key: str) -> Rules:
    return Rules.from_dict(json.loads(key))


def _key(rules: Rules) -> str:
    return json.dumps(nonstandard(rules), sort_keys=True, separators=(",", ":"))


@dataclass
class _OwnPlay:
    """What one seat's own player did."""

    by_stand_in: list[bool] = field(default_factory=list)  # for each action after the roll-off
    helped: bool = False  # a stand-in has acted in the present turn
    scores: list[int] = field(default_factory=list)
    shuts: int = 0

    def earned_the_result(self) -> bool:
        """It is a stand-in's if that made the seat's last action, or most of them."""
        lent = self.by_stand_in
        return not lent or (not lent[-1] and 2 * sum(lent) <= len(lent))


def summarise(table: Table, judged: "Review") -> Summary:
    game = table.playing().game
    plays, throws = _tally(table)
    seats = [
        SeatResult(
            table.names[seat],
            seat in game.winners,
            place,
            game.seats[seat].total if game.seats[seat].turns else None,
            game.seats[seat].chips,
            play.earned_the_result(),
            play.shuts,
            len(play.scores),
            sum(play.scores),
            min(play.scores, default=None),
            _costs(table, judged, seat),
        )
        for seat, (place, play) in enumerate(
            zip(mode_of(game.rules).places(game), plays, strict=True)
        )
    ]
    scoring = replace(game.rules, stake=STANDARD.stake, first=STANDARD.first)
    keys = _key(game.rules), _key(scoring)
    reason = game.outcome.reason if game.outcome else None
    bots = [seat for seat, each in enumerate(table.occupants) if each.bot]
    return Summary(
        VERSION,
        *keys,
        judged.measure,
        reason,
        table.you,
        seats,
        throws,
        bots,
        table.playing().notes.get(PLAY_OFF) is True,
        _alone(table, judged),
        _slips(table, judged),
    )


def _tally(table: Table) -> tuple[list[_OwnPlay], dict[str, list[int]]]:
    plays = [_OwnPlay() for _ in table.occupants]
    throws: dict[str, list[int]] = defaultdict(lambda: [0] * len(TOTALS))
    for index, (before, action, after) in enumerate(table.playing().steps()):
        occupant, play = table.occupants[action.seat], plays[action.seat]
        lent = occupant.was_lent(index)
        if isinstance(action, Roll) and len(action.dice) == 2:
            real = table.dice_kind == "real" and not (lent or occupant.bot)
            throws["real" if real else "app"][TOTALS.index(sum(action.dice))] += 1
        if before.contenders:
            continue
        play.by_stand_in.append(lent)
        play.helped = lent or (play.helped and before.mid_turn(action.seat))
        if not play.helped:
            play.scores += [event.number for event in after.events if event.kind == "score"]
            play.shuts += sum(event.kind == "shut" for event in after.events)
    return plays, dict(throws)


def own_choices(table: Table, judged: "Review", seat: int) -> tuple[set[int], list["Mistake"]]:
    """The actions at which a seat's own player had a choice, and the mistakes among them."""
    occupant = table.occupants[seat]
    own = {number for number in judged.decisions[seat] if not occupant.was_lent(number - 1)}
    return own, [each for each in judged.mistakes if each.action in own]


def _costs(table: Table, judged: "Review", seat: int) -> dict[str, float]:
    own, mistakes = own_choices(table, judged, seat)
    measures = dict.fromkeys([judged.measure, *(each.measure for each in mistakes)] if own else [])
    return {
        measure: round(sum(each.cost for each in mistakes if each.measure == measure), 6)
        for measure in measures
    }


def _alone(table: Table, judged: "Review") -> tuple[int, int, float] | None:
    from shutthebox.analysis.odds import odds

    if len(table.occupants) > 1 or table.occupants[0].bot:
        return None
    own, mistakes = own_choices(table, judged, 0)
    return len(own) - len(mistakes), len(own), round(float(odds(table.rules).expected_score), 3)


def _slips(table: Table, judged: "Review") -> list[tuple[int, int, str]]:
    from shutthebox.analysis.review import in_points

    found = []
    for seat, occupant in enumerate(table.occupants):
        flips = [
            each
            for each in own_choices(table, judged, seat)[1]
            if each.dice and in_points(each.measure, each.cost) >= WORTH_PRACTISING
        ]
        for each in flips[: 0 if occupant.bot else SLIPS_EACH]:
            position = repr((_key(table.rules), each.tiles, each.best.flip))
            found.append((each.action, seat, sha256(position.encode()).hexdigest()[:8]))
    return found
