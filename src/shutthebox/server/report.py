"""A review as the page shows it: sentences, moments to step through, and links to the odds."""

from typing import Any
from urllib.parse import urlencode

from shutthebox.analysis import verdict
from shutthebox.analysis.moves import TURN_OPTIONS
from shutthebox.analysis.review import Mistake, review
from shutthebox.engine import story
from shutthebox.engine.box import full_box
from shutthebox.engine.record import Record
from shutthebox.engine.rules import house

MOST_MISTAKES = 100
MOST_MOMENTS = 2000  # a longer game's chart shows every so-manyth action


def report(record: Record) -> dict[str, Any]:
    judged, game = review(record), record.game
    mistakes, tiles = judged.mistakes[:MOST_MISTAKES], full_box(game.rules)
    last = len(record.actions)
    shown = {*range(0, last, last // MOST_MOMENTS + 1), last, *(each.action for each in mistakes)}
    moments = [{"action": 0, "open": tiles, "dice": (), "words": "The game is about to begin."}]
    for number, (_, action, after) in enumerate(record.steps(), 1):
        if number in shown:
            seat, words = after.seats[action.seat], " ".join(story.news(after))
            ended = (event.tiles for event in after.events if event.kind in ("stuck", "shut"))
            box = next(ended, seat.open)
            moments.append({"action": number, "open": box, "dice": seat.dice, "words": words})
    return {
        "measure": judged.measure,
        "label": judged.follows,
        "basis": verdict.basis(judged),
        "ending": story.ending(game),
        "tiles": tiles,
        "players": [
            {"name": name, "words": verdict.verdict(judged, seat)}
            for seat, name in enumerate(game.players)
        ],
        "moments": moments,
        "course": [[round(x, 5) for x in judged.course[number]] for number in sorted(shown)],
        "more_mistakes": len(judged.mistakes) - len(mistakes),
        "mistakes": [
            each.to_dict()
            | {"words": verdict.explain(judged, each, game), "link": _link(record, each)}
            for each in mistakes
        ],
    }


def _link(record: Record, mistake: Mistake) -> str:
    rules = house(record.game.rules).items()
    query = {name: str(value).lower() for name, value in rules if name in TURN_OPTIONS}
    for key, numbers in {"open": mistake.tiles, "roll": mistake.dice}.items():
        query[key] = ",".join(map(str, numbers))
    return f"/odds?{urlencode(query | {'goal': record.goal}, safe=',')}"
