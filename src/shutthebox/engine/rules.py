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
        t("Which game?"),
        {
            "classic": Wording(t("Classic"), t("Classic"), t("The lowest total wins.")),
            "elimination": Wording(
                t("Elimination"),
                t("Elimination"),
                t("Reach the limit and you are out. The last one in wins."),
            ),
            "long": Wording(
                t("Long game"),
                t("The long game"),
                t("One player shuts tiles, the other opens them."),
            ),
            "tournament": Wording(
                t("Tournament"),
                t("Tournament"),
                t("Once anyone reaches the limit, the lowest total wins."),
            ),
            "best-of": Wording(
                t("Best-of"),
                t("Best-of"),
                t("The most rounds won wins."),
            ),
            "race": Wording(
                t("Race"),
                t("Race"),
                t("The first to shut their box wins."),
            ),
        },
    )
    tiles: int = whole_number(
        t("How many tiles?"), 9, range(6, 13), tn("{count} tile", "{count} tiles")
    )
    start: Literal["all", "three-down", "odds", "evens"] = one_of(
        t("Which tiles start open?"),
        {
            "all": Wording(
                t("Every tile"),
                t("every tile"),
                t("Every tile starts open."),
                t("The box is full at the start of each turn."),
            ),
            "three-down": Wording(
                t("4 and up"),
                t("three down"),
                t("Tiles 1, 2 and 3 start shut."),
                t("Known as three down: 1, 2 and 3 are shut from the start."),
            ),
            "odds": Wording(
                t("The odd tiles"),
                t("odds only"),
                t("Only the odd tiles start open."),
                t("You play with 1, 3, 5, 7 and 9."),
            ),
            "evens": Wording(
                t("The even tiles"),
                t("evens only"),
                t("Only the even tiles start open."),
                t("You play with 2, 4, 6 and 8."),
            ),
        },
        mode=_OWN_BOXES,
    )
    one_die: Literal["high-shut", "under-six", "six-or-less", "never"] = one_of(
        t("When may you roll just one die?"),
        {
            "high-shut": Wording(
                t("Once no tile of 7 or more is open"),
                t("one die once the high tiles are shut"),
                t("One die may be rolled once no tile of 7 or more is open."),
                t("As soon as 7, 8 and 9 are shut."),
            ),
            "under-six": Wording(
                t("Once the open tiles make 5 or less"),
                t("one die at 5 or less"),
                t("One die may be rolled once the open tiles make 5 or less."),
                t("With 1 and 4 open, but not with 2 and 4."),
            ),
            "six-or-less": Wording(
                t("Once the open tiles make 6 or less"),
                t("one die at 6 or less"),
                t("One die may be rolled once the open tiles make 6 or less."),
                t("With 2 and 4 open, but not with 3 and 4."),
            ),
            "never": Wording(
                t("Never: always two dice"),
                t("always two dice"),
                t("Always roll two dice."),
                t("If only the 1 is open, you cannot shut it."),
            ),
        },
    )
    force_one_die: bool = one_of(
        t("And must you, then?"),
        {
            False: Wording(
                t("No: you choose one die or two"),
                t("one die or two"),
                t("When one die is allowed, the player chooses one or two."),
                t("With 3 and 6 open, you may still roll both dice."),
            ),
            True: Wording(
                t("Yes: one die only"),
                t("one die is a must"),
                t("When one die is allowed, it must be rolled."),
                t("With 3 and 6 open, you have to roll just one."),
            ),
        },
        one_die=("high-shut", "under-six", "six-or-less"),
    )
    moves: Literal["any", "two", "three", "faces", "single"] = one_of(
        t("Which tiles may a roll shut?"),
        {
            "any": Wording(
                t("Any tiles that add up to the roll"),
                t("any tiles"),
                t("Shut any tiles that add up to the roll."),
                t("A 7 can shut 7, or 3 and 4, or 1, 2 and 4."),
            ),
            "two": Wording(
                t("One or two tiles that add up to the roll"),
                t("two tiles at most"),
                t("Shut one or two tiles that add up to the roll."),
                t("A 7 can shut 3 and 4, but not 1, 2 and 4."),
            ),
            "three": Wording(
                t("Up to three tiles that add up to the roll"),
                t("three tiles at most"),
                t("Shut up to three tiles that add up to the roll."),
                t("A 10 can shut 2, 3 and 5, but not 1, 2, 3 and 4."),
            ),
            "faces": Wording(
                t("The total's tile, or both tiles that the dice show"),
                t("the total or both faces"),
                t("Shut the total's tile, or both tiles that the dice show."),
                t("A 2 and a 5 shut the 7, or else 2 and 5."),
            ),
            "single": Wording(
                t("One tile: the total, or the number on either die"),
                t("one tile at a time"),
                t("Shut one tile: the total, or the number on either die."),
                t("A 2 and a 5 shut the 7, the 2 or the 5."),
            ),
        },
    )
    operations: Literal["add", "add-subtract", "add-subtract-multiply"] = one_of(
        t("What may you do with two dice?"),
        {
            "add": Wording(
                t("Add them"),
                t("adding"),
                t("Two dice make their total."),
                t("A 2 and a 5 make 7."),
            ),
            "add-subtract": Wording(
                t("Add or subtract them"),
                t("add or subtract"),
                t("Two dice make their total or their difference: you choose."),
                t("A 2 and a 5 make 7 or 3."),
            ),
            "add-subtract-multiply": Wording(
                t("Add, subtract or multiply them"),
                t("add, subtract or multiply"),
                t("Two dice make their total, their difference or their product: you choose."),
                t("A 2 and a 5 make 7, 3 or 10."),
            ),
        },
    )
    scoring: Literal["sum", "digits", "count"] = one_of(
        t("What does a turn score?"),
        {
            "sum": Wording(
                t("The open tiles added up"),
                t("tiles added up"),
                t("A turn scores the open tiles added up."),
                t("1, 5 and 9 score 15."),
            ),
            "digits": Wording(
                t("The open tiles read as one number"),
                t("scored as digits"),
                t("A turn scores the open tiles read as one number."),
                t("1, 5 and 9 score 159."),
            ),
            "count": Wording(
                t("One point for each open tile"),
                t("a point a tile"),
                t("A turn scores one point for each open tile."),
                t("1, 5 and 9 score 3."),
            ),
        },
        mode=_SCORED,
    )
    order: Literal["turns", "throws", "together", "own-pace"] = one_of(
        t("How do you take turns?"),
        {
            "turns": Wording(
                t("A whole turn each"),
                t("a turn each"),
                t("Each player plays a whole turn."),
                t("You roll until you are stuck, and then pass the box on."),
            ),
            "throws": Wording(
                t("A box each, and one roll each in turn"),
                t("a roll each"),
                t("Everyone has a box, and makes one roll in turn."),
                t("You roll once, shut your tiles, and pass the dice on."),
            ),
            "together": Wording(
                t("A box each, and everyone rolls at once"),
                t("all at once"),
                t("Everyone has a box, and all roll at once."),
                t("As on a four-sided box, which usually has ten tiles a side."),
            ),
            "own-pace": Wording(
                t("Own pace: nobody waits"),
                t("own pace"),
                t("Everyone plays all of their turns, and nobody waits."),
                t("For a class, or a crowd with a phone each."),
                needs={"mode": ("classic",)},
            ),
        },
        needs_rivals=True,
        mode=_OWN_BOXES,
    )
    rounds: int = whole_number(
        t("How many rounds?"),
        1,
        range(1, 100),
        tn("{count} round", "{count} rounds"),
        mode=("classic", "best-of"),
    )
    limit: int = whole_number(
        t("Play to what total?"),
        45,
        range(1, 501),
        t("to {count}"),
        mode=("elimination", "tournament"),
    )
    shut: Literal["wins", "scores-zero"] = one_of(
        t("What does shutting the box do?"),
        {
            "wins": Wording(
                t("It wins the whole game at once"),
                t("a shut box wins"),
                t("Shutting the box wins the whole game at once."),
                t("Even those who have not had their turn have lost."),
            ),
            "scores-zero": Wording(
                t("It scores 0, and play goes on"),
                t("a shut box scores 0"),
                t("Shutting the box scores 0, and play goes on."),
                t("The others still play, and so do any rounds to come."),
            ),
        },
        mode=_SCORED,
    )
    stake: int = whole_number(
        t("How many chips are at stake?"),
        0,
        range(1_000_001),
        tn("for {count} chip", "for {count} chips"),
        needs_rivals=True,
    )
    first: Literal["roll-off", "listed"] = one_of(
        t("Who starts?"),
        {
            "roll-off": Wording(
                t("The highest roll"),
                t("with a roll-off"),
                t("The highest roll starts."),
                t("Everyone rolls two dice first."),
            ),
            "listed": Wording(
                t("The first player listed"),
                t("no roll-off"),
                t("The first player listed starts."),
                t("Play follows the list of names."),
            ),
        },
        needs_rivals=True,
    )
    doubles: Literal["extra-turn", "rethrow", "off"] = one_of(
        t("What does a double earn?"),
        {
            "extra-turn": Wording(
                t("Any double in a turn earns one more turn"),
                t("a double earns a turn"),
                t("Any double in a turn earns one more turn."),
                t("Roll 3 and 3 at any time, and you go again once you are stuck."),
            ),
            "rethrow": Wording(
                t("Stuck on a double, you play on"),
                t("play on if stuck on a double"),
                t("Stuck on a double, you play on."),
                t("If 3 and 3 fits nothing, you roll again."),
            ),
            "off": Wording(
                t("Doubles earn nothing"),
                t("doubles earn nothing"),
                t("Doubles earn nothing."),
                t("3 and 3 is a 6 like any other."),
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
        """Makes rules from a dict, such as a record's. A missing rule has its default."""
        expect("chosen", chosen, Mapping, "a dict of rules")
        for name in chosen:
            if name not in OPTIONS:
                raise InvalidRules(t("There is no rule called {name}", name=quoted(name)))
        return cls(**chosen)

    def to_dict(self) -> dict[str, Value]:
        """Gives every rule that applies, by name."""
        return dict(_applying(self))


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)}
# The options that do not change how a turn is played. To be safe, any other is taken to change it.
AROUND_THE_TURN = {"mode", "order", "rounds", "limit", "shut", "stake", "first", "doubles"}
TURN_OPTIONS = [name for name in OPTIONS if name not in AROUND_THE_TURN]


def blocker(name: str, chosen: Mapping[str, object]) -> str | None:
    """Names the other option, if any, whose value keeps the option `name` from applying."""
    for other, values in OPTIONS[name].needs_for(chosen.get(name)).items():
        if chosen.get(other, OPTIONS[other].default) not in values:
            return other
    return None


@lru_cache(maxsize=256)  # This is called twice for every action at a table.
def _applying(rules: Rules) -> dict[str, Value]:
    chosen = vars(rules)
    return {name: chosen[name] for name in OPTIONS if not blocker(name, chosen)}


def nonstandard(rules: Rules) -> dict[str, Value]:
    """Gives the rules that differ from their defaults."""
    chosen = vars(rules)
    return {
        each.name: chosen[each.name] for each in fields(rules) if chosen[each.name] != each.default
    }


STANDARD = Rules()
