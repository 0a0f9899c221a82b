"""One position seen from every side: its choices, and the three strategies' odds from there."""

from typing import Any

from shutthebox.analysis.chain import named_chain
from shutthebox.analysis.coach import advise_box
from shutthebox.analysis.moves import moves_for
from shutthebox.analysis.odds import Odds, bands, follow
from shutthebox.analysis.strategies import HABITS, STRATEGIES
from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice, check_dice
from shutthebox.engine.rules import Rules


def explore(rules: Rules, left: Tiles, dice: Dice, goal: str) -> dict[str, Any]:
    """`rules` are those of one turn. With no `dice`, the throw is still to come."""
    moves, left = moves_for(rules), box.check_tiles(rules, left)
    if dice:
        check_dice(dice)
    if len(dice) not in box.dice_allowed(rules, left) or not left:
        dice = ()  # The tiles have changed under the throw.
    advice = advise_box(rules, left, dice, goal) if left else None
    choices = advice.choices if advice else ()
    flips = box.flips(rules, left, dice) if dice else ()

    def after(strategy: str, picks: list[Tiles]) -> Odds:
        starts = [moves.number[box.without(left, tiles)] for tiles in picks]
        unflipped = moves.number[left] + (moves.count if dice else 0)
        return follow(moves, named_chain(rules, strategy, goal, False), starts or [unflipped])

    picks = {name: list(HABITS[name].flips(left, dice, flips)) if flips else [] for name in HABITS}
    picks["optimal"] = [choice.flip for choice in choices[:1] if choice.flip]
    turns = {name: after(name, picks[name]) for name in STRATEGIES}
    return {
        "tiles": box.full_box(rules),
        "open": left,
        "dice": dice,
        "goal": goal,
        "throws": box.dice_allowed(rules, left),
        "words": advice.words if advice else "The box is shut.",
        "flips": [
            {"flip": choice.flip, **_figures(after("optimal", [choice.flip]))}
            for choice in choices
            if choice.flip
        ],
        "strategies": [
            {"name": name, "picks": picks[name], **_figures(turn)} for name, turn in turns.items()
        ],
        "bands": bands(list(turns.values()), most=12),
    }


def _figures(turn: Odds) -> dict[str, float]:
    return {"shut_chance": float(turn.shut_chance), "expected_score": float(turn.expected_score)}
