"""What a player is asked, and the action that the answer stands for."""

from collections.abc import Callable
from random import Random

from shutthebox.engine.actions import Action, Flip, Left, Roll
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import throw, usual_dice
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.game import Game
from shutthebox.engine.record import enters_whole_turn
from shutthebox.engine.words import listed, possessive, shown
from shutthebox.terminal import typed

Ask = Callable[[str], str]


def spaced(tiles: Tiles) -> str:
    return " ".join(map(str, tiles))


def ask_action(game: Game, seat: int, dice: str, ask: Ask, rng: Random) -> Action:
    """Raises `IllegalAction` if the answer makes no sense. The engine judges the rest."""
    whose = possessive(shown(game.players[seat]))
    if flips := game.flips(seat):
        verb = "Open" if game.opens(seat) else "Shut"
        answer = ask(f"{verb} which tiles?  {' · '.join(map(spaced, flips))}")
        readings = typed.readings(answer, game.rules)
        legal = [tiles for tiles in readings if tiles in flips]
        return Flip(seat, _which(legal or readings[:1], ask))
    if enters_whole_turn(game, seat, dice):
        answer = ask(f'{whose} turn. Type the tiles left open (not the score), or "shut".')
        if answer in typed.NO_TILES:
            return Left(seat, ())
        return Left(seat, _which(typed.likely(answer, game.rules), ask))
    counts = game.throws(seat)
    if dice == "real":
        what = listed([{1: "one die (4)", 2: "two dice (2 5)"}[count] for count in counts], "or")
        return Roll(seat, typed.dice(ask(f"{whose} throw. Type {what}.")))
    return Roll(seat, throw(_how_many(game, seat, whose, ask), rng))


def _how_many(game: Game, seat: int, whose: str, ask: Ask) -> int:
    counts = game.throws(seat)
    usual = usual_dice(counts, game.to_flip(seat))
    choice = f"One die or two? Type 1 or 2, or Enter for {usual}."
    answer = ask(f"{whose} throw. {choice if len(counts) > 1 else 'Press Enter.'}")
    meanings = {"1": 1, "one": 1, "2": 2, "two": 2} | dict.fromkeys(["", "roll", "throw"], usual)
    if answer not in meanings:
        raise IllegalAction("The dice come first: press Enter to throw, or type help")
    return meanings[answer]


def _which(readings: list[Tiles], ask: Ask) -> Tiles:
    if len(readings) == 1:
        return readings[0]
    lettered = dict(zip("abcdefgh", readings, strict=False))
    options = (
        f"({letter}) {'tiles' if len(tiles) > 1 else 'tile'} {listed(tiles)}"
        for letter, tiles in lettered.items()
    )
    answer = ask(f"Which do you mean: {listed(options, 'or')}?")
    meanings = lettered | {spaced(tiles): tiles for tiles in readings}
    if answer not in meanings:
        raise IllegalAction(f"That was not {listed(lettered, 'or')}")
    return meanings[answer]
