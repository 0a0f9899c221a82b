"""The coach: a player's choices, ranked, and put into words."""

from dataclasses import dataclass, replace
from typing import Any

from shutthebox.analysis.aims import Aim, Measure, aim_for
from shutthebox.analysis.chances import chances
from shutthebox.analysis.moves import Array, one_turn
from shutthebox.analysis.turn import Turn
from shutthebox.engine.actions import Roll
from shutthebox.engine.box import Tiles, check_tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules, seats_allowed
from shutthebox.engine.words import listed, percent

MEASURES = {
    "win_chance": "Chance to win",
    "shut_chance": "Chance to shut",
    "expected_score": "Expected score",
}


@dataclass(frozen=True)
class Choice:
    """A flip, or else a number of dice, and what it is worth in the advice's measure."""

    value: float
    flip: Tiles | None = None
    dice: int | None = None

    def __str__(self) -> str:
        return listed(self.flip) if self.flip else "one die" if self.dice == 1 else "two dice"

    def to_dict(self) -> dict[str, Any]:
        what = {"flip": list(self.flip)} if self.flip else {"dice": self.dice}
        return {**what, "value": self.value}


@dataclass(frozen=True)
class Advice:
    measure: Measure
    exact: bool  # the measure is the player's real aim in this game
    choices: tuple[Choice, ...]  # best first
    words: str

    def __str__(self) -> str:
        return self.words

    def to_dict(self) -> dict[str, Any]:
        choices = [choice.to_dict() for choice in self.choices]
        return {**vars(self), "choices": choices}


def advise(game: Game, seat: int | None = None, *, goal: str = "score") -> Advice:
    """Ranks a seat's choices: by default, the next seat's. `goal` is for a lone player."""
    if not isinstance(game, Game):
        raise TypeError("advise takes a Game, such as record.game")
    seat = game.check_seat(game.next_seat if seat is None else seat)
    aim = aim_for(game.rules, len(game.seats), goal)
    ranked = choices(aim, game, seat)
    words = _words(aim.measure, ranked, "Open" if game.opens(seat) else "Shut")
    if not aim.exact:
        words += " This game is not solved exactly, so this aims for a low score."
    return Advice(aim.measure, aim.exact, tuple(ranked), words)


def advise_box(rules: Rules, left: Tiles, dice: Dice = (), goal: str = "score") -> Advice:
    """Advice on a box alone: as for a lone player, or in the long game for the shutter."""
    left, alone = check_tiles(rules, left), one_turn(rules)
    if not left:
        raise IllegalAction("The box is shut: there is nothing left to choose")
    game = Game.new(map(str, range(seats_allowed(alone)[0])), replace(alone, first="listed"))
    game = replace(game, seats=tuple(seat._replace(open=left) for seat in game.seats))
    measure = aim_for(game.rules, len(game.seats), goal).measure
    if dice and not (game := game.play(Roll(0, dice))).flips(0):
        return Advice(measure, True, (), f"No flip fits {sum(dice)}: you are stuck.")
    return replace(advise(game, goal=goal), exact=rules.mode != "elimination")


def choices(aim: Aim, game: Game, seat: int) -> list[Choice]:
    if game.contenders and aim.measure == "win_chance":
        return [Choice(chances(aim, game)[seat], dice=2)]
    return [choice for choice, _ in weighed(Turn(aim, game, seat))]


def weighed(turn: Turn) -> list[tuple[Choice, Array]]:
    """Each choice with its whole worth, best first."""
    flips = [(Choice(value(worth), flip=tiles), worth) for tiles, worth in turn.flips()]
    return flips or [(Choice(value(worth), dice=count), worth) for count, worth in turn.dice()]


def value(worth: Array) -> float:
    """A worth as people know it. The solver counts a score as a loss."""
    return abs(float(worth[0]))


def figure(measure: Measure, number: float, places: int = 0) -> str:
    return f"{number:,.{places + 1}f}" if measure == "expected_score" else percent(number, places)


def _words(measure: Measure, ranked: list[Choice], verb: str) -> str:
    best, *others = ranked
    worth = {
        "win_chance": "you win {} of the time",
        "shut_chance": "you shut the box {} of the time",
        "expected_score": "you score {} on average",
    }[measure]
    do = f"{verb if best.flip else 'Throw'} {best}"
    for places in range(3) if others else ():
        mine, theirs = (figure(measure, each.value, places) for each in ranked[:2])
        if mine != theirs:
            return f"{do}: {worth.format(mine)}, against {theirs} with {others[0]}."
    beside = f", and much the same with {others[0]}" if others else ""
    return f"{do}: {worth.format(figure(measure, best.value))}{beside}."
