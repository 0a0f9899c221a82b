"""Every player's chance of winning, at any moment of a solved game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from math import fsum

from shutthebox.analysis.own_strategy import ChooseFlip, habit_of
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.aims import aim_for
from shutthebox.analysis.solver.coverage import check_solved
from shutthebox.analysis.solver.turn import Turn
from shutthebox.engine.dice import THROWS
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import Game
from shutthebox.engine.players import check_count
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.text.message import t
from shutthebox.text.safe import quoted


def win_chances(
    players: int | Sequence[str | ChooseFlip], rules: Rules = STANDARD, fair: bool = False
) -> list[float]:
    """Gives each player's share of the win. A number means so many perfect players.

    The first starts; or, in a `fair` match, each starts equally often.
    """
    if isinstance(players, str):
        wrong = t("The players must be a number or a list of strategies, not {value}")
        raise InvalidRules(wrong.given(value=quoted(players)))
    if isinstance(players, Iterable):
        habits = [habit_of(rules, each) for each in players]
        count = len(habits)
    else:
        habits, count = [], players
    check_count(rules, count)
    count = int(count)  # A cache takes 2.0 for 2, and would keep what was made from it.
    check_solved(rules, count, "shut")  # which is how a lone player wins
    aim = aim_for(rules, count, "shut")
    if not any(habits):
        return [1 / count] * count if fair and count > 1 else _from_the_start(aim)
    starters = range(count if fair else 1)
    in_order = cache(aim.head_to_head)  # Where a bot has several seats, some orders are the same.
    shares = [in_order((*habits[first:], *habits[:first])) for first in starters]
    return [fsum(shares[n][seat - n] for n in starters) / len(starters) for seat in range(count)]


def chances(aim: Aim, game: Game) -> list[float]:
    """Gives each seat's chance, with perfect play from here. The `aim` must be a chance."""
    seats = range(len(game.seats))
    if game.over:
        return [1 / len(game.winners) if seat in game.winners else 0.0 for seat in seats]
    if game.contenders:
        in_order, starts = _from_the_start(aim), _starting_chances(game).items()
        return [sum(chance * in_order[seat - first] for first, chance in starts) for seat in seats]
    seat = game.to_move[0]
    return aim.standings(game, seat, Turn(aim, game, seat, everyone=True).worth())


def _from_the_start(aim: Aim) -> list[float]:
    return chances(aim, Game.new(map(str, range(aim.players)), replace(aim.rules, first="listed")))


def _starting_chances(game: Game) -> dict[int, float]:
    """Gives each contender's chance to win the roll-off. Those who tie have equal shares."""
    waiting = [seat for seat in game.contenders if seat >= game.to_move[0]]
    thrown = {seat: sum(game.seats[seat].dice) for seat in game.contenders if seat not in waiting}
    best = max(thrown.values(), default=0)
    leaders = [seat for seat, total in thrown.items() if total == best]
    ties = {0: 1.0}  # the chance that so many have matched the leaders, and none has beaten them
    for _ in waiting:
        before, ties = ties, defaultdict(float)
        for matched, chance in before.items():
            for dice, ways in THROWS[2].items():
                if sum(dice) <= best:
                    ties[matched + (sum(dice) == best)] += chance * ways / 36
    lead = sum(chance / (len(leaders) + matched) for matched, chance in ties.items())
    rest = (1 - lead * len(leaders)) / len(waiting)
    return dict.fromkeys(leaders, lead) | dict.fromkeys(waiting, rest)
