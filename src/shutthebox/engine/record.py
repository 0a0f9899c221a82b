"""A game with its history. Saving, resuming, undoing and reviewing are all replays of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from shutthebox.engine.actions import Action, Flip
from shutthebox.engine.errors import IllegalAction, InvalidRecord, InvalidRules
from shutthebox.engine.game import Game, check_whole_turns
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.engine.words import listed, quoted

DICE_KINDS = {
    "app": "The app throws the dice",
    "real": "You throw real dice, and enter each throw",
    "score-only": "You play on a wooden box, and enter the tiles left",
}
GOALS = {"score": "The lowest score", "shut": "Shutting the box"}


@dataclass(frozen=True, repr=False)
class Record:
    """An immutable list of actions, with the game that they lead to. Begin with `Record.new`."""

    game: Game
    actions: tuple[Action, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict, hash=False)  # optional keys, as read
    player_notes: Mapping[int, Mapping[str, Any]] = field(default_factory=dict, hash=False)

    @classmethod
    def new(
        cls, players: Iterable[str] = ("You",), rules: Rules = STANDARD, *, goal: str = "score"
    ) -> Self:
        """`goal` is for a lone player."""
        check_goal(goal)
        game = Game.new(players, rules)
        if len(game.players) > 1 and goal != "score":
            raise InvalidRules("A goal is for a lone player: with rivals, the aim is to win")
        return cls(game, notes={"goal": goal} if len(game.players) == 1 else {})

    def __repr__(self) -> str:
        return f"<Record of {len(self.actions)} actions: {self.game}>"

    @property
    def goal(self) -> str:
        """What a lone player aims at."""
        return "shut" if self.notes.get("goal") == "shut" else "score"

    def play(self, *actions: Action) -> Self:
        """The record with these actions added. Raises `IllegalAction` if one is not allowed."""
        game = self.game
        for action in actions:
            game = game.play(action)
        return replace(self, game=game, actions=self.actions + actions)

    def first(self, count: int) -> Self:
        """The record as it stood after its first `count` actions."""
        start = Game.new(self.game.players, self.game.rules)
        return replace(self, game=start, actions=()).play(*self.actions[:count])

    def steps(self) -> Iterator[tuple[Game, Action, Game]]:
        """Each action, between the game before it and the game after."""
        before = self.first(0).game
        for action in self.actions:
            after = before.play(action)
            yield before, action, after
            before = after


def seated(
    players: Iterable[str],
    bots: Mapping[int, str],
    rules: Rules,
    dice: str,
    goal: str,
    **notes: Any,
) -> Record:
    """A new record for people and bots who play with this kind of dice."""
    record = Record.new(players, rules_for(dice, rules), goal=goal)
    player_notes = {seat: {"bot": bot} for seat, bot in bots.items()}
    return replace(record, notes={"dice": dice, **record.notes, **notes}, player_notes=player_notes)


def rules_for(dice: str, rules: Rules) -> Rules:
    """Those who keep only the score have settled who starts already."""
    if dice != "score-only":
        return rules
    check_whole_turns(rules)
    return replace(rules, first="listed")


def check_goal(goal: str) -> None:
    if goal not in GOALS:
        raise InvalidRules(f"The goal must be {listed(GOALS, 'or')}, not {quoted(goal)}")


def dice_kind(record: Record) -> str:
    kind = record.notes.get("dice", "app")
    if not isinstance(kind, str) or kind not in DICE_KINDS:
        raise InvalidRecord(f"The record's dice must be {listed(DICE_KINDS, 'or')}")
    return kind


def enters_whole_turn(game: Game, seat: int, dice: str) -> bool:
    """Whether a person at this seat is to say what was left. A turn that a bot began for them
    goes on throw by throw."""
    return dice == "score-only" and seat in game.to_move and not game.mid_turn(seat)


def undo_point(record: Record, bots_from: Mapping[int, int]) -> int:
    """The index of the action that an undo takes back, with any bots' actions since.

    `bots_from` has each seat that a bot is playing, and the index from which it has been.
    """
    for index in reversed(range(len(record.actions))):
        action = record.actions[index]
        by_bot = index >= bots_from.get(action.seat, len(record.actions))
        if dice_kind(record) == "app" and (by_bot or not isinstance(action, Flip)):
            raise IllegalAction("Only a flip can be taken back, and only until the next throw")
        if not by_bot:
            return index
    raise IllegalAction("There is nothing to take back")
