"""The coach: a player's choices, ranked, and put into words."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, cast

from shutthebox.analysis.measures import COUNTED, MEASURES, Measure, figure
from shutthebox.analysis.reasons import named, reason
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.aims import aim_for, aim_in, is_exact, is_solved
from shutthebox.analysis.solver.chances import chances
from shutthebox.analysis.solver.moves import Array, one_turn
from shutthebox.analysis.solver.turn import Turn
from shutthebox.analysis.thumb import Move
from shutthebox.engine.actions import Roll
from shutthebox.engine.box import Tiles, check_open, dice_allowed, flips
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.errors import IllegalAction, InvalidRules
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.notebook import table_html
from shutthebox.engine.record import NO_GOAL_WITH_RIVALS, Goal, check_goal
from shutthebox.engine.rules import Rules
from shutthebox.text.catalogue import ENGLISH, Catalogue
from shutthebox.text.message import Text, t
from shutthebox.text.values import joined

_INSTEAD = {
    "round_chance": t("This game is not solved exactly, so this plays to win the round."),
    "expected_score": t("This game is not solved exactly, so this aims for a low score."),
    "expected_throws": t("This game is not solved exactly, so this aims for the fewest rolls."),
}

# Translators: {move} is an instruction, such as "Shut 3 and 4" or "Roll one die".
_ALONE = {
    "win_chance": t("{move}: you win {best} of the time."),
    "shut_chance": t("{move}: you shut the box {best} of the time."),
    "expected_score": t("{move}: you score {best} on average."),
    "round_chance": t("{move}: you win the round {best} of the time."),
    "expected_throws": t("{move}: you need {best} more rolls on average."),
}
_AHEAD = {
    "win_chance": t("{move}: you win {best} of the time, against {next} with {other}."),
    "shut_chance": t("{move}: you shut the box {best} of the time, against {next} with {other}."),
    "expected_score": t("{move}: you score {best} on average, against {next} with {other}."),
    "round_chance": t("{move}: you win the round {best} of the time, against {next} with {other}."),
    "expected_throws": t(
        "{move}: you need {best} more rolls on average, against {next} with {other}."
    ),
}
_LEVEL = {
    "win_chance": t("{move}: you win {best} of the time, and much the same with {other}."),
    "shut_chance": t(
        "{move}: you shut the box {best} of the time, and much the same with {other}."
    ),
    "expected_score": t("{move}: you score {best} on average, and much the same with {other}."),
    "round_chance": t(
        "{move}: you win the round {best} of the time, and much the same with {other}."
    ),
    "expected_throws": t(
        "{move}: you need {best} more rolls on average, and much the same with {other}."
    ),
}


@dataclass(frozen=True)
class Choice:
    """A flip, or else a number of dice, and what it is worth in the advice's measure."""

    value: float
    flip: Tiles | None = None
    dice: int | None = None

    @property
    def move(self) -> Move:
        return self.flip or self.dice or 0

    @property
    def text(self) -> Text:
        return named(self.move)

    def __str__(self) -> str:
        return str(self.text)

    def to_dict(self) -> dict[str, Any]:
        what = {"flip": list(self.flip)} if self.flip else {"dice": self.dice}
        return {**what, "value": self.value}


if TYPE_CHECKING:  # A choice is one or the other, so a test of `flip` tells what `dice` is.

    class _OfFlip(Choice):
        flip: tuple[int, *tuple[int, ...]]
        dice: None

    class _OfDice(Choice):
        flip: None
        dice: int


@dataclass(frozen=True)
class Advice:
    """A player's choices, ranked."""

    measure: Measure
    exact: bool  # the measure is the player's real aim in this game
    choices: "tuple[_OfFlip | _OfDice, ...]"  # best first
    words: str
    rule: str | None = None  # the rule of thumb that finds the best choice, or "exception"
    lines: tuple[str, ...] = field(default=(), repr=False)  # `words`, with the reason first

    def __str__(self) -> str:
        return self.words

    def _repr_html_(self) -> str:
        rows = ((each, figure(self.measure, each.value, 2)) for each in self.choices)
        return table_html(self.words, ["Choice", MEASURES[self.measure]], rows)

    def to_dict(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name != "lines"}
        return own | {"choices": [choice.to_dict() for choice in self.choices]}


def hint(game: Game, seat: int, goal: str, catalogue: Catalogue = ENGLISH) -> Advice:
    """Ranks a seat's choices in a game, and says which is best and why."""
    return _advice(game, game.check_seat(seat), goal, is_exact(game, goal), catalogue)


def goal_for(players: int, given: str | None, otherwise: Goal = "score") -> Goal:
    """Gives a lone player's goal, or the usual one. With rivals, any goal is refused."""
    if given is not None and players > 1:
        raise InvalidRules(NO_GOAL_WITH_RIVALS)
    return otherwise if given is None else check_goal(given)


def fewest_players(rules: Rules) -> int:
    """Says how many are taken to be playing, when one turn under these rules is looked at alone."""
    return mode_of(one_turn(rules)).players[0]


def advise_box(
    rules: Rules,
    to_flip: Tiles,
    dice: Dice = (),
    goal: str = "score",
    catalogue: Catalogue = ENGLISH,
) -> Advice:
    """Advises on one turn at a box alone: as for a lone player, or else the first of two.

    It is exact only if it is what the coach would say in a whole game under these rules.
    """
    to_flip, turn_rules = check_open(rules, to_flip), replace(one_turn(rules), first="listed")
    if not to_flip:
        raise IllegalAction(t("The box is shut: there is nothing left to choose"))
    players = fewest_players(rules)
    solved = players in mode_of(rules).players and is_solved(rules, players, goal)
    game = Game.new(map(str, range(players)), turn_rules)
    game = replace(game, seats=tuple(seat._replace(open=to_flip) for seat in game.seats))
    if dice and not (game := game.play(Roll(0, dice))).flips(0):
        stuck = t("Nothing fits {throw}: you are stuck.", throw=sum(dice))
        return Advice(
            aim_for(turn_rules, players, goal).measure, solved, (), stuck.words(catalogue)
        )
    return _advice(game, 0, goal, solved, catalogue)


def throw_making(rules: Rules, to_flip: Tiles, total: int) -> Dice:
    """Gives a throw with this total. It is refused if other such throws would play differently."""
    counts = dice_allowed(rules, to_flip)
    throws = [dice for count in counts for dice in THROWS[count] if sum(dice) == total]
    if not throws:
        impossible = t("The dice allowed with these tiles open cannot make {total}", total=total)
        raise IllegalAction(impossible)
    earns = mode_of(rules).earns_turn
    if len({(flips(rules, to_flip, dice), earns(rules, False, dice)) for dice in throws}) > 1:
        example = "+".join(map(str, throws[-1]))
        faces = (
            t("The faces matter here: give them, as in {example}, or {total}+ for one die")
            if len(throws[0]) == 1
            else t("The faces matter here: give them, as in {example}")
        )
        raise IllegalAction(faces.given(example=example, total=total))
    return throws[-1]


def _advice(game: Game, seat: int, goal: str, solved: bool, catalogue: Catalogue) -> Advice:
    aim = aim_in(game, goal)
    ranked = choices(aim, game, seat)
    figures, notes = _recommend(aim.measure, ranked, game.opens(seat)), []
    if aim.measure == "shut_chance" and game.round < game.rules.rounds:
        notes.append(t("That counts the rounds still to come."))
    if not solved:
        alone = t("This game is not solved exactly, so this looks at one turn alone.")
        notes.append(_INSTEAD.get(aim.measure, alone))
    why = reason(Turn(aim, game, seat)) if len(ranked) > 1 else None
    because = [why.words] if why else []
    return Advice(
        aim.measure,
        solved,
        cast(Any, tuple(ranked)),
        joined([figures, *because, *notes]).words(catalogue),
        why.rule if why else None,
        tuple(each.words(catalogue) for each in (*because, joined([figures, *notes]))),
    )


def choices(aim: Aim, game: Game, seat: int) -> list[Choice]:
    if game.contenders and aim.measure not in COUNTED:
        return [Choice(chances(aim, game)[seat], dice=2)]
    return [choice for choice, _ in weighed(Turn(aim, game, seat))]


def weighed(turn: Turn) -> list[tuple[Choice, Array]]:
    """Lists each choice with its whole worth, best first."""
    flips = [(Choice(value(worth), flip=tiles), worth) for tiles, worth in turn.flips()]
    return flips or [(Choice(value(worth), dice=count), worth) for count, worth in turn.dice()]


def value(worth: Array) -> float:
    """Gives a worth as people know it. The solver counts a score as a loss."""
    return abs(float(worth[0]))


def _recommend(measure: Measure, ranked: list[Choice], opening: bool) -> Text:
    best, *others = ranked
    if best.flip:
        move = (t("Open {tiles}") if opening else t("Shut {tiles}")).given(tiles=best.text)
    else:
        move = t("Roll one die") if best.dice == 1 else t("Roll two dice")
    if not others:
        return _ALONE[measure].given(move=move, best=figure(measure, best.value))
    for decimals in range(3):  # as few as will tell the two apart
        mine, theirs = (figure(measure, each.value, decimals) for each in ranked[:2])
        if str(mine) != str(theirs):
            return _AHEAD[measure].given(move=move, best=mine, next=theirs, other=others[0].text)
    return _LEVEL[measure].given(move=move, best=figure(measure, best.value), other=others[0].text)
