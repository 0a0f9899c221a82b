"""A game in words, for every front end. It is told in the past tense, which suits "You" too."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from shutthebox.engine.dice import spoken
from shutthebox.engine.game import Game
from shutthebox.engine.presets import PRESETS, Preset
from shutthebox.engine.rules import OPTIONS, STANDARD, Rules, Value, house
from shutthebox.engine.state import Event
from shutthebox.engine.words import counted, listed, shown


def names(game: Game, seats: Iterable[int]) -> str:
    return listed(shown(game.players[seat]) for seat in seats)


def news(game: Game) -> list[str]:
    """A sentence for each thing that the latest action brought about."""
    one_round = game.rules.rounds == 1  # then the round's result is the game's
    return [
        _tell(game, event) for event in game.events if not (one_round and event.kind == "round")
    ]


def _tell(game: Game, event: Event) -> str:  # noqa: C901
    who, seat = names(game, event.seats), next(iter(event.seats), 0)
    match event.kind:
        case "roll-off":
            return f"{who} threw {spoken(event.dice)} in the roll-off."
        case "tie":
            return f"{who} tied, and throw again."
        case "start":
            return f"{who} won the roll-off."
        case "throw":
            return f"{who} threw {spoken(event.dice)}."
        case "flip":
            return f"{who} {'opened' if game.opens(seat) else 'shut'} {listed(event.tiles)}."
        case "stuck":
            return f"{who} got stuck with {listed(event.tiles)} open."
        case "shut":
            return f"{who} shut the box!"
        case "score":
            total = game.seats[seat].total
            so_far = f", for a total of {total}" if total != event.number else ""
            return f"{who} scored {event.number}{so_far}."
        case "extra-turn":
            return f"{who} earned another turn with a double."
        case "out":
            return f"{who} went out on {event.number}."
        case "round":
            return f"{who} {'won' if len(event.seats) == 1 else 'shared'} round {event.number}."
        case "chips":
            took = (
                f"{names(game, [taker])} took {counted(event.chips[taker], 'chip')}"
                for taker in event.seats
            )
            return f"{listed(took)}."
        case "end":
            return ending(game)
    assert_never(event.kind)


def ending(game: Game) -> str:
    """Who won and why."""
    if not game.outcome:
        return f"The game is not over: it is waiting for {names(game, game.to_move)}."
    reason, winners = game.outcome
    if not winners:
        return f"{names(game, [0])} finished with a score of {game.totals[0]}."
    total = game.totals[winners[0]]
    why = {
        "shut": "by shutting the box",
        "opened": "by opening every tile",
        "lowest": f"with the lowest {'total' if game.rules.rounds > 1 else 'score'}, {total}",
        "last-in": "as the last player in",
        "all-out": f"with the lowest total, {total}, as the last players went out together",
    }[reason]
    return f"{names(game, winners)} {'won' if len(winners) == 1 else 'shared the win'} {why}."


def stage(game: Game) -> str:
    """How far the game has come, and what there is to beat. May be empty."""
    rules = game.rules
    if game.over:
        return ""
    if game.contenders:
        return "Roll-off: highest starts"
    if rules.mode == "long":
        return "Opening the box" if game.opens(game.to_move[0]) else "Shutting the box"
    if rules.mode == "elimination":
        return f"Round {game.round} · out at {rules.limit}"
    parts = [f"Round {game.round} of {rules.rounds}"] if rules.rounds > 1 else []
    if done := [seat.total for seat in game.seats if seat.score is not None]:
        parts.append(f"{min(done)} to beat")
    return " · ".join(parts)


def summary(rules: Rules) -> str:
    """The house rules in one line: the nearest preset, and what differs from it."""
    chosen = house(replace(rules, first=STANDARD.first))
    fitting = (each for each in PRESETS.values() if _own(each).items() <= chosen.items())
    base = max(fitting, key=lambda each: len(_own(each)))
    return " · ".join([base.title, *(_describe(rules, n) for n in chosen if n not in base.rules)])


def _own(preset: Preset) -> dict[str, Value]:
    return {name: value for name, value in preset.rules.items() if name != "first"}


def _describe(rules: Rules, name: str) -> str:
    option = OPTIONS[name]
    words = option.words(getattr(rules, name))
    if name == "mode":
        return words.partition(":")[0]
    return f"{option.label}: {words[0].lower()}{words[1:]}"


def how_to_play(rules: Rules, players: int) -> list[str]:
    """These rules in a few lines."""
    lines = [
        f"Throw the dice, then flip {OPTIONS['moves'].words(rules.moves).lower()}. "
        "Throw again, and go on until no flip fits: then you are stuck.",
        _aim(rules, players),
    ]
    told = {"mode", "tiles", "moves", "rounds", "limit", "stake"}
    told |= {name for name, option in OPTIONS.items() if option.needs_rivals and players == 1}
    always = {"one_die", "scoring", "shut", "doubles", *house(rules)}
    lines += [f"{_describe(rules, name)}." for name in rules.to_dict() if name in always - told]
    if rules.stake and players > 1:
        when = "after each round" if rules.mode == "classic" else "at the end"
        double = rules.mode == "classic" or (rules.mode, rules.shut) == ("elimination", "wins")
        extra = ", or double for a shut box" if double else ""
        lines.append(f"Each loser pays {counted(rules.stake, 'chip')} {when}{extra}.")
    return lines


def _aim(rules: Rules, players: int) -> str:
    if rules.mode == "long":
        return (
            "There is one box. Whoever starts shuts tiles, and the other opens them again. "
            "Get every tile your way to win."
        )
    if rules.mode == "elimination":
        return f"Scores add up. Reach {rules.limit} and you are out; the last player in wins."
    over = f" over {rules.rounds} rounds" if rules.rounds > 1 else ""
    if players == 1:
        return f"Score as little as you can{over}. Shut every tile to win."
    return f"The lowest {'total' if over else 'score'}{over} wins."
