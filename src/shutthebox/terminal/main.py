"""The `shutthebox` command, and the one place where an error becomes a sentence."""

import io
import os
import sys
from typing import NoReturn

import click

from shutthebox import __version__
from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.terminal.commands.advise import advise
from shutthebox.terminal.commands.backup import backup
from shutthebox.terminal.commands.odds import odds
from shutthebox.terminal.commands.play import play
from shutthebox.terminal.commands.replay import replay
from shutthebox.terminal.commands.review import review
from shutthebox.terminal.commands.serve import serve
from shutthebox.terminal.commands.simulate import simulate
from shutthebox.text.safe import complaint


@click.group(
    commands=[serve, play, replay, review, odds, advise, simulate, backup],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="shutthebox")
@click.pass_context
def shutthebox(context: click.Context) -> None:
    """Shut the Box, the pub dice game: roll, shut tiles that make the roll, score the rest.

    With no command, it serves the game and opens it in your browser.
    """
    if not context.invoked_subcommand:
        with serve.make_context("serve", [], parent=context) as with_variables:
            serve.invoke(with_variables)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are too small to share out.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        shutthebox.main(prog_name="shutthebox", standalone_mode=False)
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), error.exit_code)
    except click.Abort:
        sys.exit(130)
    except ShutTheBoxError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"Cannot use {error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str, status: int = 1) -> NoReturn:
    click.echo(complaint(message), err=True)
    sys.exit(status)
