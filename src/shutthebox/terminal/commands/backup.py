from pathlib import Path

import click

from shutthebox.text.safe import printable


@click.command(context_settings={"auto_envvar_prefix": "SHUTTHEBOX"})
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The server's folder.")
def backup(file: Path, data: Path | None) -> None:
    """Copy all of the browser's games into FILE. The server may be running."""
    from shutthebox.server.datafile import back_up
    from shutthebox.terminal import saves

    games = back_up(data or saves.data_folder(), file)
    noun = "game" if games == 1 else "games"
    click.echo(f"Copied {games:,} {noun} to {printable(str(file))}.")
