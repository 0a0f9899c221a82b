import json

import click

from shutthebox.engine import rulebook, story
from shutthebox.engine.record import Record
from shutthebox.terminal.flags import json_flag, read_record
from shutthebox.text.subject import Cast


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

    from shutthebox.table.formats.saved_game import from_record
    from shutthebox.table.view.build import view
    from shutthebox.terminal import drawing
    from shutthebox.terminal.screen import Screen

    screen = Screen()
    screen.say(f"Shut the Box with {Cast(game.players).listed(range(len(game.seats)))}", "bold")
    screen.say(f"{rulebook.title(game.rules)}\n")
    lines: list[object] = []
    for _, _, after in record.steps():
        lines += story.news_and_ending(after)
        if any(event.kind in ("stuck", "shut", "score", "start") for event in after.events):
            lines.append("")
    if not game.over:
        lines += [story.ending(game), ""]
    screen.say("\n".join(map(str, lines)))
    without_notes = Record(game, record.actions)  # so that only this game's chips are shown
    drawing.scoreboard(screen, view(from_record(without_notes, ""), ""))
