"""The engine's speed, and what the light commands import."""

from random import Random

from bench.measure import python, report, seconds, times_slower
from shutthebox.engine.actions import Action, Flip, Roll
from shutthebox.engine.dice import throw
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.recordfile import dumps, loads
from shutthebox.engine.rules import Rules


def played(players: int, rules: Rules, seed: int = 0, most: int = 10**6) -> Record:
    """Plays a seeded game of random choices."""
    rng, names = Random(seed), [f"P{seat}" for seat in range(players)]
    game = Game.new(names, rules)
    actions: list[Action] = []
    while not game.over and len(actions) < most:
        seat = game.to_move[0]
        flips = game.flips(seat)
        dice = () if flips else throw(game.throws(seat)[-1], rng)
        actions.append(Flip(seat, rng.choice(flips)) if flips else Roll(seat, dice))
        game = game.play(actions[-1])
    return Record(game, tuple(actions))


def run() -> None:
    match = played(2, Rules(rounds=99, shut="scores-zero", stake=1))
    taken = seconds(lambda: match.first(len(match.actions)), 21)
    report("actions a second, two players", len(match.actions) / taken, "", least=50_000)

    long = played(40, Rules(rounds=99, shut="scores-zero"))
    short_text, long_text = dumps(long.first(2_500)), dumps(long.first(25_000))
    ratio = times_slower(lambda: loads(long_text), lambda: loads(short_text))
    report("time to replay 25,000 actions, against 2,500", ratio, "x", most=12)

    for command in (["--help"], ["replay", "-"]):
        log = python("-X", "importtime", "-m", "shutthebox", *command, typed=short_text).stderr
        heavy = sum(name in log for name in ("numpy", "shutthebox.server"))
        report(f"of NumPy and the server, loaded by {command[0]}", heavy, "", most=0)
