import json
from typing import TYPE_CHECKING, Any

import click

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine import rulebook
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules
from shutthebox.terminal import flags
from shutthebox.terminal.values import Number, Word
from shutthebox.terminal.waiting import progress_bar
from shutthebox.text.values import percent

if TYPE_CHECKING:
    from shutthebox.analysis.odds import Odds

_WAYS = {"thumb": "by the rules of thumb", "highest": "highest tile first", "random": "at random"}


@click.command()
@flags.open_flag
@flags.goal_flag
@click.option("--strategy", type=Word(STRATEGIES), help="Default: optimal.")
@click.option("--exact", is_flag=True, default=None, help="Give fractions.")
@click.option("--players", type=Number(), metavar="N", help="Solve a game between perfect players.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    type=Word(STRATEGIES),
    help="Solve a game between bots. Repeat it for each, in playing order.",
)
@click.option("--fair", is_flag=True, help="With --bot: each starts equally often.")
@click.option(
    "--policy", is_flag=True, help="List every choice in a turn, or a strategy's, as CSV."
)
@click.option("--beat", type=Number(), metavar="N", help="With --policy: aim to score under N.")
@flags.form_flags
@flags.rule_flags
def odds(
    tiles_open: str | None,
    goal: str | None,
    strategy: str | None,
    exact: bool | None,
    players: int | None,
    bots: tuple[str, ...],
    fair: bool,
    policy: bool,
    beat: int | None,
    form: str | None,
    **chosen: Any,
) -> None:
    """Give the exact odds of one turn, or of a whole game."""
    from shutthebox.analysis.odds import odds

    rules = flags.rules_from(chosen)
    one_way = {"open": tiles_open, "strategy": strategy, "exact": exact}
    if fair and not bots:
        raise click.UsageError("--fair goes with --bot")
    if policy:
        others = {"open": tiles_open, "exact": exact, "players": players, "bot": bots}
        flags.refuse_with("--policy", "that lists every choice", **others)
        _policy(rules, goal or "score", beat, strategy, form)
        return
    if beat is not None:
        raise click.UsageError("--beat goes with --policy")
    if players is not None:
        reason = "that solves a whole game, between perfect players"
        flags.refuse_with("--players", reason, **one_way, goal=goal, bot=bots)
    if players is not None or bots:
        flags.refuse_with("--bot", "that solves a whole game", **one_way, goal=goal)
        _whole_game(rules, bots if players is None else players, fair, form)
        return
    start = None if tiles_open is None else flags.tiles_from(tiles_open, rules)
    goal, strategy = goal or "score", strategy or "optimal"
    with progress_bar():
        turn = odds(rules, open=start, goal=goal, strategy=strategy, exact=bool(exact))
    if form == "json":
        click.echo(json.dumps(turn.to_dict()))
    elif form == "csv":
        flags.print_csv([("score", "chance"), *turn.distribution.items()])
    else:
        way = {"score": "for the lowest score", "shut": "to shut the box"}[goal]
        way = _WAYS.get(strategy, way)
        what = "One turn" if mode_of(rules).scored else "The first turn, scored as in classic"
        _draw(turn, f"{what}, played {way} · {rulebook.title(rules)}", bool(exact))


def _draw(turn: "Odds[Any]", title: str, fractions: bool) -> None:
    from shutthebox.analysis.odds import bands
    from shutthebox.terminal import drawing
    from shutthebox.terminal.screen import Screen

    screen = Screen()
    screen.say(title, "bold")
    shut, score = float(turn.shut_chance), float(turn.expected_score)
    one_in = f", 1 in {1 / shut:,.1f}" if shut else ""
    exact_shut = f"{turn.shut_chance} = " if fractions else ""
    exact_score = f"{turn.expected_score} = " if fractions else ""
    screen.say(f"Chance to shut: {exact_shut}{percent(shut, 4)}{one_in}")
    screen.say(f"Expected score: {exact_score}{score:,.4f}\n")
    drawing.bars(screen, [(label, chance) for label, [chance] in bands([turn], most=45)])


def _policy(
    rules: Rules, goal: str, to_beat: int | None, strategy: str | None, form: str | None
) -> None:
    from shutthebox.analysis.policy import policy

    with progress_bar():
        rows = policy(rules, goal, to_beat, strategy)
    if form == "json":
        click.echo(json.dumps({"policy": rows}))
        return
    cells = (
        [" ".join(map(str, value)) if isinstance(value, tuple) else value for value in row.values()]
        for row in rows
    )
    flags.print_csv([list(rows[0]), *cells])


def _whole_game(rules: Rules, players: int | tuple[str, ...], fair: bool, form: str | None) -> None:
    from shutthebox.analysis.solver.chances import win_chances

    with progress_bar():
        chances = win_chances(players, rules, fair)
    if form == "json":
        click.echo(json.dumps({"win_chance": chances}))
    elif form == "csv":
        flags.print_csv([("player", "win_chance"), *enumerate(chances, 1)])
    else:
        from shutthebox.terminal.screen import Screen

        screen = Screen()
        who = "Perfect players" if isinstance(players, int) else "Bots"
        bots = [""] * players if isinstance(players, int) else [f": {bot}" for bot in players]
        order = "each starting equally often" if fair else "in playing order"
        screen.say(f"{who}, {order} · {rulebook.title(rules)}", "bold")
        rows = ((f"Player {n + 1}{bots[n]}", percent(each, 4)) for n, each in enumerate(chances))
        screen.table(["", "Share of the win"], rows)
