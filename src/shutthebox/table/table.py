"""A table: one game of an evening, and who has each of its seats. It is immutable, like the game.

There is one kind. Passing a phone round is a table at which one device holds every seat.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from shutthebox.engine.actions import Action
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.record import Goal, Record
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.engine.state import Outcome
from shutthebox.table.challenge import Challenge
from shutthebox.table.dice_kinds import DiceKind
from shutthebox.table.evening import Chips, Evening, Member
from shutthebox.table.held import Held
from shutthebox.table.limits import MOST_ACTIONS, MOST_COPIES, Id, Limit, Time
from shutthebox.table.recent import Recent, replay
from shutthebox.table.refusals import NotNow
from shutthebox.table.remarks import KEPT, Kind, Remark
from shutthebox.table.seat import Seat
from shutthebox.text.message import t

Status = Literal["lobby", "playing", "over"]

ENDED_WORDS = t("The game was ended early, with no winner.")


@dataclass(frozen=True)
class PlayOff:
    """The game whose tie a table settles, and what the evening plays once it is settled."""

    settles: Id | None  # that game's origin. The first backups did not say.
    rules: Rules
    dice_kind: DiceKind


@dataclass(frozen=True)
class Stamp:
    """What the host notes about a table whenever it stores a change."""

    played: Time = 0  # when it was made, or last played at
    finished: Time | None = None  # when it first ended, whatever has been undone since
    visitors: Annotated[tuple[Id, ...], Limit(0, MOST_ACTIONS)] = ()  # devices that have sat at it
    holders: tuple[Id | None, ...] = ()  # once it is over, the device that had each seat at the end
    copy_of: Id | None = None  # if it came from a backup, the id that it was first played under
    # How many changes were made in each copy of the table. A restore compares two copies by this.
    changes: Annotated[Mapping[Id, int], Limit(0, MOST_COPIES)] = field(default_factory=dict)

    def changed_in(self, copy: str) -> Self:
        """Counts one more change in a copy. Past `MOST_COPIES`, the stalest copy is forgotten."""
        others = [each for each in self.changes.items() if each[0] != copy][1 - MOST_COPIES :]
        return replace(self, changes=dict(others) | {copy: self.changes.get(copy, 0) + 1})


@dataclass(frozen=True, kw_only=True)
class TableData:
    """The part of a table that is stored just as it is."""

    id: Id
    rules: Rules = STANDARD
    dice_kind: DiceKind = "app"
    goal: Goal = "score"  # if there turns out to be just one player
    hints: bool = True
    seats: Annotated[tuple[Seat, ...], Limit(0, MAX_PLAYERS)] = ()
    day: str | None = None  # if this is a day's game
    on_its_day: bool = False  # that game's first throw was made on its day
    challenge: Challenge | None = None
    play_off: PlayOff | None = None
    ended_early: bool = False
    hurried: bool = False  # the bots make no pauses, until a person is next to play
    held: Annotated[tuple[Held, ...], Limit(0, MOST_ACTIONS)] = ()
    remarks: Annotated[tuple[Remark, ...], Limit(0, KEPT)] = ()
    stamp: Stamp = Stamp()

    @property
    def origin(self) -> str:
        """The id that all copies of this table have in common."""
        is_a_pupils = self.challenge and self.challenge.for_class and not self.collects
        if self.seed and not is_a_pupils:  # Its link may have been opened on two devices.
            return f"class {self.seed}" if self.collects else self.seed
        return self.stamp.copy_of or self.id

    @property
    def seed(self) -> str | None:
        """What the dice follow from, in a challenge or a day's game."""
        return self.challenge.seed if self.challenge else self.day

    @property
    def collects(self) -> bool:
        """Whether this is a teacher's table, whose pupils' games come to it by their links."""
        return bool(self.challenge) and mode_of(self.rules).own_pace


@dataclass(frozen=True, kw_only=True)
class Table(TableData):
    evening: Evening
    revision: int = 0
    record: Record | None = None  # None in the lobby
    recent: Recent = field(default_factory=Recent, compare=False)  # follows from the record

    # The game

    @cached_property
    def status(self) -> Status:
        return "lobby" if not self.record else "playing" if self.to_move else "over"

    @cached_property
    def to_move(self) -> tuple[int, ...]:
        return self.record.game.to_move if self.record and not self.ended_early else ()

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.record.actions if self.record else ()

    @property
    def outcome(self) -> Outcome | None:
        """The game's outcome. A challenge or a day's game has no winner, even with a shut box."""
        outcome = self.record.game.outcome if self.record else None
        return Outcome("played-out", ()) if outcome and self.is_one_try else outcome

    @property
    def is_one_try(self) -> bool:
        """Whether this is one player's only try at a seed, with no hints and no way back."""
        return bool(self.seed) and len(self.seats) == 1 and not self.collects

    def record_so_far(self) -> Record:
        """Gives the record, or refuses if the game has not started."""
        if not self.record:
            raise NotNow(t("The game has not started"))
        return self.record

    def record_in_play(self) -> Record:
        """Gives the record, or refuses if the game has not started or was ended early."""
        if self.ended_early:
            raise NotNow(t("The game has been ended"))
        return self.record_so_far()

    @property
    def has_perfect_bot(self) -> bool:
        return any(self.strategy(seat) == "optimal" for seat in range(len(self.seats)))

    # The evening

    @property
    def withdrawn(self) -> bool:
        """Whether the evening has gone back to the game before, and left this table empty."""
        return self.id not in self.evening.numbers

    @property
    def previous(self) -> str | None:
        number = self.evening.numbers.get(self.id)
        return self.evening.tables[number - 1] if number else None

    @property
    def following(self) -> str | None:
        """The id of the table that this one leads on to."""
        tables = self.evening.tables
        if self.id == tables[-1]:
            return None
        return tables[-1 if self.withdrawn else self.evening.numbers[self.id] + 1]

    @property
    def stands(self) -> bool:
        """Whether the next game has started, so that this one's result is final."""
        evening, following = self.evening, self.following
        return bool(following) and not (evening.waiting and following == evening.tables[-1])

    @property
    def winnings(self) -> Chips:
        """The chips that each person has won or lost in this game."""
        chips = self.record.game.chips if self.record else ()
        return {seat.person: won for seat, won in zip(self.seats, chips, strict=False) if won}

    @property
    def chips(self) -> list[int]:
        """Each seat's chips for the whole evening, up to and with this game."""
        before, won = self.evening.chips_before(self.id), self.winnings
        return [before[each.person] + won.get(each.person, 0) for each in self.seats]

    # The people

    @cached_property
    def players(self) -> list[Member]:
        """Who has each seat."""
        return [self.evening.by_id[each.person] for each in self.seats]

    @cached_property
    def seat_of(self) -> dict[str, int]:
        """The seat of each person who has one."""
        return {each.person: number for number, each in enumerate(self.seats)}

    @property
    def bench(self) -> list[Member]:
        """The evening's members who have no seat in this game."""
        return [each for each in self.evening.members if each.id not in self.seat_of]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]

    @property
    def you(self) -> int | None:
        """The seat of the player who gave no name."""
        return next((seat for seat, each in enumerate(self.players) if each.unnamed), None)

    @property
    def full(self) -> bool:
        return len(self.seats) >= mode_of(self.rules).players[-1]

    @property
    def takes_latecomers(self) -> bool:
        """Whether a seat can be added in mid-game: at own pace, if there was no roll-off."""
        own_pace = mode_of(self.rules).own_pace and self.rules.first == "listed"
        return own_pace and self.evening.open and self.status == "playing"

    def seats_of(self, device: str) -> list[int]:
        return [seat for seat, each in enumerate(self.players) if each.device == device]

    def strategy(self, seat: int) -> str | None:
        """Gives the strategy of the bot that is playing a seat, if one is."""
        return "optimal" if self.seats[seat].lent else self.players[seat].bot

    def does_sums(self, seat: int) -> bool:
        return self.evening.does_sums(self.players[seat])

    def bots_due(self) -> list[int]:
        """Gives the seats that may act now, and that a bot is playing."""
        return [seat for seat in self.to_move if self.strategy(seat)]

    def still_plays(self, seat: int) -> bool:
        """Says whether the game could yet wait for this seat."""
        if not (self.record and self.to_move) or self.record.game.seats[seat].gone:
            return False
        return not mode_of(self.rules).has_finished(self.record.game, seat)

    def enters_whole_turn(self, seat: int) -> bool:
        """Says whether a seat is to enter a whole turn of a kept score.

        A turn that a stand-in has begun must be finished throw by throw.
        """
        if self.dice_kind != "score-only" or not self.record or self.strategy(seat):
            return False
        return seat in self.to_move and not self.record.game.mid_turn(seat)

    # Changes. None of these asks who may make it.

    def replayed(self, actions: Sequence[Action] | None = None) -> Self:
        """Plays the game again from its start, under the present names: all of it, or `actions`."""
        record = self.record_so_far()
        actions = record.actions if actions is None else tuple(actions)
        game, recent = replay(Game.new(self.names, self.rules), actions, self.you)
        return replace(self, record=replace(record, game=game, actions=actions), recent=recent)

    def with_seats(self, seats: Sequence[Seat]) -> Self:
        """Moves or drops seats, with their actions. The engine refuses any that no longer fit."""
        record = self.record_so_far()
        moved = {self.seat_of[each.person]: number for number, each in enumerate(seats)}
        actions = [replace(e, seat=moved[e.seat]) for e in self.actions if e.seat in moved]
        notes = {moved[seat]: each for seat, each in record.player_notes.items() if seat in moved}
        alone = {"goal": self.goal} if len(seats) == 1 else {}
        record = replace(record, notes={**record.notes, **alone}, player_notes=notes)
        return replace(self, seats=tuple(seats), record=record).replayed(actions)

    def with_action(self, action: Action, **changes: Any) -> Self:
        """Plays any action that the rules allow, and makes any `changes` to its seat."""
        record = self.record_so_far().play(action)
        recent = self.recent.after(record.game, len(record.actions), self.you)
        seats = self._stepped(action.seat, replace(self.seats[action.seat], **changes))
        return replace(self, seats=seats, record=record, recent=recent)

    def with_held_played(self) -> Self:
        """Puts back into the record each held action whose turn has come."""
        table, waiting = self, []
        for held in self.held:
            record, number = table.record_so_far(), held.action.seat
            if not held.is_due(record.game):
                waiting.append(held)
                continue
            seat = table.seats[number].crediting(len(record.actions), held.lent)
            with suppress(IllegalAction):  # Only an edited file can hold an illegal action.
                table = table.with_action(held.action, **vars(seat))
        return replace(table, held=tuple(waiting))

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=self._stepped(number, seat))

    def _stepped(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:number], replace(seat, step=seat.step + 1), *self.seats[number + 1 :])

    def with_evening(self, **changes: Any) -> Self:
        return replace(self, evening=replace(self.evening, **changes))

    def as_lobby(self) -> Self:
        """Gives the table as it was before its game began."""
        return replace(self.with_evening(waiting=True), record=None, recent=Recent())

    def with_member(self, person: str, **changes: Any) -> Self:
        return replace(self, evening=self.evening.with_member(person, **changes))

    def with_remark(self, device: str, kind: Kind, *values: Any) -> Self:
        """Records who did what, so that the other players are told with the next revision."""
        own = [each for each in (*self.players, *self.bench) if each.device == device]
        # A device goes by its own player's name, and not by that of a seat which it took over.
        by = min(own, key=lambda each: bool(each.former)).name if own else None
        remark = Remark(self.revision + 1, kind, by, *values)
        return replace(self, remarks=(*self.remarks, remark)[-KEPT:])
