import json

import click

from shutthebox.engine import story
from shutthebox.terminal.flags import json_flag, read_record


@click.command()
@click.argument("file")
@json_flag
def replay(file: str, as_json: bool) -> None:
    """Check a saved game and tell its story. A FILE of - is standard input."""
    record = read_record(file)
    game = record.game
    if as_json:
        keys = ("over", "winners", "totals", "chips", "to_move")
        click.echo(json.dumps({key: getattr(game, key) for key in keys}))
        return

    from shutthebox.terminal import drawing
    from shutthebox.terminal.screen import Screen

    screen = Screen()
    screen.say(f"Shut the Box with {story.names(game, range(len(game.seats)))}", "bold")
    screen.say(f"{story.summary(game.rules)}\n")
    lines: list[str] = []
    for _, _, after in record.steps():
        lines += story.news(after)
        if any(event.kind in ("stuck", "shut", "start") for event in after.events):
            lines.append("")
    if not game.over:
        lines += [story.ending(game), ""]
    screen.say("\n".join(lines))
    drawing.scoreboard(screen, game)
