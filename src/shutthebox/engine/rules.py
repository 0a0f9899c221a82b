"""The house rules. Each is declared once, here; flags, forms and validation come from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.words import listed, quoted

Value = str | int | bool
V = TypeVar("V", str, int, bool)

MAX_PLAYERS = 40


@dataclass(frozen=True)
class Option:
    """A point on which houses differ."""

    default: Value
    label: str
    values: range | Mapping[Any, str]  # whole numbers, or each value in a player's words
    needs: Mapping[str, tuple[Value, ...]]  # applies only while these options have these values
    needs_rivals: bool  # a lone player may choose it, but it makes no difference

    def allows(self, value: object) -> bool:
        return type(value) is type(self.default) and value in self.values

    def blocker(self, chosen: Mapping[str, object]) -> str | None:
        """The other option, if any, whose value keeps this one from applying."""
        for name, values in self.needs.items():
            if chosen.get(name, OPTIONS[name].default) not in values:
                return name
        return None

    def words(self, value: Value) -> str:
        return f"{value:,}" if isinstance(self.values, range) else self.values[value]

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]:,}"
        return listed((str(value).lower() for value in self.values), "or")


def _option(
    default: V,
    label: str,
    values: range | Mapping[V, str],
    needs_rivals: bool = False,
    **needs: tuple[Value, ...],
) -> V:
    option = Option(default, label, values, needs, needs_rivals)
    return field(default=default, metadata={"option": option})


_SCORED = ("classic", "elimination")


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game. Any options that make sense together can be combined."""

    mode: str = _option(
        "classic",
        "Game",
        {
            "classic": "Classic: the lowest total wins",
            "elimination": "Elimination: the last one in wins",
            "long": "Long game: one shuts, one opens",
        },
    )
    tiles: int = _option(9, "Tiles", range(6, 13))
    one_die: str = _option(
        "high-shut",
        "One die may be thrown",
        {
            "high-shut": "Once no tile of 7 or more is left",
            "under-six": "Once the tiles left make 5 or less",
            "six-or-less": "Once the tiles left make 6 or less",
            "never": "Never: always two dice",
        },
    )
    force_one_die: bool = _option(
        False,
        "When one die is allowed",
        {False: "The player chooses one or two", True: "One die must be thrown"},
        one_die=("high-shut", "under-six", "six-or-less"),
    )
    moves: str = _option(
        "any",
        "A throw flips",
        {
            "any": "Any tiles that add up to the throw",
            "two": "One or two tiles that add up to the throw",
            "three": "Up to three tiles that add up to the throw",
            "faces": "The total's tile, or both tiles that the dice show",
            "single": "One tile: the total, or the number on either die",
        },
    )
    scoring: str = _option(
        "sum",
        "A turn scores",
        {
            "sum": "The open tiles added up",
            "digits": "The open tiles read as one number",
            "count": "One point for each open tile",
        },
        mode=_SCORED,
    )
    order: str = _option(
        "turns",
        "Order of play",
        {
            "turns": "A whole turn each",
            "throws": "A box each, and one throw each in turn",
            "together": "A box each, and everyone throws at once",
        },
        needs_rivals=True,
        mode=_SCORED,
    )
    rounds: int = _option(1, "Rounds", range(1, 100), mode=("classic",))
    limit: int = _option(45, "Out at a total of", range(1, 501), mode=("elimination",))
    shut: str = _option(
        "wins",
        "Shutting the box",
        {"wins": "Wins the whole game at once", "scores-zero": "Scores 0, and play goes on"},
        mode=_SCORED,
    )
    stake: int = _option(0, "Stake in chips", range(1_000_001), needs_rivals=True)
    first: str = _option(
        "roll-off",
        "Who starts",
        {"roll-off": "The highest throw", "listed": "The first player listed"},
        needs_rivals=True,
    )
    doubles: str = _option(
        "extra-turn",
        "Doubles",
        {
            "extra-turn": "Any double in a turn earns one more turn",
            "rethrow": "Stuck on a double, you play on",
            "off": "Doubles earn nothing",
        },
        mode=("long",),
    )

    def __post_init__(self) -> None:
        chosen = vars(self)
        for name, option in OPTIONS.items():
            if not option.allows(chosen[name]):
                raise InvalidRules(f"{name} must be {option.allowed}, not {quoted(chosen[name])}")
        for name, option in OPTIONS.items():
            if chosen[name] != option.default and (other := option.blocker(chosen)):
                raise InvalidRules(f"{name} does not apply when {other} is {chosen[other]}")

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in house(self).items())})"

    @classmethod
    def from_dict(cls, chosen: Mapping[str, Any]) -> Self:
        """Rules from a record's keys. One that is missing has its default."""
        for name in chosen:
            if name not in OPTIONS:
                raise InvalidRules(f"There is no rule called {quoted(name)}")
        return cls(**chosen)

    def to_dict(self) -> dict[str, Value]:
        """Every rule that applies."""
        chosen = vars(self)
        return {name: chosen[name] for name in OPTIONS if not OPTIONS[name].blocker(chosen)}


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)}
STANDARD = Rules()


def house(rules: Rules) -> dict[str, Value]:
    """The rules that differ from the standard ones."""
    return {name: value for name, value in vars(rules).items() if value != OPTIONS[name].default}


def seats_allowed(rules: Rules) -> range:
    if rules.mode == "long":
        return range(2, 3)
    return range(2 if rules.mode == "elimination" else 1, MAX_PLAYERS + 1)
