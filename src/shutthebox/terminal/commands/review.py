import json
from contextlib import closing

import click

from shutthebox.engine import story
from shutthebox.engine.record import Record
from shutthebox.terminal import flags, saves
from shutthebox.terminal.waiting import progress_bar

MOST_MISTAKES = 20


@click.command()
@click.argument("file", required=False)
@flags.json_flag
def review(file: str | None, as_json: bool) -> None:
    """Was it luck or skill? Judge every choice in FILE, or in the latest game."""
    from shutthebox.analysis import verdict
    from shutthebox.analysis.review import review
    from shutthebox.table.formats.saved_game import you_in
    from shutthebox.terminal import drawing
    from shutthebox.terminal.screen import Screen

    record = _latest() if file is None else flags.read_record(file)
    with progress_bar():
        judged, game = review(record), record.game
    if as_json:
        click.echo(json.dumps(judged.to_dict()))
        return
    screen, you = Screen(), you_in(record)
    for words in verdict.verdicts(judged, record, you):
        screen.say(str(words), "bold")
    screen.say(f"{story.ending(game, you)} {verdict.basis(judged)}\n", "dim")
    drawing.course(screen, game, judged)
    if judged.mistakes:
        screen.say("\nMistakes, worst first", "bold")
    for each in judged.mistakes[:MOST_MISTAKES]:
        screen.say(f"Action {each.action}. {verdict.explain(each, game, you)}")
    if more := judged.mistakes[MOST_MISTAKES:]:
        screen.say(f"And {len(more):,} smaller: --json lists them all.", "dim")


def _latest() -> Record:
    """Finds the last game played on this machine, in the terminal or in the browser."""
    found = [_latest_in_the_browser()]
    if saved := saves.latest():
        found.append((saved[0].stat().st_mtime, saved[1]))
    if not any(found):
        raise click.UsageError("There is no saved game yet")
    return max(filter(None, found), key=lambda each: each[0])[1]


def _latest_in_the_browser() -> tuple[float, Record] | None:
    from shutthebox.host.host import Host
    from shutthebox.host.messages import Caller, Loaded, Needs
    from shutthebox.host.state import Timing
    from shutthebox.server.datafile import FILE_NAME
    from shutthebox.server.store import Store

    if not (saves.data_folder() / FILE_NAME).exists():
        return None
    with closing(Store(saves.data_folder())) as store:
        if not (id := store.latest_to_review()):
            return None
        host, rows = Host(Timing()), store.load()[0]
        while isinstance(
            result := host.answer("whole_table", {"id": id}, Caller(""), Loaded(rows), 0), Needs
        ):
            rows |= store.load(result.keys)[0]
    return result.reply.stamp.played, result.reply.record_so_far()
