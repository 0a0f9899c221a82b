"""The things that a player can do."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import TYPE_CHECKING, Any, SupportsIndex

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import Rules
from shutthebox.text.message import Message, t
from shutthebox.text.safe import quoted

_NOT_DICE = t("Dice must be a list of whole numbers, not {value}")
_NOT_TILES = t("Tiles must be a list of whole numbers, not {value}")
_NOT_A_SCORE = t("A score must be a whole number, not {value}")


def _whole_numbers(values: Iterable[Any], refusal: Message) -> list[int]:
    try:
        given = list(values)
        if bool not in map(type, given):
            return list(map(index, given))
    except TypeError:
        pass
    raise IllegalAction(refusal.given(value=quoted(values)))


def _tidy(action: "Action | _TileAction", **fields: object) -> None:
    """Sets a frozen action's fields, and makes its seat a plain `int`.

    An action may be given lists and NumPy's integers, but only plain values compare, hash and save.
    """
    if not isinstance(action.seat, int) and hasattr(action.seat, "__index__"):
        fields["seat"] = index(action.seat)
    for name, value in fields.items():
        object.__setattr__(action, name, value)


@dataclass(frozen=True, slots=True)
class Roll:
    """A throw of one die or two, whoever or whatever threw them."""

    seat: int
    dice: Dice

    if TYPE_CHECKING:  # The arguments may be of wider types than the fields.

        def __init__(self, seat: SupportsIndex, dice: Iterable[SupportsIndex]) -> None: ...

    def __post_init__(self) -> None:
        _tidy(self, dice=tuple(_whole_numbers(self.dice, _NOT_DICE)))


@dataclass(frozen=True, slots=True)
class _TileAction:
    seat: int
    tiles: Tiles

    if TYPE_CHECKING:

        def __init__(self, seat: SupportsIndex, tiles: Iterable[SupportsIndex]) -> None: ...

    def __post_init__(self) -> None:
        _tidy(self, tiles=tuple(sorted(_whole_numbers(self.tiles, _NOT_TILES))))


class Flip(_TileAction):
    """The tiles flipped in answer to a throw."""

    __slots__ = ()


class Left(_TileAction):
    """A whole turn on a wooden box, given as the tiles that stayed open. A shut box has none."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Score:
    """A whole turn on a wooden box, of which only the score is known. 0 is a shut box."""

    seat: int
    score: int

    if TYPE_CHECKING:

        def __init__(self, seat: SupportsIndex, score: SupportsIndex) -> None: ...

    def __post_init__(self) -> None:
        if isinstance(self.score, bool) or not isinstance(self.score, SupportsIndex):
            raise IllegalAction(_NOT_A_SCORE.given(value=quoted(self.score)))
        _tidy(self, score=index(self.score))


@dataclass(frozen=True, slots=True)
class Leave:
    """A player leaves the game, whoever's go it is."""

    seat: int

    def __post_init__(self) -> None:
        _tidy(self)


WholeTurn = Left | Score
Action = Roll | Flip | WholeTurn | Leave


def score_of(rules: Rules, turn: WholeTurn) -> int:
    """Gives a whole turn's score, or refuses a turn that is impossible under these rules."""
    if isinstance(turn, Left):
        return box.score(rules, box.check_open(rules, turn.tiles))
    if turn.score not in box.ways_to_score(rules):
        impossible = t("No tiles in this box would score {score}", score=quoted(turn.score))
        raise IllegalAction(impossible)
    return turn.score
