"""A game with its history. Saving, resuming, undoing and reviewing are all replays of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, cast

from shutthebox.engine.actions import Action
from shutthebox.engine.errors import InvalidRules, expect
from shutthebox.engine.game import Game
from shutthebox.engine.players import DEFAULT_NAME
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.text.message import t
from shutthebox.text.safe import quoted
from shutthebox.text.values import either

Goal = Literal["score", "shut"]
GOALS = {"score": t("The lowest score"), "shut": t("Shutting the box")}
NO_GOAL_WITH_RIVALS = t("A goal is for a lone player: with rivals, the aim is to win")


@dataclass(frozen=True, repr=False)
class Record:
    """An immutable list of actions, with the game that they lead to. Begin with `Record.new`."""

    game: Game
    actions: tuple[Action, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict, hash=False)  # optional keys, as read
    player_notes: Mapping[int, Mapping[str, Any]] = field(default_factory=dict, hash=False)

    @classmethod
    def new(
        cls,
        players: Iterable[str] = (DEFAULT_NAME,),
        rules: Rules = STANDARD,
        *,
        goal: Goal = "score",
    ) -> Self:
        """Begins a record with no actions. Only a lone player can choose a `goal`."""
        game = Game.new(players, rules)
        check_lone_goal(goal, len(game.players))
        return cls(game, notes={"goal": goal} if len(game.players) == 1 else {})

    def __repr__(self) -> str:
        return f"<Record of {len(self.actions)} actions: {self.game}>"

    def _repr_html_(self) -> str:
        return self.game._repr_html_()

    @property
    def goal(self) -> Goal:
        """What a lone player aims at."""
        return "shut" if self.notes.get("goal") == "shut" else "score"

    def play(self, *actions: Action) -> Self:
        """Gives the record with these actions added, or raises `IllegalAction`."""
        game = self.game
        for action in actions:
            game = game.play(action)
        return replace(self, game=game, actions=self.actions + actions)

    def first(self, count: int) -> Self:
        """Gives the record as it stood after its first `count` actions."""
        if count is not None and not hasattr(count, "__index__"):
            expect("count", count, int, "a number of actions")
        start = Game.new(self.game.players, self.game.rules)
        return replace(self, game=start, actions=()).play(*self.actions[:count])

    def steps(self) -> Iterator[tuple[Game, Action, Game]]:
        """Yields each action, between the game before it and the game after."""
        before = self.first(0).game
        for action in self.actions:
            after = before.play(action)
            yield before, action, after
            before = after


def check_goal(goal: object) -> Goal:
    if not isinstance(goal, str) or goal not in GOALS:
        unknown = t("The goal must be {allowed}, not {value}", allowed=either(GOALS))
        raise InvalidRules(unknown.given(value=quoted(goal)))
    return cast(Goal, goal)


def check_lone_goal(goal: str, players: int) -> None:
    check_goal(goal)
    if players > 1 and goal != "score":
        raise InvalidRules(NO_GOAL_WITH_RIVALS)
