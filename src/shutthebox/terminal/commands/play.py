from datetime import date
from pathlib import Path
from typing import Any

import click

from shutthebox.engine import recordfile
from shutthebox.table.dice_kinds import DICE_KINDS
from shutthebox.terminal.flags import bot_flag, goal_flag, refuse_with, rule_flags, rules_from
from shutthebox.terminal.values import Number, Word


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@bot_flag
@goal_flag
@click.option(
    "--dice",
    type=Word(DICE_KINDS),
    help="The app rolls (the default), you type real rolls, or only the tiles left open.",
)
@click.option("--seed", type=Number(), metavar="N", help="Repeat the app's dice.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Save to a new file.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Go on with FILE, or with the latest unfinished game.",
)
@click.option("--daily", is_flag=True, help="Play today's game: the same dice for everyone.")
@rule_flags
def play(
    names: tuple[str, ...],
    bots: tuple[str, ...],
    goal: str | None,
    dice: str | None,
    seed: int | None,
    save: Path | None,
    resume: str | None,
    daily: bool,
    **flags: Any,
) -> None:
    """Play in the terminal, alone or with the players named."""
    from shutthebox.reports import about
    from shutthebox.table.commands import starting
    from shutthebox.table.commands.seating import Player
    from shutthebox.table.formats import saved_game
    from shutthebox.terminal import saves
    from shutthebox.terminal.play_loop import DEVICE, PlayLoop
    from shutthebox.terminal.screen import Screen

    if daily:
        given = {"bot": bots, "goal": goal, "dice": dice, "seed": seed, "save": save, **flags}
        refuse_with("--daily", "today's game is the same for everyone", resume=resume, **given)
        if len(names) > 1:
            raise click.UsageError("Today's game is for one person")
        person = Player(names[0]) if names else Player(unnamed=True)
        table = starting.make_daily(DEVICE, person, str(date.today()), {})
        path, record = saves.begin_daily(saved_game.to_record(table), str(table.day))
        table = saved_game.from_record(record, DEVICE)
    elif resume is None:
        people = [Player(name) for name in names] or [Player(unnamed=True)]
        players = [*people, *(Player(bot=bot) for bot in bots)]
        notes = {} if seed is None else {"seed": seed}
        goal = goal or "score"
        table = starting.make(DEVICE, players, notes, rules_from(flags), dice or "app", goal)
        path = saves.begin(saved_game.to_record(table), save)
    else:
        reason = "the saved game has its own"
        refuse_with(
            "--resume", reason, NAME=names, bot=bots, goal=goal, dice=dice, seed=seed, **flags
        )
        found = (Path(resume), saves.load(resume)) if resume else saves.latest(unfinished=True)
        if not found:
            raise click.UsageError("There is no unfinished game to resume")
        path, record = found
        with recordfile.blaming(str(path)):
            table = saved_game.from_record(record, DEVICE)
        if save and save.resolve() != path.resolve():
            path = saves.begin(record, save)
        else:  # It becomes the latest game, and is known to be writable before anyone plays.
            saves.keep(record, path)
    screen = Screen()
    loop = PlayLoop(screen, table, path)
    screen.say(f"Shut the Box · {about.title(table)}", "bold")
    friends = "" if names or bots or resume is not None else "Add players: shutthebox play Ada Bo. "
    usual = f"{friends}Type help for the rules, or hint."
    screen.say("Five boxes and one try, with no hints or undo." if table.day else usual, "dim")
    loop.run()
