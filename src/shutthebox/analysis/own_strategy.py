"""A programmer's own strategy: checking its shape, its every answer, and that it is steady."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from inspect import signature
from random import Random
from typing import Any, TypeVar

from shutthebox.analysis.strategies import HABITS, Habit, check_strategy
from shutthebox.engine.actions import Flip
from shutthebox.engine.box import Tiles, check_flip
from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import IllegalAction, InvalidRules, Unsolved
from shutthebox.engine.rules import Rules
from shutthebox.text.message import t
from shutthebox.text.safe import quoted
from shutthebox.text.values import listed

ChooseFlip = Callable[[Tiles, Dice, tuple[Tiles, ...]], Iterable[int]]
ChooseDice = Callable[[Tiles], int]
Answer = TypeVar("Answer")

_EARLY_REPEATS = 64  # Even a box with one choice in it must give a coin's toss away.


def habit_of(
    rules: Rules, strategy: str | ChooseFlip, dice: ChooseDice | None = None
) -> Habit | None:
    """Gives a bot's name or a function as the solvers take it. None is the perfect bot."""
    if callable(strategy):
        return _own_habit(rules, strategy, dice)
    if dice is not None:
        raise InvalidRules(t("A dice function goes with a strategy function of your own"))
    return HABITS.get(check_strategy(strategy))


def _own_habit(rules: Rules, choose_flip: ChooseFlip, choose_dice: ChooseDice | None) -> Habit:
    check_takes("strategy", choose_flip, "tiles", "throw", "flips")
    if choose_dice is not None:
        check_takes("dice", choose_dice, "tiles")

    def flip(to_flip: Tiles, dice: Dice, legal: tuple[Tiles, ...]) -> Tiles:
        return checked_flip(rules, to_flip, dice, choose_flip(to_flip, dice, legal))

    def count(to_flip: Tiles) -> int:
        assert choose_dice
        if (answer := choose_dice(to_flip)) not in (1, 2):
            wrong = t("With {tiles} open, the strategy chose {value} dice, not 1 or 2")
            raise IllegalAction(wrong.given(tiles=listed(to_flip), value=quoted(answer)))
        return int(answer)

    steady_flip, steady_count = _steady(flip, choose_flip), _steady(count, choose_dice)

    def flips(to_flip: Tiles, dice: Dice, legal: tuple[Tiles, ...]) -> list[Tiles]:
        return [(steady_flip if len(legal) > 1 else flip)(to_flip, dice, legal)]

    def counts(allowed: tuple[int, ...], to_flip: Tiles) -> list[int]:
        if choose_dice is None or len(allowed) == 1:
            return list(HABITS["highest"].counts(allowed, to_flip))
        return [steady_count(to_flip)]

    return Habit(flips, counts)


def _steady(ask: Callable[..., Answer], function: object) -> Callable[..., Answer]:
    """Wraps `ask`, so that it raises `Unsolved` if the function's answers depend on anything else.

    Exact odds take one answer for each position, which would be a mere sample from a strategy that
    is random or keeps state. So each question is put twice, and then some earlier ones again.
    """
    answered: list[tuple[tuple[Any, ...], Answer]] = []
    rng = Random(0)

    def ask_and_check(*position: Any) -> Answer:
        answered.append(latest := (position, ask(*position)))
        earlier = rng.choices(answered, k=max(1, _EARLY_REPEATS // len(answered)))
        for asked, answer in [latest, *earlier]:
            if (now := ask(*asked)) != answer:
                raise Unsolved(
                    f"{name_of(function)} has no exact odds, since it is random or keeps state: "
                    f"with {listed(asked[0])} open it chose {answer}, and then {now} in the same "
                    "position. Use simulate for it"
                )
        return latest[1]

    return ask_and_check


def takes(function: object, count: int) -> bool:
    """Says whether a function can be called with so many arguments."""
    try:
        with suppress(ValueError):  # Some that are built in do not say what they take.
            signature(function).bind(*range(count))  # type: ignore[arg-type]
    except TypeError:
        return False
    return True


def check_takes(name: str, function: object, *arguments: str) -> None:
    """Refuses a function of the wrong shape, which would otherwise fail far from the cause."""
    if not takes(function, len(arguments)):
        shape = ", ".join(arguments)
        raise TypeError(f"{name} must be a function of ({shape}), not {name_of(function)}")


def sees_whole_game(function: object) -> bool:
    """Says whether it takes (game, seat) or (tiles, throw, flips). Taking both is an error."""
    if not takes(function, 2):
        check_takes("A player that takes no (game, seat)", function, "tiles", "throw", "flips")
        return False
    if takes(function, 3):
        raise TypeError(
            f"{name_of(function)} could be a function of (game, seat) or of (tiles, throw, flips): "
            "make it take exactly two arguments or exactly three"
        )
    return True


def name_of(function: object) -> str:
    if isinstance(function, str):
        return function
    return getattr(function, "__name__", None) or quoted(function)


def checked_flip(rules: Rules, to_flip: Tiles, dice: Dice, answer: Any) -> Tiles:
    """Gives the flip that a user's function chose. If it is illegal, the error says where."""
    try:
        tiles = Flip(0, answer).tiles
        check_flip(rules, to_flip, dice, tiles)
    except IllegalAction as error:
        wrong = t("With {tiles} open and a roll of {dice}, the strategy chose {flip}. {cause}")
        where = {"tiles": listed(to_flip), "dice": dice}
        raise IllegalAction(wrong.given(**where, flip=quoted(answer), cause=error.text)) from None
    return tiles
