"""Bots playing many games, with the exact answer beside the estimate where there is one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from typing import cast

import numpy as np

from shutthebox.analysis.bots import bot_action
from shutthebox.analysis.odds import odds
from shutthebox.analysis.own_strategy import ChooseFlip, checked_flip, name_of, sees_whole_game
from shutthebox.analysis.performance import Estimate, Performance, Simulation
from shutthebox.analysis.solo import BATCH, Turns
from shutthebox.analysis.solver.aims import is_solved
from shutthebox.analysis.solver.chain import named_chain
from shutthebox.analysis.solver.chances import win_chances
from shutthebox.analysis.solver.coverage import aim_kind, check_turn_solved
from shutthebox.analysis.solver.lone import LowScore
from shutthebox.analysis.solver.moves import moves_for, one_turn
from shutthebox.analysis.strategies import check_strategy
from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.dice import throw
from shutthebox.engine.errors import IllegalAction, ShutTheBoxError, Unsolved
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.orders import ORDERS
from shutthebox.engine.record import check_lone_goal
from shutthebox.engine.rules import Rules
from shutthebox.text.message import number, t
from shutthebox.text.safe import quoted

Z = 1.959964  # for 95% confidence
MAX_ACTIONS = 1_000_000  # in one game. Nothing in the rules makes a long game end.

Progress = Callable[[float], None]  # told the share of the games that have been played
Choose = Callable[[Game, int], Iterable[int] | int | None]  # a flip, or how many dice, or the usual
Player = str | ChooseFlip | Choose


@dataclass
class _Tally:
    wins: float = 0
    shuts: int = 0
    scores: Counter[int] = field(default_factory=Counter)  # of finished turns


def simulate(
    rules: Rules,
    players: Sequence[Player],
    games: int,
    seed: int | None = None,
    goal: str = "score",
    progress: Progress = lambda share: None,
) -> Simulation:
    start = Game.new(map(str, range(len(players))), rules)
    playing, known = zip(*map(_played_and_known, players), strict=True)
    check_lone_goal(goal, len(players))
    if len(players) == 1 and isinstance(players[0], str):
        tallies = [_alone(rules, players[0], games, Random(seed), goal, progress)]
    else:
        tallies = _through_the_engine(start, playing, games, Random(seed), progress)
    results, wins = Simulation(), _exact_wins(rules, known, goal)
    for seat, tally in enumerate(tallies):
        shut, score = _exact_turn(rules, known[seat], len(players), goal)
        scored = tally.scores and mode_of(rules).scored
        results.append(
            Performance(
                name_of(players[seat]),
                win_rate=_rate(tally.wins, games, wins[seat]),
                shut_rate=_rate(tally.shuts, tally.scores.total(), shut),
                mean_score=_mean(tally.scores, score) if scored else None,
            )
        )
    return results


def _played_and_known(player: Player) -> tuple[str | Choose, str | ChooseFlip | None]:
    """Gives a player in two forms: for the engine, and for the solvers if they can value it."""
    if not callable(player):
        return check_strategy(player), player
    if sees_whole_game(player):
        return cast(Choose, player), None
    strategy = partial(cast(ChooseFlip, player))  # which a cache can hash

    def choose(game: Game, seat: int) -> Iterable[int] | None:
        flips, dice = game.flips(seat), tuple(sorted(game.seats[seat].dice))
        return strategy(game.to_flip(seat), dice, flips) if flips else None

    return choose, strategy


def _alone(
    rules: Rules, bot: str, games: int, rng: Random, goal: str, progress: Progress
) -> _Tally:
    check_turn_solved(rules)
    moves, mode = moves_for(rules), mode_of(rules)
    chain = named_chain(one_turn(rules), bot, goal, False)
    turns = Turns(chain, moves.count, np.random.default_rng(rng.getrandbits(128)))
    ended, wins = np.zeros(moves.count, np.int64), 0
    for done in range(0, games, 16 * BATCH):
        batch, won = min(16 * BATCH, games - done), 0
        for _ in range(mode.rounds(rules) or 1):
            if not mode.shut_wins(rules):  # Those who have won play on.
                ended += turns.play(won)
            endings = turns.play(batch - won)
            ended += endings
            won += int(endings[0])
        wins += won
        progress((done + batch) / games)
    tally = _Tally(wins, int(ended[0]))
    for score, count in zip(moves.scores.tolist(), ended.tolist(), strict=True):
        tally.scores[score] += count
    return tally


def _through_the_engine(
    start: Game, players: Sequence[str | Choose], games: int, rng: Random, progress: Progress
) -> list[_Tally]:
    tallies = [_Tally() for _ in players]
    for done in range(1, games + 1):
        game = start
        for _ in range(MAX_ACTIONS):
            seat = game.to_move[0]
            game = game.play(_action(game, seat, players[seat], rng))
            if any(event.kind in ("stuck", "shut") for event in game.events):
                scored = sum(event.number for event in game.events if event.kind == "score")
                tallies[seat].scores[scored] += 1
            if game.over:
                break
        else:
            endless = t("A game was still going after {actions} actions")
            raise ShutTheBoxError(endless.given(actions=number(MAX_ACTIONS)))
        for seat, tally in enumerate(tallies):
            tally.wins += 1 / len(game.winners) if seat in game.winners else 0
            tally.shuts += game.seats[seat].shuts
        progress(done / games)
    return tallies


def _action(game: Game, seat: int, player: str | Choose, rng: Random) -> Action:
    """Gives a player's next action. A function is asked only where there is a choice."""
    if isinstance(player, str):
        return bot_action(game, seat, player, rng)
    flips = game.flips(seat)
    if len(flips or game.throws(seat)) == 1 or (answer := player(game, seat)) is None:
        return bot_action(game, seat, "highest", rng)
    answer = rng.choice([answer])  # A bot draws here too, so one seed gives both the same dice.
    if flips:
        dice = game.seats[seat].dice
        return Flip(seat, checked_flip(game.rules, game.to_flip(seat), dice, answer))
    if isinstance(answer, Iterable):
        raise IllegalAction(t("The choice is of one die or two, not {value}", value=quoted(answer)))
    return Roll(seat, throw(answer, rng))


def _exact_wins(
    rules: Rules, players: Sequence[str | ChooseFlip | None], goal: str
) -> Sequence[float | None]:
    """Gives each seat's exact share of the win, or None where that is not known."""
    bots, count = tuple(each for each in players if each is not None), len(players)
    if count == 1:
        shut, _ = _exact_turn(rules, players[0], 1, goal)
        return [None if shut is None else 1 - (1 - shut) ** (mode_of(rules).rounds(rules) or 1)]
    if len(bots) < count or not is_solved(rules, count):
        return [None] * count
    try:
        return win_chances(bots, rules, fair=rules.first != "listed")  # A roll-off favours nobody.
    except Unsolved:  # One of them is random, or keeps state.
        return [None] * count


def _exact_turn(
    rules: Rules, player: str | ChooseFlip | None, players: int, goal: str
) -> tuple[float | None, float | None]:
    """Gives a player's exact chance to shut and mean score.

    They are known if it ignores its rivals, and no turn can be cut short.
    """
    whole_turns = mode_of(rules).scored and ORDERS[rules.order].whole_turns
    minds_rivals = (
        player == "optimal" and players > 1 and aim_kind(rules, players, goal) is not LowScore
    )
    if player is not None and (players == 1 or (whole_turns and not minds_rivals)):
        with suppress(Unsolved):
            turn = odds(rules, strategy=player, goal=goal)
            return float(turn.shut_chance), float(turn.expected_score)
    return None, None


def _rate(hits: float, tries: int, known: float | None) -> Estimate:
    """Estimates a rate by Wilson's interval, which stays honest near 0 and 1."""
    middle = (hits + Z**2 / 2) / (tries + Z**2)
    rate = hits / max(tries, 1)
    half = Z * sqrt(max(0, hits * (1 - rate)) + Z**2 / 4) / (tries + Z**2)
    return Estimate(rate, max(0, middle - half), min(1, middle + half), known)


def _mean(scores: Counter[int], known: float | None) -> Estimate:
    turns = scores.total()
    mean = sum(score * count for score, count in scores.items()) / turns
    if turns == 1:  # One score says nothing of their spread.
        return Estimate(mean, None, None, known)
    spread = sum((score - mean) ** 2 * count for score, count in scores.items())
    half = Z * sqrt(spread / (turns - 1) / turns)
    return Estimate(mean, max(0, mean - half), mean + half, known)
