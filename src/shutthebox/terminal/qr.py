"""A QR code for a phone to read off the terminal. None is drawn where it would not scan."""

import segno
from rich.cells import cell_len

from shutthebox.terminal.screen import Screen

_WHITE_ON_BLACK = "color(231) on color(16)"  # Themes change the first 16 colours, but not these.


def draw(screen: Screen, address: str) -> None:
    if screen.plain:  # No ASCII character fills its cell.
        return
    dark = [list(map(bool, row)) for row in segno.make_qr(address).matrix_iter(border=2)]
    dark.append([False] * len(dark))  # A code has an odd number of rows, and a line holds two.
    lines = _inked([[not square for square in row] for row in dark])
    coloured = screen.console.color_system and not screen.console.no_color
    if not coloured:  # The background is unknown: one code suits a dark one, and one a light.
        lines = [f"{one}  {other}" for one, other in zip(lines, _inked(dark), strict=True)]
    if cell_len(lines[0]) <= screen.width:
        screen.show(screen.text(line, _WHITE_ON_BLACK) for line in lines)
        if not coloured:
            screen.say("Scan the code that is dark on light.")


def _inked(rows: list[list[bool]]) -> list[str]:
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs]
