from pathlib import Path
from typing import Any

import click

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine import recordfile, story
from shutthebox.engine.players import unused_name
from shutthebox.engine.record import DICE_KINDS, seated
from shutthebox.terminal import saves
from shutthebox.terminal.flags import bot_flag, goal_flag, refuse_with, rule_flags, rules_from


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@bot_flag
@goal_flag
@click.option(
    "--dice",
    type=click.Choice(list(DICE_KINDS)),
    help="The app throws (the default), you type real throws, or you type only the tiles left.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat the app's dice.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Save to a new file.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Go on with FILE, or with the latest unfinished game.",
)
@rule_flags
def play(
    names: tuple[str, ...],
    bots: tuple[str, ...],
    goal: str | None,
    dice: str | None,
    seed: int | None,
    save: Path | None,
    resume: str | None,
    **flags: Any,
) -> None:
    """Play in the terminal, alone or with the players named."""
    from shutthebox.terminal.screen import Screen
    from shutthebox.terminal.sitting import Sitting

    if resume is None:
        players = list(names or ["You"])
        seats = dict(enumerate(bots, len(players)))
        for bot in bots:
            players.append(unused_name(STRATEGIES[bot], players))
        notes = {} if seed is None else {"seed": seed}
        record = seated(players, seats, rules_from(flags), dice or "app", goal or "score", **notes)
        path = saves.claim(save)
    else:
        reason = "the saved game has its own"
        refuse_with(
            "--resume", reason, NAME=names, bot=bots, goal=goal, dice=dice, seed=seed, **flags
        )
        found = (Path(resume), recordfile.load(resume)) if resume else saves.latest(unfinished=True)
        if not found:
            raise click.UsageError("There is no unfinished game to resume")
        path, record = found
        if save and save.resolve() != path.resolve():
            path = saves.claim(save)
    screen = Screen()
    sitting = Sitting(screen, record, path)
    screen.say(f"Shut the Box · {story.summary(record.game.rules)}", "bold")
    friends = "" if names or bots or resume is not None else "Add players: shutthebox play Ada Bo. "
    screen.say(f"{friends}Type help for the rules, or hint.", "dim")
    sitting.run()
