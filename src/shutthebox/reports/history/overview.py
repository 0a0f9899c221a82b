"""The History screen: a page of past games, and what all of them add up to."""

from collections.abc import Sequence
from typing import TypedDict

from shutthebox.reports.history.alone import Alone, alone
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.fairness import Fairness, fairness
from shutthebox.reports.history.weakness import Weakness, weakness
from shutthebox.text.message import Text

GAMES_A_PAGE = 10


class PastGame(TypedDict):
    id: str
    evening: str
    played: float
    title: Text
    ending: Text
    names: Sequence[str]
    by_link: bool  # its table, and not its review, has everyone's results
    led: bool  # it is a class's, and so has Results


class Overview(TypedDict):
    page: int
    pages: int
    games: list[PastGame]
    unreadable: int  # games that are left out, because they could not be read
    unjudged: list[str]  # tables that the coach has yet to go through, the latest first
    weakness: Weakness | None
    alone: list[Alone]
    fairness: list[Fairness]


def overview(games: Sequence[Game], device: str, page: int = 1, unreadable: int = 0) -> Overview:
    pages = max(1, -(-len(games) // GAMES_A_PAGE))
    page = min(max(page, 1), pages)
    return {
        "page": page,
        "pages": pages,
        "games": list(map(past_game, games[::-1][(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE])),
        "unreadable": unreadable,
        "unjudged": unjudged(games),
        "weakness": weakness(games, device),
        "alone": alone(games),
        "fairness": fairness(games),
    }


def past_game(game: Game) -> PastGame:
    entry = game.entry
    return {
        "id": entry.id,
        "evening": entry.evening,
        "played": entry.played,
        "title": entry.title,
        "ending": game.ending(),
        "names": [each.name for each in game.lines],
        "by_link": entry.by_link,
        "led": entry.led,
    }


def unjudged(games: Sequence[Game]) -> list[str]:
    return [e.entry.id for game in reversed(games) for e in (game, *game.play_offs) if not e.judged]
