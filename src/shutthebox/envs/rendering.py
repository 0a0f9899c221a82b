"""Showing a game to whoever is watching an agent: as lines of text, or as a frame of video."""

import numpy as np
from numpy.typing import NDArray

from shutthebox.engine import box, story
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import Game
from shutthebox.text.safe import quoted, shown
from shutthebox.text.values import either

Frame = NDArray[np.uint8]  # [row, column, red green blue]
Colour = tuple[int, int, int]

RENDER_MODES = ["ansi", "human", "rgb_array"]

_WOOD, _BAIZE, _BRASS = (67, 35, 14), (23, 97, 61), (220, 178, 84)
_TILE, _SHUT_TILE, _IVORY, _INK = (243, 219, 166), (165, 118, 59), (255, 250, 240), (29, 19, 11)
# Small pictures, three dots wide. Each digit of the text is a row of them, as a binary number.
_DIGITS = ["75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717"]
_PIPS = ["", "020", "104", "124", "505", "525", "555"]
_PITCH, _ROW = 10, 20  # dots from one tile to the next, and from one player to the next
_ZOOM = 4  # pixels to a dot


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise InvalidRules(f"render_mode must be {either(RENDER_MODES)}, not {quoted(mode)}")
    return mode


def render(game: Game, mode: str | None) -> str | Frame | None:
    if mode == "rgb_array":
        rows = np.concatenate([_draw_seat(game, seat) for seat in range(len(game.seats))])
        return rows.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
    if mode == "human":
        print(_as_text(game))
    return _as_text(game) if mode == "ansi" else None


def _as_text(game: Game) -> str:
    lines = list(map(str, story.news_and_ending(game)))
    for name, seat in zip(game.players, game.seats, strict=True):
        tiles = (str(tile) if tile in seat.open else "." for tile in box.full_box(game.rules))
        lines.append(f"{shown(name)} [{' '.join(tiles)}] total {seat.total}")
    return "\n".join(lines)


def _draw_seat(game: Game, seat: int) -> Frame:
    """Draws a player's tiles, with their dice and total below. The mover's rail is brass."""
    own, width = game.seats[seat], _PITCH * game.rules.tiles + 2
    dots = np.full((_ROW, width, 3), _WOOD, np.uint8)
    dots[10:-1, 1:-1] = _BAIZE
    dots[9, 1:-1] = _BRASS if seat in game.to_move else _INK
    for tile in box.full_box(game.rules):
        left = _PITCH * (tile - 1) + 1
        if tile in own.open:
            dots[1:9, left : left + 9] = _TILE
            _write(dots, 2, left + (3 if tile < 10 else 1), tile, _INK)
        else:
            dots[7:9, left : left + 9] = _SHUT_TILE
    for nth, face in enumerate(own.dice):
        left = 3 + 9 * nth
        dots[11:18, left : left + 7] = _IVORY
        _stamp(dots[12:17:2, left + 1 : left + 6 : 2], _PIPS[face], _INK)
    _write(dots, 12, width - 2 - 4 * len(str(own.total)), own.total, _IVORY)
    return dots


def _write(dots: Frame, top: int, left: int, number: int, colour: Colour) -> None:
    for nth, digit in enumerate(map(int, str(number))):
        _stamp(dots[top : top + 5, left + 4 * nth : left + 4 * nth + 3], _DIGITS[digit], colour)


def _stamp(area: Frame, picture: str, colour: Colour) -> None:
    area[np.array([[bit == "1" for bit in f"{int(row):03b}"] for row in picture])] = colour
