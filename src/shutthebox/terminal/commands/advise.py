import json
from typing import Any

import click

from shutthebox.engine import box
from shutthebox.terminal import flags, typed
from shutthebox.terminal.waiting import progress_bar


@click.command()
@flags.open_flag
@click.option("--roll", metavar="2+5", help="The roll, or its total. Without it: how many dice?")
@flags.goal_flag
@click.option("--game", metavar="FILE", help="Advise on a saved game as it stands.")
@flags.json_flag
@flags.rule_flags
def advise(
    tiles_open: str | None,
    roll: str | None,
    goal: str | None,
    game: str | None,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Rank the choices for a box and a roll, or in a saved game."""
    from shutthebox.analysis import coach

    if game is None:
        rules = flags.rules_from(chosen)
        to_flip = (
            box.fresh_box(rules) if tiles_open is None else flags.tiles_from(tiles_open, rules)
        )
        if roll and roll.strip().isdecimal() and len(roll) < 10:
            dice = coach.throw_making(rules, to_flip, int(roll))
        else:
            dice = () if roll is None else typed.dice(roll)
        goal = coach.goal_for(coach.fewest_players(rules), goal)
        with progress_bar():
            advice = coach.advise_box(rules, to_flip, dice, goal)
    else:
        flags.refuse_with("--game", "the game has its own", open=tiles_open, roll=roll, **chosen)
        record = flags.read_record(game)
        goal = coach.goal_for(len(record.game.seats), goal, record.goal)
        with progress_bar():
            advice = coach.hint(record.game, record.game.next_seat, goal)
    if as_json:
        click.echo(json.dumps(advice.to_dict()))
        return

    from shutthebox.terminal import drawing
    from shutthebox.terminal.screen import Screen

    drawing.advice(Screen(), advice)
