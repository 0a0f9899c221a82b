"""A challenge: a game alone, with dice that follow from a seed, so that others can play it too.

One player's game with those dice is an `Attempt`. It holds their choices, and never a score. A
player is known by a *mark*: a few characters that follow from their id.
"""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from operator import attrgetter
from typing import Annotated, Self

from shutthebox.engine import rulebook
from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import Game
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.players import MAX_NAME
from shutthebox.engine.record import Record
from shutthebox.engine.rules import STANDARD, Rules, nonstandard
from shutthebox.table.limits import Id, Limit
from shutthebox.table.person import new_id
from shutthebox.text.message import Text, t, tn
from shutthebox.text.values import joined

USUAL_RULES = Rules(rounds=5, shut="scores-zero")
MOST_ROUNDS = 10  # With more, one player's choices could leave a link no room for their name.
# The options that mean something to a player alone.
OPTIONS_ALONE = (
    *("rounds", "tiles", "start", "one_die", "force_one_die"),
    *("moves", "operations", "scoring", "shut"),
)
DIGITS = string.digits + string.ascii_letters
MARK_LENGTH = 6
MARK, SEED = f"[0-9A-Za-z]{{{MARK_LENGTH}}}", "[0-9A-Za-z]{8,32}"  # as patterns

MOST_RENAMES = len(DIGITS) - 1

Name = Annotated[str, Limit(0, MAX_NAME)]
Renames = Annotated[int, Limit(0, MOST_RENAMES)]  # how often a name has been corrected


@dataclass(frozen=True)
class Attempt:
    choices: Annotated[str, Limit(1, 100)]  # see `choices_in`
    name: Name
    renames: Renames = 0

    @property
    def rank(self) -> tuple[object, ...]:
        """The key that chooses between two attempts with the same mark.

        Every device keeps the lower. Where the choices are equal, the lower has the later name.
        """
        return self.choices, -self.renames, self.name


@dataclass(frozen=True)
class Challenge:
    seed: Id
    name: Name = ""  # of this table's player, once they have given one
    renames: Renames = 0
    asker: Name = ""  # the name of whoever sent the link that this table was opened from
    # The finished attempts of other people, by their marks, in the order in which they came.
    others: Annotated[Mapping[Id, Attempt], Limit(0, MAX_PLAYERS)] = field(default_factory=dict)
    for_class: bool = False  # a teacher handed it out
    own_dice: bool = False  # each pupil has different dice

    def seed_for(self, mark: str) -> str:
        return f"{self.seed}-{mark}" if self.own_dice else self.seed

    def without(self, mark: str) -> Self:
        return replace(self, others={key: each for key, each in self.others.items() if key != mark})

    def with_attempts(self, more: Mapping[str, Attempt]) -> Self:
        """Adds attempts. The order in which they come makes no difference to which are kept."""
        pairs = ((mark, (each, self.others.get(mark, each))) for mark, each in more.items())
        merged = {mark: min(both, key=attrgetter("rank")) for mark, both in pairs}
        return replace(self, others={**self.others, **merged})


@dataclass(frozen=True)
class Link:
    """All that a link says. Its challenge's `others` are everyone who is known to have played."""

    rules: Rules
    challenge: Challenge
    sender: str = ""  # the mark of its `asker`. A teacher has none.
    sums: bool = False  # the pupils do the sums


def dice(seed: str, round: int, nth: int, count: int) -> Dice:
    """Gives the nth throw of a round, both counted from 1. One die is the first of the two."""
    number = _hashed(f"{seed}/{round}/{nth}")
    return (number % 6 + 1, number // 6 % 6 + 1)[:count]


def new_seed() -> str:
    return in_digits(_hashed(new_id()))[-10:]


@lru_cache(maxsize=256)
def mark_of(person: str) -> str:
    """Gives the few characters by which a person is known in a link, whatever they are called."""
    return in_digits(_hashed(person))[-MARK_LENGTH:]


def _hashed(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest())


def in_digits(number: int) -> str:
    """Writes a number in base 62."""
    rest, last = divmod(number, len(DIGITS))
    return (in_digits(rest) if rest else "") + DIGITS[last]


def from_digits(text: str) -> int:
    return sum(DIGITS.index(each) * len(DIGITS) ** n for n, each in enumerate(reversed(text)))


def rules_alone(rules: Rules) -> Rules:
    """Gives the rules without those that need rivals."""
    return Rules.from_dict({k: v for k, v in nonstandard(rules).items() if k in OPTIONS_ALONE})


def title(rules: Rules) -> Text:
    house = replace(rules, rounds=1, shut=STANDARD.shut)
    rounds = tn("{count} round", "{count} rounds", count=rules.rounds)
    unusual = [] if house == STANDARD else [rulebook.title(house)]
    return joined([t("Challenge"), rounds, *unusual], " · ")


def check_rules(rules: Rules) -> Rules:
    if rules != rules_alone(rules):
        raise InvalidRules(t("A challenge takes only the rules that one player can use"))
    if rules.rounds > MOST_ROUNDS:
        raise InvalidRules(t("A challenge has at most {most} rounds", most=MOST_ROUNDS))
    return rules


# An attempt's choices are stored as one number. Each choice is a digit: its index among the options
# that there were, whose count is that digit's base. The first choice is the least significant.
# The options are sorted: one die before two, and flips as tuples.


def choices_in(record: Record) -> str:
    number, place = 0, 1
    for before, action, _ in record.steps():
        options = _options(before)
        chosen = len(action.dice) if isinstance(action, Roll) else getattr(action, "tiles", ())
        number, place = number + place * options.index(chosen), place * len(options)
    return in_digits(number)


@lru_cache(maxsize=512)
def played_out(rules: Rules, seed: str, choices: str) -> Record:
    """Plays a whole game from its choices. It raises ValueError if any are left over."""
    record, number, throws = Record.new(["Anyone"], rules), from_digits(choices), 0
    while not (game := record.game).over:
        options = _options(game)
        number, index = divmod(number, len(options))
        if isinstance(chosen := options[index], int):
            throws = throws + 1 if game.mid_turn(0) else 1
            record = record.play(Roll(0, dice(seed, game.round, throws, chosen)))
        else:
            record = record.play(Flip(0, chosen))
    if number:
        raise ValueError("There are more choices than the game had")
    return record


def _options(game: Game) -> Sequence[int | tuple[int, ...]]:
    return sorted(game.flips(0)) or sorted(game.throws(0))


@lru_cache(maxsize=512)
def scores_from(rules: Rules, seed: str, choices: str) -> tuple[int, ...]:
    """Gives an attempt's score in each round. Every view of its challenge asks again."""
    return tuple(scores_in(played_out(rules, seed, choices)))


def scores_in(record: Record) -> list[int]:
    events = (event for _, _, after in record.steps() for event in after.events)
    return [event.number for event in events if event.kind == "score"]


def first_parting(one: Record, other: Record) -> tuple[Game, Action, Action] | None:
    """Gives the first position where two games with the same dice differ, and both choices."""
    pairs = zip(one.steps(), other.actions, strict=False)
    return next(((game, ours, theirs) for (game, ours, _), theirs in pairs if ours != theirs), None)
