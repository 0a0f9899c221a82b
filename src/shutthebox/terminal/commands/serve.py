import os
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from shutthebox.terminal import saves
from shutthebox.terminal.values import NumberRange

PORT = 4545  # 1 + 2 + ... + 9, twice


@click.command(context_settings={"auto_envvar_prefix": "SHUTTHEBOX"})
@click.option(
    "--port",
    type=NumberRange(0, 65535),
    default=PORT,
    envvar=["SHUTTHEBOX_PORT", "PORT"],
    metavar="N",
    help=f"Default: $PORT, or {PORT}.",
)
@click.option("--share/--no-share", help="Let other devices on this network join.")
@click.option("--url", metavar="URL", help="The public address, behind a reverse proxy.")
@click.option(
    "--address-header", metavar="NAME", help="Where that proxy gives each visitor's address."
)
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Keep the games here.")
@click.pass_context
def serve(
    context: click.Context,
    port: int,
    share: bool,
    url: str | None,
    address_header: str | None,
    data: Path | None,
) -> None:
    """Serve the game to browsers: this machine's alone, unless you share it.

    Each option can also be a variable, such as SHUTTHEBOX_DATA for --data. A flag wins.
    """
    from shutthebox.server.folder_lock import AlreadyRunning
    from shutthebox.server.run import Server
    from shutthebox.server.settings import Settings, public_origin
    from shutthebox.server.tuning import tune_process

    bare = context.parent and not context.parent.invoked_subcommand
    url = url and public_origin(url)
    settings = Settings(data or saves.data_folder(), port, share, url, address_header)
    try:
        server = Server(settings)
    except AlreadyRunning as other:
        if not (bare and other.address):
            raise
        click.echo(f"Shut the Box is already running at {other.address}")
        _open_browser(other.address)
        return
    server.stop_on_signals()
    click.echo(f"Shut the Box is at {server.settings.local_address}")
    if address := server.settings.shared_address():
        click.echo(f"Other devices can open {address}")
        _draw_code(address)
        click.echo("To play together, one of you sets up a game with Own phones.")
        click.echo("The others scan the code that it shows.")
    elif share:
        click.echo("This machine is on no network, so nobody else can join yet.")
    else:
        click.echo("To let phones join: shutthebox serve --share (or make share)")
    click.echo("Ctrl-C stops the server. Games are kept.")
    if bare:  # Some browsers' commands do not return until they are closed.
        Thread(target=_open_browser, args=[server.settings.local_address], daemon=True).start()
    tune_process()
    with suppress(KeyboardInterrupt):
        server.run()


def _draw_code(address: str) -> None:
    from shutthebox.terminal import qr
    from shutthebox.terminal.screen import Screen

    qr.draw(Screen(), address)


def _open_browser(address: str) -> None:
    """Opens a browser if there is a desktop. A text browser would take over this terminal."""
    import webbrowser

    has_screen = {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    if has_screen or sys.platform in ("win32", "darwin"):
        webbrowser.open(address)
