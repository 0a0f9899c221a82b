"""Lines out and lines in. Nothing here moves the cursor, so pipes and screen readers follow."""

import codecs
import locale
import re
import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from shutthebox.text.safe import printable

_ASCII = str.maketrans("┌┐└┘╭╮╰╯─│●░█★·▸", "++++++++-|o##*/>", "\u2068\u2069")


class Screen:
    """The terminal's input and output. Markup is off, so that a name is never read as markup."""

    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.as_typed = ""  # the last answer, with its capitals
        self.plain = (
            not self.console.encoding.startswith("utf")
            or self.console.is_dumb_terminal
            or codecs.lookup(locale.getencoding()).name == "ascii"
        )

    @property
    def width(self) -> int:
        return self.console.width

    def text(self, words: str, style: str = "") -> Text:
        return Text(words.translate(_ASCII) if self.plain else words, style)

    def say(self, words: object = "", style: str = "") -> None:
        # A terminal wraps at words. A pipe gets whole lines, for the next program to search.
        self.console.print(self.text(str(words), style), soft_wrap=not self.console.is_terminal)

    def say_whole(self, words: str) -> None:
        """Prints a line without wrapping it, so that a path or an address can be copied."""
        self.console.print(self.text(printable(words)), soft_wrap=True)

    def show(self, lines: Iterable[RenderableType]) -> None:
        for line in lines:
            self.console.print(line)

    def table(self, titles: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
        """Prints words in the first column and figures in the rest.

        If that is too wide for the terminal, each figure gets a line of its own.
        """
        heads, *cells = [[str(cell) for cell in row] for row in (titles, *rows)]
        widths = [max(map(cell_len, column)) for column in zip(heads, *cells, strict=True)]
        if sum(widths) + 2 * (len(widths) - 1) > self.width:
            for first, *figures in [heads[:1], *cells] if heads[0] else cells:
                self.say(first)
                for head, figure in zip(heads[1:], figures, strict=False):
                    self.say(f"    {head}: {figure}")
            return
        table = Table(box=None, header_style="dim", pad_edge=False)
        for column, head in enumerate(heads):
            table.add_column(head, justify="right" if column else "left")
        for row in cells:
            table.add_row(*map(self.text, row))
        self.console.print(table)

    def ask(self, question: str, choices: Sequence[str] = ()) -> str:
        """Asks for one line, and gives it in lower case. Raises `EOFError` at the end of input."""
        line = "  ".join([question, *choices[:1]])
        for choice in choices[1:]:  # No choice is split between two lines.
            if cell_len(f"{line} · {choice}") > self.width:
                self.say(line, "bold")
                line = f"  {choice}"
            else:
                line += f" · {choice}"
        self.say(line, "bold")
        answer = input("> ")
        if not sys.stdin.isatty():
            self.say(printable(answer))
        self.as_typed = re.sub(r"\s+", " ", answer.lstrip("\ufeff")).strip()
        return self.as_typed.lower()
