import json
from typing import TYPE_CHECKING, Any

import click

from shutthebox.engine import rulebook
from shutthebox.engine.modes import mode_of
from shutthebox.terminal import flags
from shutthebox.terminal.values import Number, NumberRange
from shutthebox.text.values import percent

if TYPE_CHECKING:
    from shutthebox.analysis.simulate import Estimate

_ENDINGS = ("", "_low", "_high", "_exact")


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
    from shutthebox.analysis.simulate import simulate
    from shutthebox.terminal.screen import Screen, progress_bar

    rules = flags.rules_from(chosen)
    bots = bots or ("optimal",) * mode_of(rules).players[0]
    if len(bots) > 1:
        flags.refuse_with("several bots", "with rivals, the aim is to win", goal=goal)
    with progress_bar(games) as advance:
        results = [
            each._asdict() for each in simulate(rules, bots, games, seed, goal or "score", advance)
        ]
    players = [{"bot": bot, **_flat(result)} for bot, result in zip(bots, results, strict=True)]
    if form == "json":
        click.echo(json.dumps({"games": games, "players": players}))
    elif form == "csv":
        flags.print_csv([list(players[0]), *(player.values() for player in players)])
    else:
        screen = Screen()
        screen.say(
            f"{games:,} {'game' if games == 1 else 'games'} · {rulebook.title(rules)}", "bold"
        )
        for seat, (bot, result) in enumerate(zip(bots, results, strict=True), 1):
            screen.say()
            heads = [f"Player {seat}: {bot}", "Estimate", "95% interval", "Exact"]
            screen.table(heads, (_row(key, each) for key, each in result.items() if each))


def _flat(result: dict[str, "Estimate | None"]) -> dict[str, float | None]:
    return {
        key + ending: number
        for key, estimate in result.items()
        for ending, number in zip(_ENDINGS, estimate or [None] * 4, strict=True)
    }


def _row(key: str, estimate: "Estimate") -> list[str]:
    label = {"win_rate": "Games won", "shut_rate": "Turns shut", "mean_score": "Score a turn"}[key]
    value, low, high, known = (
        "-" if each is None else f"{each:,.3f}" if key == "mean_score" else str(percent(each, 2))
        for each in estimate
    )
    return [label, value, low if estimate.low is None else f"{low} to {high}", known]
