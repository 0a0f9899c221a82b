"""What a player is asked, and the move that the answer stands for."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from shutthebox.engine.actions import Flip, Roll, Score, WholeTurn
from shutthebox.engine.box import Tiles, full_box, without
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.players import looks
from shutthebox.engine.rules import Rules
from shutthebox.table.commands.corrections import Turn
from shutthebox.table.commands.playing import Move, Throw
from shutthebox.table.view.shape import SeatView, SharedView
from shutthebox.terminal import typed
from shutthebox.text.names import called
from shutthebox.text.safe import quoted
from shutthebox.text.values import either, listed

Ask = Callable[[str, Sequence[str]], str]  # a question, and the choices to show with it
Reading = TypeVar("Reading", bound=Flip | WholeTurn)

_MOST_LISTED = 15  # flips: as many as any throw has on 12 tiles, if the dice are only added


def spaced(tiles: Tiles) -> str:
    return " ".join(map(str, tiles))


def whose(seat: SeatView) -> str:
    return "Your" if seat["unnamed"] else f"{called(seat['name'])}'s"


def seat_named(view: SharedView, typed_name: str, command: str) -> int:
    """Finds the seat of the player whose name was typed. A lone player need not be named."""
    names = {n: seat["name"] for n, seat in enumerate(view["seats"])}
    wanted = looks(typed_name).casefold()
    found = [n for n, name in names.items() if looks(name).casefold() == wanted]
    if len(found) > 1:  # The names differ only in case, which the prompt has dropped.
        found = [n for n in found if n in view["to_move"]]
    if len(found) == 1 or (not wanted and len(names) == 1):
        return (found or [*names])[0]
    raise IllegalAction(f"Type {command} and one name: {either(map(called, names.values()))}")


def ask_move(view: SharedView, number: int, rules: Rules, ask: Ask) -> Move:
    """Asks a player for a move. Whether it is legal is left to the table.

    It raises `IllegalAction` if the answer makes no sense.
    """
    seat = view["seats"][number]
    if flips := seat["flips"]:
        question = "Open which tiles?" if seat["opens"] else "Shut which tiles?"
        to_flip = without(full_box(rules), seat["open"]) if seat["opens"] else seat["open"]
        if seat["makes"]:
            question = f"{either(f'{words} = {made}' for made, words in seat['makes'])}. {question}"
        readings = typed.readings(ask(question, _listed(flips)), rules, to_flip)
        legal = [tiles for tiles in readings if tiles in flips]
        return _which([Flip(number, tiles) for tiles in legal or readings[:1]], ask)
    if seat["whole_turn"]:
        return ask_whole_turn(f"{whose(seat)} turn.", number, rules, ask)
    if view["dice"] == "real":
        what = either({1: "one die (4)", 2: "two dice (2 5)"}[count] for count in seat["throws"])
        return Roll(number, typed.dice(ask(f"{whose(seat)} roll. Type {what}.", ())))
    return Throw(number, _how_many(seat, ask))


def ask_whole_turn(turn: str, seat: int, rules: Rules, ask: Ask) -> WholeTurn:
    answer = ask(f'{turn} Type the score (=15), the tiles left open (1 5 9), or "shut".', ())
    return _which(typed.whole_turns(answer, seat, rules), ask)


def ask_turn(view: SharedView, words: str, ask: Ask) -> Turn:
    """Finds the turn meant by a name and perhaps a round. It asks for the round if need be."""
    name, _, round_ = words.rpartition(" ")
    whole_name = looks(words).casefold() in (looks(s["name"]).casefold() for s in view["seats"])
    if whole_name or not round_.isdecimal():
        name, round_ = words, ""
    seat = seat_named(view, name, "correct")
    round_ = round_ or ("1" if len(view["sheet"]) == 1 else ask("Which round?", ()))
    if not (round_.isdecimal() and len(round_) < 5):
        raise IllegalAction(f"{quoted(round_)} is not a round's number")
    return Turn(int(round_), seat)


def _how_many(seat: SeatView, ask: Ask) -> int:
    usual = seat["usual_throw"]
    assert usual
    choice = f"One die or two? Type 1 or 2, or Enter for {usual}."
    answer = ask(f"{whose(seat)} roll. {choice if len(seat['throws']) > 1 else 'Press Enter.'}", ())
    meanings = {"1": 1, "one": 1, "2": 2, "two": 2} | dict.fromkeys(["", "roll", "throw"], usual)
    if answer not in meanings:
        raise IllegalAction("The dice come first: press Enter to roll, or type help")
    return meanings[answer]


def _which(readings: Sequence[Reading], ask: Ask) -> Reading:
    """Gives the only reading of an answer, or asks which of several was meant."""
    if len(readings) == 1:
        return readings[0]
    lettered = dict(zip("abcdefgh", readings, strict=False))
    options = (f"({letter}) {_in_words(each)}" for letter, each in lettered.items())
    answer = ask(f"Which do you mean: {either(options)}?", ())
    retyped = {f"={e.score}" if isinstance(e, Score) else spaced(e.tiles): e for e in readings}
    if answer not in (meanings := lettered | retyped):
        raise IllegalAction(f"That was not {either(lettered)}")
    return meanings[answer]


def _in_words(reading: Flip | WholeTurn) -> str:
    if isinstance(reading, Score):
        return f"a score of {reading.score}"
    return f"{'tiles' if len(reading.tiles) > 1 else 'tile'} {listed(reading.tiles)}"


def _listed(flips: Sequence[Tiles]) -> list[str]:
    """Lists the flips to choose from, or only the first of them if there are dozens."""
    more = len(flips) - _MOST_LISTED
    return [*map(spaced, flips[:_MOST_LISTED]), *([f"and {more} more"] if more > 0 else [])]
