"""The History screen: a page of past games, and what all of them add up to."""

from collections.abc import Sequence
from typing import TypedDict

from shutthebox.reports.history.alone import Alone, alone
from shutthebox.reports.history.careers import Career, careers
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.fairness import Fairness, fairness
from shutthebox.reports.history.league import League, leagues
from shutthebox.text.message import Text

GAMES_A_PAGE = 10


class PastGame(TypedDict):
    id: str
    played: float
    title: Text
    ending: Text
    names: Sequence[str]
    by_link: bool  # its table, and not its review, has everyone's results


class Overview(TypedDict):
    page: int
    pages: int
    games: list[PastGame]
    unreadable: int  # games that are left out, because they could not be read
    unjudged: list[str]  # tables that the coach has yet to go through, the latest first
    players: list[Career]
    alone: list[Alone]
    leagues: list[League]
    fairness: list[Fairness]


def overview(
    games: Sequence[Game], page: int = 1, starts: Sequence[float] = (0,), unreadable: int = 0
) -> Overview:
    """There is a league for each of the `starts`: only the device knows when tonight began."""
    pages = max(1, -(-len(games) // GAMES_A_PAGE))
    page = min(max(page, 1), pages)
    return {
        "page": page,
        "pages": pages,
        "games": [
            {
                "id": e.entry.id,
                "played": e.entry.played,
                "title": e.entry.title,
                "ending": e.ending(),
                "names": e.entry.names,
                "by_link": e.entry.by_link,
            }
            for e in games[::-1][(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]
        ],
        "unreadable": unreadable,
        "unjudged": unjudged(games),
        "players": careers(games),
        "alone": alone(games),
        "leagues": leagues(games, starts),
        "fairness": fairness(games),
    }


def unjudged(games: Sequence[Game]) -> list[str]:
    return [e.entry.id for game in reversed(games) for e in (game, *game.play_offs) if not e.judged]
