"""How things look in a notebook. Styles are inline, since a notebook may strip any others."""

from collections.abc import Iterable, Sequence
from html import escape

from shutthebox.engine import box, rulebook
from shutthebox.engine.modes import mode_of
from shutthebox.engine.state import State
from shutthebox.text.subject import Cast

_TILE = "display:inline-block;width:1.7em;margin:1px;text-align:center;font:bold 1.2em/2 serif;"
_OPEN, _SHUT = "border-radius:5px;background:#f3dba6;color:#35190a", "color:#a5763b"
_RACK = "padding:4px;border-radius:6px;background:#43230e;white-space:nowrap"


def table_html(caption: object, heads: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """Writes a table as HTML, with every value escaped."""
    return _table(caption, heads, ([escape(str(cell)) for cell in row] for row in rows))


def _table(caption: object, heads: Sequence[object], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{escape(str(each))}</th>" for each in heads)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f"<p>{escape(str(caption))}</p>{table}"


def game_html(game: State) -> str:
    mode, winners = mode_of(game.rules), game.outcome.winners if game.outcome else ()

    def row(seat: int) -> list[str]:
        own = game.seats[seat]
        mark = "★ " if seat in winners else "▸ " if seat in game.to_move else ""
        tiles = "".join(
            f'<span style="{_TILE}{_OPEN}">{tile}</span>'
            if tile in own.open
            else f'<s style="{_TILE}{_SHUT}">{tile}</s>'
            for tile in box.full_box(game.rules)
        )
        dice = "".join(chr(ord("⚀") + face - 1) for face in own.dice)
        cells = [
            f"{mark}<bdi>{escape(game.players[seat])}</bdi>",
            f'<div style="{_RACK}">{tiles}</div>',
            f'<span style="font-size:2.4em" title="{" + ".join(map(str, own.dice))}">{dice}</span>',
        ]
        return [*cells, str(own.total)] if mode.scored else cells

    playing = game.to_move and not game.contenders
    stage = mode.stage(game, Cast(game.players)) if playing else []
    caption = " · ".join(map(str, [rulebook.title(game.rules), *stage]))
    heads = ["", "Box", "Dice", "Total"] if mode.scored else ["", "Box", "Dice"]
    return _table(caption, heads, map(row, range(len(game.seats))))
