"""The odds explorer: one position's choices, and each strategy's odds from there.

A position travels as a query of strings, which is also its address in the page.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypedDict

from shutthebox.analysis.coach import advise_box
from shutthebox.analysis.odds import Odds, bands, follow
from shutthebox.analysis.solver.chain import named_chain
from shutthebox.analysis.solver.coverage import check_turn_solved
from shutthebox.analysis.solver.moves import moves_for
from shutthebox.analysis.strategies import HABITS, STRATEGIES, check_strategy
from shutthebox.analysis.trials import play_out
from shutthebox.engine import box, rulebook
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import FACES, Dice, check_dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.options import Value
from shutthebox.engine.record import GOALS, check_goal
from shutthebox.engine.rules import TURN_OPTIONS, Rules, nonstandard
from shutthebox.reports.position_codes import code_for, position_of
from shutthebox.reports.setup import Option, form_fields
from shutthebox.text.catalogue import ENGLISH, Catalogue
from shutthebox.text.message import Text, t
from shutthebox.text.safe import quoted


class Figures(TypedDict):
    shut_chance: float
    expected_score: float


class FlipFigures(Figures):
    flip: Tiles


class StrategyFigures(Figures):
    name: str
    picks: list[Tiles]  # the flips that it chooses evenly among


class Playable(TypedDict):
    grid: list[list[bool]]  # whether each throw fits: six rows of six, or one row for one die
    fraction: str


class Explored(TypedDict):
    options: list[Option]
    title: Text
    rules: dict[str, Value]
    goals: Mapping[str, Text]
    goal: str
    tiles: Tiles
    fresh: Tiles
    open: Tiles
    dice: Dice
    throws: tuple[int, ...]
    code: str
    playable: list[Playable]
    words: Text | str
    flips: list[FlipFigures]
    strategies: list[StrategyFigures]
    bands: Sequence[tuple[Text | str, Sequence[float]]]  # of scores, with each one's chance


class Batch(TypedDict):
    counts: list[float]  # of turns in each band
    shuts: float
    points: float


class Trial(Figures):
    bands: list[tuple[Text | str, float]]  # each range of scores, and its exact chance
    batches: list[Batch]


def query_for(rules: Rules, to_flip: Tiles, dice: Dice, goal: str) -> dict[str, str]:
    chosen = nonstandard(rules).items()
    query = {name: str(value).lower() for name, value in chosen if name in TURN_OPTIONS}
    tiles, thrown = (",".join(map(str, numbers)) for numbers in (to_flip, dice))
    return query | {"open": tiles, "roll": thrown, "goal": goal}


def explore(query: Mapping[str, str], catalogue: Catalogue = ENGLISH) -> Explored:
    return _findings(_position_in(query), catalogue)


def _position_in(query: Mapping[str, str]) -> "_Position":
    if "code" in query:
        query = query_for(*position_of(query["code"]))
    check_goal(goal := query.get("goal", "score"))
    rules = Rules.from_dict({name: _value(query[name]) for name in TURN_OPTIONS if name in query})
    check_turn_solved(rules)
    to_flip = _numbers(query["open"]) if "open" in query else box.fresh_box(rules)
    return _Position.checked(rules, to_flip, _numbers(query.get("roll", "")), goal)


def _value(text: str) -> object:
    words: dict[str, object] = {"true": True, "false": False}
    return int(text) if text.isdecimal() and len(text) < 9 else words.get(text, text)


def _numbers(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not all(part.isdecimal() and len(part) < 9 for part in parts):
        wrong = t("Tiles and dice are numbers with commas between, not {value}", value=quoted(text))
        raise IllegalAction(wrong)
    return tuple(map(int, parts))


class _Position(NamedTuple):
    rules: Rules
    to_flip: Tiles
    dice: Dice  # none if the throw is still to come
    goal: str

    @staticmethod
    def checked(rules: Rules, to_flip: Tiles, dice: Dice, goal: str) -> "_Position":
        to_flip = box.check_open(rules, to_flip)
        if dice:
            check_dice(dice)
        if len(dice) not in box.dice_allowed(rules, to_flip) or not to_flip:
            dice = ()  # The tiles have changed under the throw.
        return _Position(rules, to_flip, dice, goal)

    def picks(self, strategy: str) -> list[Tiles]:
        """Gives the flips that a strategy chooses evenly among."""
        if not (flips := self.dice and box.flips(self.rules, self.to_flip, self.dice)):
            return []
        if strategy in HABITS:
            return list(HABITS[strategy].flips(self.to_flip, self.dice, flips))
        return [each.flip for each in advise_box(*self).choices[:1] if each.flip]

    def starts(self, picks: list[Tiles]) -> list[int]:
        moves = moves_for(self.rules)
        unflipped = moves.number[self.to_flip] + (moves.count if self.dice else 0)
        return [moves.number[box.without(self.to_flip, tiles)] for tiles in picks] or [unflipped]

    def after(self, strategy: str, picks: list[Tiles]) -> Odds[Any]:
        chain = named_chain(self.rules, strategy, self.goal, False)
        return follow(moves_for(self.rules), chain, self.starts(picks))


def _findings(position: _Position, catalogue: Catalogue) -> Explored:
    rules, to_flip, dice, goal = position
    advice = advise_box(*position, catalogue) if to_flip else None
    picks = {name: position.picks(name) for name in STRATEGIES}
    turns = {name: position.after(name, picks[name]) for name in STRATEGIES}
    counts = box.dice_allowed(rules, to_flip)
    return {
        "options": form_fields(TURN_OPTIONS),
        "title": rulebook.title(rules),
        "rules": rules.to_dict(),
        "goals": GOALS,
        "tiles": box.full_box(rules),
        "fresh": box.fresh_box(rules),
        "open": to_flip,
        "dice": dice,
        "goal": goal,
        "code": code_for(*position),
        "throws": counts,
        "playable": [_playable(rules, to_flip, count) for count in counts[::-1] if to_flip],
        "words": advice.words if advice else t("The box is shut."),
        "flips": [
            {"flip": choice.flip, **_figures(position.after("optimal", [choice.flip]))}
            for choice in (advice.choices if advice else ())
            if choice.flip
        ],
        "strategies": [
            {"name": name, "picks": picks[name], **_figures(turn)} for name, turn in turns.items()
        ],
        "bands": bands(list(turns.values()), most=12),
    }


def _playable(rules: Rules, to_flip: Tiles, count: int) -> Playable:
    rows = [(first,) for first in FACES] if count == 2 else [()]
    grid = [[bool(box.flips(rules, to_flip, (*row, face))) for face in FACES] for row in rows]
    return {"grid": grid, "fraction": str(Fraction(sum(map(sum, grid)), 6**count))}


def trial(query: Mapping[str, str], strategy: str, turns: int) -> Trial:
    """Plays turns out with dice, in ten batches, and sets them beside their exact odds."""
    position = _position_in(query)
    moves, picks = moves_for(position.rules), position.picks(check_strategy(strategy))
    chain = named_chain(position.rules, strategy, position.goal, False)
    scores = play_out(moves, chain, position.starts(picks), turns)
    tenths = (scores[n::10] for n in range(10))
    batches = [Odds(each.count(0), sum(each), dict(Counter(each))) for each in tenths]
    banded = bands([exact := position.after(strategy, picks), *batches], most=24)
    return {
        **_figures(exact),
        "bands": [(label, chances[0]) for label, chances in banded],
        "batches": [
            {
                "counts": [counts[n] for _, counts in banded],
                "shuts": each.shut_chance,
                "points": each.expected_score,
            }
            for n, each in enumerate(batches, 1)
        ],
    }


def _figures(turn: Odds[Any]) -> Figures:
    return {"shut_chance": float(turn.shut_chance), "expected_score": float(turn.expected_score)}
