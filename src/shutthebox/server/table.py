"""A table: a game, and who holds each of its seats. It is immutable, like the game.

There is one kind. Passing a phone round is a table at which one device holds every seat.
"""

import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, Self

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine.actions import Action
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.players import check_names, unused_name
from shutthebox.engine.record import Record, enters_whole_turn, seated, undo_point
from shutthebox.engine.rules import Rules, seats_allowed
from shutthebox.server.refusal import Refusal
from shutthebox.server.scene import Scene

Holder = Literal["device", "bot", "stand-in", "nobody"]
Status = Literal["lobby", "playing", "over"]


def new_id() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Chair:
    """The table's side of a seat. With neither a device nor a bot, it is free."""

    name: str
    device: str | None = None
    bot: str | None = None  # the strategy of a seat that has always been a bot's
    stand_in: bool = False  # a bot is playing for a person, who may come back
    lent_at: int | None = None  # how many actions there were when a bot last stood in
    step: int = 0
    carried: int = 0  # chips from earlier games

    @property
    def held_by(self) -> Holder:
        if self.strategy:
            return "bot" if self.bot else "stand-in"
        return "device" if self.device else "nobody"

    @property
    def strategy(self) -> str | None:
        return "optimal" if self.stand_in else self.bot


@dataclass(frozen=True)
class Table:
    rules: Rules
    dice: str
    goal: str
    hints: bool
    open: bool  # other devices were invited
    maker: str
    id: str = field(default_factory=new_id)
    revision: int = 0
    chairs: tuple[Chair, ...] = ()
    record: Record | None = None  # None in the lobby
    scene: Scene = field(default_factory=Scene)
    rematch: str | None = None

    @property
    def status(self) -> Status:
        return "lobby" if not self.record else "over" if self.record.game.over else "playing"

    @property
    def bots(self) -> dict[int, str]:
        return {seat: each.strategy for seat, each in enumerate(self.chairs) if each.strategy}

    def seats_of(self, device: str) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if chair.device == device]

    def has_a_say(self, device: str) -> bool:
        return device == self.maker or bool(self.seats_of(device))

    def whole_turn(self, seat: int) -> bool:
        """Whether this seat is to enter the tiles that it left."""
        return not self.chairs[seat].strategy and bool(
            self.record and enters_whole_turn(self.record.game, seat, self.dice)
        )

    def playing(self) -> Record:
        if not self.record:
            raise Refusal(409, "The game has not started")
        return self.record

    def check_own(self, device: str, seat: int) -> Chair:
        if seat not in self.seats_of(device):
            raise Refusal(403, "That is not your seat")
        return self.chairs[seat]

    def check_say(self, device: str) -> None:
        if not self.has_a_say(device):
            raise Refusal(403, "Only the players, or whoever made the table, can do that")

    def _with_chair(self, seat: int, **changes: Any) -> Self:
        chair = replace(self.chairs[seat], step=self.chairs[seat].step + 1, **changes)
        return replace(self, chairs=(*self.chairs[:seat], chair, *self.chairs[seat + 1 :]))

    # The lobby

    def join(self, device: str, name: str | None, bot: str | None) -> Self:
        names = [chair.name for chair in self.chairs]
        if self.record:
            raise Refusal(409, "The game has started, but you can watch")
        if len(names) >= seats_allowed(self.rules)[-1]:
            raise Refusal(409, "Every seat is taken")
        if bot:
            self.check_say(device)
            name = unused_name(STRATEGIES[bot], names) if name is None else name
        chair = Chair(check_names([*names, name])[-1], None if bot else device, bot)
        return replace(self, chairs=(*self.chairs, chair))

    def leave(self, device: str, name: str) -> Self:
        """Anyone with a say may clear a bot's seat, and the maker may clear any."""
        self.check_say(device)
        if self.record:
            raise Refusal(409, "The game has started: hand the seat to a bot instead")
        for seat, chair in enumerate(self.chairs):
            if chair.name == name and not chair.bot and device != self.maker:
                self.check_own(device, seat)
        return replace(self, chairs=tuple(chair for chair in self.chairs if chair.name != name))

    def start(self, device: str) -> Self:
        self.check_say(device)
        if self.record:
            return self
        names = [chair.name for chair in self.chairs]
        bots = {seat: chair.bot for seat, chair in enumerate(self.chairs) if chair.bot}
        goal = self.goal if len(names) == 1 else "score"
        return self.showing(
            seated(names, bots, self.rules, self.dice, goal, date=str(date.today()))
        )

    # The game

    def showing(self, record: Record) -> Self:
        return replace(self, record=record, scene=Scene.of(record))

    def check_turn(self, device: str, seat: int, step: int) -> None:
        chair = self.check_own(device, seat)
        self.playing()
        if step != chair.step:
            raise Refusal(409, "That step is stale: the game has moved on")
        if chair.stand_in:
            raise Refusal(409, "A bot is playing this seat: take it back first")

    def play(self, action: Action) -> Self:
        record = self.playing().play(action)
        scene = self.scene.after(record.game, len(record.actions))
        return replace(self._with_chair(action.seat), record=record, scene=scene)

    def _undo_point(self, device: str) -> int:
        if not self.seats_of(device):
            raise Refusal(403, "Only a player can undo")
        if self.rematch:
            raise Refusal(409, "The rematch has begun, so this game stands")
        point = undo_point(
            self.playing(), {seat: self.chairs[seat].lent_at or 0 for seat in self.bots}
        )
        if self.dice == "app":
            self.check_own(device, self.playing().actions[point].seat)
        return point

    def may_undo(self, device: str) -> bool:
        try:
            self._undo_point(device)
        except (Refusal, IllegalAction):
            return False
        return True

    def undo(self, device: str, revision: int) -> Self:
        if self.seats_of(device) and revision != self.revision:
            raise Refusal(409, "That revision is stale: the game has moved on")
        point = self._undo_point(device)
        chairs = tuple(
            replace(chair, step=chair.step + 1, lent_at=chair.lent_at and min(chair.lent_at, point))
            for chair in self.chairs
        )
        return replace(self.showing(self.playing().first(point)), chairs=chairs)

    def hand_over(self, device: str, seat: int, to: str, replaceable: list[int]) -> Self:
        """Gives a seat to a "bot", makes it "free", or takes it for "me"."""
        played = len(self.playing().actions)
        chair = self.chairs[seat] if 0 <= seat < len(self.chairs) else None
        if to == "me":
            if not chair or chair.bot or chair.device not in (None, device):
                raise Refusal(409, "That seat is not free")
            return self._with_chair(seat, device=device, stand_in=False)
        if not chair or (chair.device != device and seat not in replaceable):
            raise Refusal(403, "That is not your seat, and the table has not waited long for it")
        if to == "bot":
            return self if chair.stand_in else self._with_chair(seat, stand_in=True, lent_at=played)
        return self._with_chair(seat, device=None, stand_in=False)

    def next_game(self, device: str) -> Self:
        game = self.playing().game
        if not game.over:
            raise Refusal(409, "The game is not over")
        chairs = tuple(
            replace(
                chair, step=0, lent_at=0 if chair.stand_in else None, carried=chair.carried + chips
            )
            for chair, chips in zip(self.chairs, game.chips, strict=True)
        )
        return replace(self, id=new_id(), revision=0, chairs=chairs, record=None).start(device)
