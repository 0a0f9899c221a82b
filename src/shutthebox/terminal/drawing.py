"""The box, the dice, the scoreboard and the odds, in characters."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from shutthebox.analysis.measures import MEASURES, figure
from shutthebox.engine.box import Tiles, full_box
from shutthebox.engine.dice import Dice
from shutthebox.engine.game import Game
from shutthebox.engine.rules import Rules
from shutthebox.table.view.shape import SharedView
from shutthebox.terminal.screen import Screen
from shutthebox.text.names import called
from shutthebox.text.values import percent

if TYPE_CHECKING:
    from shutthebox.analysis.coach import Advice
    from shutthebox.analysis.review import Review

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def box(screen: Screen, rules: Rules, open_tiles: Tiles) -> None:
    tiles = full_box(rules)
    width = 3 if 5 * len(tiles) <= screen.width else 2
    per_row = len(tiles) if (width + 2) * len(tiles) <= screen.width else (len(tiles) + 1) // 2
    for first in range(0, len(tiles), per_row):
        lines = [Text(), Text(), Text()]
        for tile in tiles[first : first + per_row]:
            if tile in open_tiles:
                face = [f"┌{'─' * width}┐", f"│{tile:>2}{' ' * (width - 2)}│", f"└{'─' * width}┘"]
            else:
                face = [" " * (width + 2), " " * (width + 2), f" {'░' * width} "]
            for line, part in zip(lines, face, strict=True):
                line.append(screen.text(part, "bold yellow" if tile in open_tiles else "dim"))
        screen.show(lines)


def dice(screen: Screen, thrown: Dice) -> None:
    faces = [("╭───────╮", *(f"│ {row} │" for row in _PIPS[face]), "╰───────╯") for face in thrown]
    screen.show(screen.text(" ".join(parts), "bold") for parts in zip(*faces, strict=True))


def celebration(screen: Screen) -> None:
    screen.say("\n★ ★ ★  S H U T   T H E   B O X  ★ ★ ★\n", "bold green")


def scoreboard(screen: Screen, view: SharedView) -> None:
    layout, seats = view["layout"], view["seats"]
    scores = ["-" if seat["score"] is None else seat["score"] for seat in seats]
    columns: dict[str, Sequence[object]] = {}
    if layout["several_rounds"]:
        columns["Round"] = [
            "out" if seat["out"] else n for seat, n in zip(seats, scores, strict=True)
        ]
    if label := layout["score_label"]:
        columns["Score" if layout["scored"] and not layout["several_rounds"] else label] = [
            "-" if seat["shown_score"] is None else seat["shown_score"] for seat in seats
        ]
    if layout["for_chips"]:
        columns["Chips"] = [f"{chips:+}" for chips in view["chips"]]
    marks = dict.fromkeys(view["to_move"], "▸") | dict.fromkeys(view["winners"], "★")
    names = [
        f"{marks.get(number, ' ')} {called(seat['name'])}{' (left)' if seat['gone'] else ''}"
        for number, seat in enumerate(seats)
    ]
    if columns:
        screen.table(["", *columns], zip(names, *columns.values(), strict=True))


def sheet(screen: Screen, view: SharedView) -> None:
    """Draws the score sheet, a round to a line. Turns held by a correction are in brackets."""
    cells = {
        (round_, seat): str(score)
        for round_, row in enumerate(view["sheet"], 1)
        for seat, score in enumerate(row)
        if score is not None
    } | {(round_, seat): f"({score})" for round_, seat, score in view["held"]}
    seats, last = range(len(view["seats"])), max((round_ for round_, _ in cells), default=1)
    rows = [[n, *(cells.get((n, seat), "-") for seat in seats)] for n in range(1, last + 1)]
    names = [
        f"{called(seat['name'])}{' (out)' if seat['out'] else ' (left)' if seat['gone'] else ''}"
        for seat in view["seats"]
    ]
    footer: list[Sequence[object]] = [["Total", *view["totals"]]]
    if view["layout"]["for_chips"]:
        footer.append(["Chips", *(f"{each:+}" for each in view["chips"])])
    screen.table(["Round", *names], [*rows, *footer])


def card(screen: Screen, result: Mapping[str, Any]) -> None:
    """Draws the result of a day's game. The lines to share come last, to be easy to copy."""
    from shutthebox.reports.card import MARKS

    choices = {"best": "all best", "near": "a small slip", "off": "a costly slip"}
    rows = [
        (number, each["score"], each["perfect"], choices[each["mark"]])
        for number, each in enumerate(result["boxes"], 1)
    ]
    screen.say()
    screen.table(["Box", "You", "Perfect bot", "Your choices"], rows)
    letters = str.maketrans(dict(zip(MARKS.values(), "+~x", strict=True)) if screen.plain else {})
    screen.say(f"\n{str(result['share']).translate(letters)}", "bold")


def bars(screen: Screen, labelled: Sequence[tuple[object, float]]) -> None:
    bands = [(str(label), chance) for label, chance in labelled]
    margin = max(len("Score"), *(len(label) for label, _ in bands))
    room, tallest = min(screen.width, 80) - margin - 11, max(chance for _, chance in bands)
    screen.say(f"{'Score':>{margin}}   Chance", "dim")
    for label, chance in bands:
        bar = screen.text(
            "█" * round(room * chance / tallest), "green" if label == "0" else "yellow"
        )
        screen.show([screen.text(f"{label:>{margin}} {percent(chance, 2)!s:>8} ") + bar])


def advice(screen: Screen, given: "Advice", most: int | None = None) -> None:
    screen.say(given.words, "cyan")
    if len(given.choices) > 1:
        rows = ((choice, figure(given.measure, choice.value, 2)) for choice in given.choices[:most])
        screen.table(["Choice", MEASURES[given.measure]], rows)


def course(screen: Screen, game: Game, review: "Review") -> None:
    """Draws each player's prospects through the game, as a line of rising and falling marks."""
    from shutthebox.analysis.verdict import course_label

    marks = "_.-~^" if screen.plain else "▁▂▃▄▅▆▇█"
    count = min(len(review.course), max(8, min(screen.width, 80) - 34))
    moments = [
        review.course[round(n * (len(review.course) - 1) / max(1, count - 1))] for n in range(count)
    ]
    top = max(1, *map(max, moments))
    rows = [
        (
            str(called(name)),
            figure(review.measure, prospects[0]),
            "".join(marks[round(x / top * (len(marks) - 1))] for x in prospects),
            figure(review.measure, prospects[-1]),
        )
        for name, prospects in zip(game.players, zip(*moments, strict=True), strict=True)
    ]
    screen.table(["", "Start", course_label(review, game.rules), "End"], rows)
