"""What lies on the table to be seen, which the game itself has no need to remember."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from shutthebox.engine import story
from shutthebox.engine.box import Tiles
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record

LOG_LENGTH = 6


class Place(NamedTuple):
    """What is in front of one seat."""

    flipped: Tiles = ()  # in answer to its latest throw
    left: Tiles | None = None  # the box as its last turn ended, until it throws again
    last_score: int | None = None


@dataclass(frozen=True)
class Scene:
    places: tuple[Place, ...] = ()
    log: tuple[tuple[int, str], ...] = ()  # the latest actions' numbers, with their news

    @classmethod
    def of(cls, record: Record) -> Self:
        scene = cls((Place(),) * len(record.game.seats))
        for number, (_, _, game) in enumerate(record.steps(), 1):
            scene = scene.after(game, number, told=number > len(record.actions) - LOG_LENGTH)
        return scene

    def after(self, game: Game, number: int, told: bool = True) -> Self:
        seat = game.events[0].seats[0]
        place = self.places[seat]
        for event in game.events:
            match event.kind:
                case "throw":
                    place = Place(last_score=place.last_score)
                case "flip":
                    place = place._replace(flipped=event.tiles)
                case "stuck" | "shut":
                    place = place._replace(left=event.tiles)
                case "score":
                    place = place._replace(last_score=event.number)
        log = (*self.log, (number, " ".join(story.news(game))))[-LOG_LENGTH:] if told else ()
        return type(self)((*self.places[:seat], place, *self.places[seat + 1 :]), log)
