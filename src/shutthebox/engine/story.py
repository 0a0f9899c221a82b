"""What has happened in a game, in words, for every front end."""

from collections.abc import Iterator, Sequence

from shutthebox.engine.dice import as_sum
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Event, Outcome
from shutthebox.text.message import Text, t, tn
from shutthebox.text.subject import About, Cast
from shutthebox.text.values import joined, listed

_NEWS = {
    "roll-off": About(
        t("You rolled {dice} in the roll-off."), t("{name} rolled {dice} in the roll-off.")
    ),
    "start": About(t("You won the roll-off."), t("{name} won the roll-off.")),
    "throw": About(t("You rolled {dice}."), t("{name} rolled {dice}.")),
    "flip": About(t("You shut {tiles}."), t("{name} shut {tiles}.")),
    "stuck": About(t("You got stuck with {tiles} open."), t("{name} got stuck with {tiles} open.")),
    "shut": About(t("You shut the box!"), t("{name} shut the box!")),
    "score": About(t("You scored {number}."), t("{name} scored {number}.")),
    "extra-turn": About(
        t("You earned another turn with a double."), t("{name} earned another turn with a double.")
    ),
    "out": About(t("You went out on {number}."), t("{name} went out on {number}.")),
    "leave": About(t("You left the game."), t("{name} left the game.")),
    "round": About(
        t("You won round {number}."),
        t("{name} won round {number}."),
        t("{names} shared round {number}."),
    ),
}
_OPENED = About(t("You opened {tiles}."), t("{name} opened {tiles}."))
_SCORED_MORE = About(
    t("You scored {number}, for a total of {total}."),
    t("{name} scored {number}, for a total of {total}."),
)
_TOOK = About(
    tn("You took {count} chip.", "You took {count} chips."),
    tn("{name} took {count} chip.", "{name} took {count} chips."),
)


def news(game: Game, you: int | None = None) -> list[Text]:
    """Gives a sentence for each event of the latest action, except the game's `ending`."""
    cast = Cast(game.players, you)
    return [sentence for event in game.events for sentence in _tell(game, event, cast)]


def reckoning(game: Game, you: int | None = None) -> list[Text]:
    """Gives the part of the `news` that says who went out, won a round or took chips."""
    cast, kinds = Cast(game.players, you), ("out", "round", "chips")
    return [text for each in game.events if each.kind in kinds for text in _tell(game, each, cast)]


def news_and_ending(game: Game, you: int | None = None) -> list[Text]:
    return [*news(game, you), ending(game, you)] if game.over else news(game, you)


def _tell(game: Game, event: Event, cast: Cast) -> Iterator[Text]:
    kind, seats = event.kind, event.seats
    if kind == "tie":
        yield t("{names} tied, and roll again.", names=cast.listed(seats))
    elif kind == "chips":
        yield from (cast.say(_TOOK, [taker], count=event.chips[taker]) for taker in seats)
    elif kind == "flip":
        about = _OPENED if game.opens(seats[0]) else _NEWS[kind]
        yield cast.say(about, seats, tiles=listed(event.tiles))
    elif kind == "stuck":
        yield cast.say(_NEWS[kind], seats, tiles=listed(event.tiles))
    elif kind == "score" and (total := game.seats[seats[0]].total) != event.number:
        yield cast.say(_SCORED_MORE, seats, number=event.number, total=total)
    elif kind == "round" and mode_of(game.rules).rounds(game.rules) == 1:
        return  # The round's result is the game's.
    elif kind != "end":
        yield cast.say(
            _NEWS[kind], seats, number=event.number, dice=event.dice and as_sum(event.dice)
        )


def ending(game: Game, you: int | None = None) -> Text:
    """Says who won and why, or whom an unfinished game is waiting for."""
    cast = Cast(game.players, you)
    if not game.outcome:
        waiting = cast.listed(game.to_move)
        return t("The game is not over: it is waiting for {names}.", names=waiting)
    return result(game.rules, game.outcome, game.totals, cast)


def result(rules: Rules, outcome: Outcome, totals: Sequence[int], cast: Cast) -> Text:
    seats = outcome.winners or (0,)  # Only a lone player can end a game with no winner.
    return cast.say(mode_of(rules).ending(rules, outcome.reason), seats, total=totals[seats[0]])


def stage(game: Game, you: int | None = None) -> Text | None:
    """Says how far the game has come, and what there is to beat."""
    if game.over:
        return None
    if game.contenders:
        return t("Roll-off: highest starts")
    parts = mode_of(game.rules).stage(game, Cast(game.players, you))
    return joined(parts, " · ") if parts else None
