"""The one place where a table becomes something that a client may see."""

from pydantic_core import to_json
from typing_extensions import TypedDict

from shutthebox.engine import story
from shutthebox.engine.box import Tiles, full_box
from shutthebox.engine.dice import Dice, usual_dice
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Value, seats_allowed
from shutthebox.engine.state import Seat
from shutthebox.server.scene import Place
from shutthebox.server.table import Holder, Status, Table


class SeatView(TypedDict):
    name: str
    held_by: Holder
    free: bool
    step: int
    whole_turn: bool
    throws: tuple[int, ...]
    usual_throw: int | None
    flips: tuple[Tiles, ...]
    open: Tiles
    dice: Dice
    flipped: Tiles
    left: Tiles | None
    last_score: int | None
    score: int | None
    out: bool
    opens: bool


class _Shared(TypedDict):
    id: str
    revision: int
    status: Status
    over: bool
    winners: tuple[int, ...]
    totals: list[int]
    chips: list[int]
    to_move: tuple[int, ...]
    seats: list[SeatView]
    rules: dict[str, Value]
    tiles: Tiles
    dice: str
    hints: bool
    open: bool
    full: bool
    roll_off: bool
    stage: str
    ending: str
    actions: int
    actor: int | None
    events: list[str]
    log: tuple[tuple[int, str], ...]
    rematch: str | None


class Presence(TypedDict):
    """Who is there. It changes with no new revision, so heartbeats carry it too."""

    away: list[int]
    replaceable: list[int]


class _Personal(Presence):
    yours: list[int]
    maker: bool
    undo: bool


class View(_Shared, _Personal):
    """A table as one device sees it."""


class Viewer:
    """Views of one revision of a table. What all devices share is written out only once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._shared = compact(_shared(table))

    def json(self, device: str, presence: Presence) -> str:
        table = self._table
        personal = _Personal(
            yours=table.seats_of(device),
            maker=device == table.maker,
            undo=table.may_undo(device),
            **presence,
        )
        return f"{self._shared[:-1]},{compact(personal)[1:]}"


def compact(value: object) -> str:
    """JSON, by pydantic's encoder, which is several times as fast as the standard one."""
    return to_json(value).decode()


def _shared(table: Table) -> _Shared:
    record, tiles = table.record, full_box(table.rules)
    game = record.game if record else None
    seats = game.seats if game else [Seat(tiles)] * len(table.chairs)
    return _Shared(
        id=table.id,
        revision=table.revision,
        status=table.status,
        over=table.status == "over",
        winners=game.winners if game else (),
        totals=[seat.total for seat in seats],
        chips=[seat.chips + chair.carried for seat, chair in zip(seats, table.chairs, strict=True)],
        to_move=game.to_move if game else (),
        seats=[_seat(table, game, number, seat) for number, seat in enumerate(seats)],
        rules=table.rules.to_dict(),
        tiles=tiles,
        dice=table.dice,
        hints=table.hints,
        open=table.open,
        full=len(seats) >= seats_allowed(table.rules)[-1],
        roll_off=bool(game and game.contenders),
        stage=story.stage(game) if game else "",
        ending=story.ending(game) if game and game.over else "",
        actions=len(record.actions) if record else 0,
        actor=record.actions[-1].seat if record and record.actions else None,
        events=[event.kind for event in game.events] if game else [],
        log=table.scene.log,
        rematch=table.rematch,
    )


def _seat(table: Table, game: Game | None, number: int, seat: Seat) -> SeatView:
    chair = table.chairs[number]
    whole_turn = table.whole_turn(number)
    throws = game.throws(number) if game and not whole_turn else ()
    place = table.scene.places[number] if game else Place()
    return SeatView(
        name=chair.name,
        held_by=chair.held_by,
        free=not (chair.device or chair.bot),
        step=chair.step,
        whole_turn=whole_turn,
        throws=throws,
        usual_throw=usual_dice(throws, game.to_flip(number)) if game and throws else None,
        flips=game.flips(number) if game else (),
        open=seat.open,
        dice=seat.dice,
        flipped=place.flipped,
        left=place.left,
        last_score=place.last_score,
        score=seat.score,
        out=seat.out,
        opens=bool(game and game.opens(number)),
    )
