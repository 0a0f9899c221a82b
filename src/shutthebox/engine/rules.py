"""The house rules. Each is declared once, here; flags, forms and validation come from that."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, Literal, Self

from shutthebox.engine.errors import InvalidRules, expect
from shutthebox.engine.options import Option, Value, Wording, one_of, whole_number
from shutthebox.text.message import t, tn
from shutthebox.text.safe import quoted

_SCORED = ("classic", "elimination", "tournament", "best-of")
_OWN_BOXES = (*_SCORED, "race")
_NO_WAY_TO_ONE = t(
    "A race cannot be played with one_die never, since two dice cannot add up to 1: "
    "allow one die, subtraction or single tiles"
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game. Any options that make sense together can be combined."""

    mode: Literal["classic", "elimination", "long", "tournament", "best-of", "race"] = one_of(
        t("Game"),
        {
            "classic": Wording(
                t("Classic: the lowest total wins"), t("Classic"), t("The lowest total wins.")
            ),
            "elimination": Wording(
                t("Elimination: the last one in wins"), t("Elimination"), t("The last one in wins.")
            ),
            "long": Wording(
                t("Long game: one shuts, one opens"),
                t("The long game"),
                t("One player shuts tiles, the other opens them."),
            ),
            "tournament": Wording(
                t("Tournament: play to a limit"),
                t("Tournament"),
                t("Once anyone reaches the limit, the lowest total wins."),
            ),
            "best-of": Wording(
                t("Best-of: a point for each round won"),
                t("Best-of"),
                t("The most rounds won wins."),
            ),
            "race": Wording(
                t("Race: the first to shut wins"),
                t("Race"),
                t("The first to shut their box wins."),
            ),
        },
    )
    tiles: int = whole_number(t("Tiles"), 9, range(6, 13), tn("{count} tile", "{count} tiles"))
    start: Literal["all", "three-down", "odds", "evens"] = one_of(
        t("A fresh box has open"),
        {
            "all": Wording(t("Every tile"), t("every tile"), t("Every tile starts open.")),
            "three-down": Wording(
                t("4 and up"), t("three down"), t("Tiles 1, 2 and 3 start shut.")
            ),
            "odds": Wording(
                t("The odd tiles"), t("odds only"), t("Only the odd tiles start open.")
            ),
            "evens": Wording(
                t("The even tiles"), t("evens only"), t("Only the even tiles start open.")
            ),
        },
        mode=_OWN_BOXES,
    )
    one_die: Literal["high-shut", "under-six", "six-or-less", "never"] = one_of(
        t("One die may be thrown"),
        {
            "high-shut": Wording(
                t("Once no tile of 7 or more is left"),
                t("one die once the high tiles are down"),
                t("One die may be thrown once no tile of 7 or more is left."),
            ),
            "under-six": Wording(
                t("Once the tiles left make 5 or less"),
                t("one die at 5 or less"),
                t("One die may be thrown once the tiles left make 5 or less."),
            ),
            "six-or-less": Wording(
                t("Once the tiles left make 6 or less"),
                t("one die at 6 or less"),
                t("One die may be thrown once the tiles left make 6 or less."),
            ),
            "never": Wording(
                t("Never: always two dice"), t("always two dice"), t("Always throw two dice.")
            ),
        },
    )
    force_one_die: bool = one_of(
        t("When one die is allowed"),
        {
            False: Wording(
                t("The player chooses one or two"),
                t("one die or two"),
                t("When one die is allowed, the player chooses one or two."),
            ),
            True: Wording(
                t("One die must be thrown"),
                t("one die is a must"),
                t("When one die is allowed, it must be thrown."),
            ),
        },
        one_die=("high-shut", "under-six", "six-or-less"),
    )
    moves: Literal["any", "two", "three", "faces", "single"] = one_of(
        t("A throw flips"),
        {
            "any": Wording(
                t("Any tiles that add up to the throw"),
                t("any tiles"),
                t("Flip any tiles that add up to the throw."),
            ),
            "two": Wording(
                t("One or two tiles that add up to the throw"),
                t("two tiles at most"),
                t("Flip one or two tiles that add up to the throw."),
            ),
            "three": Wording(
                t("Up to three tiles that add up to the throw"),
                t("three tiles at most"),
                t("Flip up to three tiles that add up to the throw."),
            ),
            "faces": Wording(
                t("The total's tile, or both tiles that the dice show"),
                t("the total or both faces"),
                t("Flip the total's tile, or both tiles that the dice show."),
            ),
            "single": Wording(
                t("One tile: the total, or the number on either die"),
                t("one tile at a time"),
                t("Flip one tile: the total, or the number on either die."),
            ),
        },
    )
    operations: Literal["add", "add-subtract", "add-subtract-multiply"] = one_of(
        t("Two dice may be"),
        {
            "add": Wording(t("Added"), t("adding"), t("Two dice make their total.")),
            "add-subtract": Wording(
                t("Added or subtracted"),
                t("add or subtract"),
                t("Two dice make their total or their difference: you choose."),
            ),
            "add-subtract-multiply": Wording(
                t("Added, subtracted or multiplied"),
                t("add, subtract or multiply"),
                t("Two dice make their total, their difference or their product: you choose."),
            ),
        },
    )
    scoring: Literal["sum", "digits", "count"] = one_of(
        t("A turn scores"),
        {
            "sum": Wording(
                t("The open tiles added up"),
                t("tiles added up"),
                t("A turn scores the open tiles added up."),
            ),
            "digits": Wording(
                t("The open tiles read as one number"),
                t("scored as digits"),
                t("A turn scores the open tiles read as one number."),
            ),
            "count": Wording(
                t("One point for each open tile"),
                t("a point a tile"),
                t("A turn scores one point for each open tile."),
            ),
        },
        mode=_SCORED,
    )
    order: Literal["turns", "throws", "together", "own-pace"] = one_of(
        t("Order of play"),
        {
            "turns": Wording(
                t("A whole turn each"), t("a turn each"), t("Each player plays a whole turn.")
            ),
            "throws": Wording(
                t("A box each, and one throw each in turn"),
                t("a throw each"),
                t("Everyone has a box, and makes one throw in turn."),
            ),
            "together": Wording(
                t("A box each, and everyone throws at once"),
                t("all at once"),
                t("Everyone has a box, and all throw at once."),
            ),
            "own-pace": Wording(
                t("Own pace: nobody waits"),
                t("own pace"),
                t("Everyone plays all of their turns, and nobody waits."),
                needs={"mode": ("classic",)},
            ),
        },
        needs_rivals=True,
        mode=_OWN_BOXES,
    )
    rounds: int = whole_number(
        t("Rounds"),
        1,
        range(1, 100),
        tn("{count} round", "{count} rounds"),
        mode=("classic", "best-of"),
    )
    limit: int = whole_number(
        t("Play to a total of"),
        45,
        range(1, 501),
        t("to {count}"),
        mode=("elimination", "tournament"),
    )
    shut: Literal["wins", "scores-zero"] = one_of(
        t("Shutting the box"),
        {
            "wins": Wording(
                t("Wins the whole game at once"),
                t("a shut box wins"),
                t("Shutting the box wins the whole game at once."),
            ),
            "scores-zero": Wording(
                t("Scores 0, and play goes on"),
                t("a shut box scores 0"),
                t("Shutting the box scores 0, and play goes on."),
            ),
        },
        mode=_SCORED,
    )
    stake: int = whole_number(
        t("Stake in chips"),
        0,
        range(1_000_001),
        tn("for {count} chip", "for {count} chips"),
        needs_rivals=True,
    )
    first: Literal["roll-off", "listed"] = one_of(
        t("Who starts"),
        {
            "roll-off": Wording(
                t("The highest throw"), t("with a roll-off"), t("The highest throw starts.")
            ),
            "listed": Wording(
                t("The first player listed"), t("no roll-off"), t("The first player listed starts.")
            ),
        },
        needs_rivals=True,
    )
    doubles: Literal["extra-turn", "rethrow", "off"] = one_of(
        t("Doubles"),
        {
            "extra-turn": Wording(
                t("Any double in a turn earns one more turn"),
                t("a double earns a turn"),
                t("Any double in a turn earns one more turn."),
            ),
            "rethrow": Wording(
                t("Stuck on a double, you play on"),
                t("play on if stuck on a double"),
                t("Stuck on a double, you play on."),
            ),
            "off": Wording(
                t("Doubles earn nothing"), t("doubles earn nothing"), t("Doubles earn nothing.")
            ),
        },
        mode=("long",),
    )

    def __post_init__(self) -> None:
        chosen = vars(self)
        for name, option in OPTIONS.items():
            if not option.allows(chosen[name]):
                wrong = t("{rule} must be {allowed}, not {value}", allowed=option.allowed)
                raise InvalidRules(wrong.given(rule=name, value=quoted(chosen[name])))
        for name, option in OPTIONS.items():
            if chosen[name] != option.default and (other := blocker(name, chosen)):
                idle = t("{rule} does not apply when {other} is {value}", rule=name, other=other)
                if chosen[other] in option.needs.get(other, [chosen[other]]):
                    idle = idle.given(rule=f"{name} {chosen[name]}")
                raise InvalidRules(idle.given(value=chosen[other]))
        makes_one = self.one_die != "never" or self.moves == "single" or self.operations != "add"
        if self.mode == "race" and not makes_one:
            raise InvalidRules(_NO_WAY_TO_ONE)

    def __repr__(self) -> str:
        changes = (f"{name}={value!r}" for name, value in nonstandard(self).items())
        return f"Rules({', '.join(changes)})"

    @classmethod
    def from_dict(cls, chosen: Mapping[str, Any]) -> Self:
        """Rules from a record's keys. One that is missing has its default."""
        expect("chosen", chosen, Mapping, "a dict of rules")
        for name in chosen:
            if name not in OPTIONS:
                raise InvalidRules(t("There is no rule called {name}", name=quoted(name)))
        return cls(**chosen)

    def to_dict(self) -> dict[str, Value]:
        """Every rule that applies."""
        return dict(_applying(self))


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)}
# A new option is taken to matter to a turn until it is listed here, which is the safe way round.
AROUND_THE_TURN = {"mode", "order", "rounds", "limit", "shut", "stake", "first", "doubles"}
TURN_OPTIONS = [name for name in OPTIONS if name not in AROUND_THE_TURN]


def blocker(name: str, chosen: Mapping[str, object]) -> str | None:
    """The other option, if any, whose value keeps this one from applying."""
    for other, values in OPTIONS[name].needs_for(chosen.get(name)).items():
        if chosen.get(other, OPTIONS[other].default) not in values:
            return other
    return None


@lru_cache(maxsize=256)  # Every action at a table asks twice.
def _applying(rules: Rules) -> dict[str, Value]:
    chosen = vars(rules)
    return {name: chosen[name] for name in OPTIONS if not blocker(name, chosen)}


def nonstandard(rules: Rules) -> dict[str, Value]:
    """The rules that differ from their defaults."""
    chosen = vars(rules)
    return {
        each.name: chosen[each.name] for each in fields(rules) if chosen[each.name] != each.default
    }


STANDARD = Rules()
