import json
from typing import Any

import click

from shutthebox.engine import rulebook
from shutthebox.engine.modes import mode_of
from shutthebox.terminal import flags
from shutthebox.terminal.values import Number, NumberRange
from shutthebox.terminal.waiting import progress_bar


@click.command()
@click.option(
    "--games", type=NumberRange(1, 10**15), default=10_000, metavar="N", help="Default: 10,000."
)
@flags.bot_flag
@flags.goal_flag
@click.option("--seed", type=Number(), metavar="N", help="Repeat a run.")
@flags.form_flags
@flags.rule_flags
def simulate(
    games: int,
    bots: tuple[str, ...],
    goal: str | None,
    seed: int | None,
    form: str | None,
    **chosen: Any,
) -> None:
    """Let bots play many games: one optimal bot, unless you name others."""
    from shutthebox.analysis.performance import HEADS
    from shutthebox.analysis.simulate import simulate
    from shutthebox.terminal.screen import Screen

    rules = flags.rules_from(chosen)
    bots = bots or ("optimal",) * mode_of(rules).players[0]
    if len(bots) > 1:
        flags.refuse_with("several bots", "with rivals, the aim is to win", goal=goal)
    with progress_bar("Simulating") as show:
        players = simulate(rules, bots, games, seed, goal or "score", show)
    if form == "json":
        click.echo(json.dumps({"games": games, "players": players}))
    elif form == "csv":
        flags.print_csv([list(players[0]), *(player.values() for player in players)])
    else:
        screen = Screen()
        screen.say(
            f"{games:,} {'game' if games == 1 else 'games'} · {rulebook.title(rules)}", "bold"
        )
        for seat, player in enumerate(players, 1):
            screen.say()
            screen.table([f"Player {seat}: {player.bot}", *HEADS], player.in_words())
