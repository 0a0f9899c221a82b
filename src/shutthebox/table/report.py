"""A review, ready to show: sentences, moments to step through, and the odds of each mistake."""

from typing import Any

from shutthebox.analysis import verdict
from shutthebox.analysis.coach import Choice, choices, label
from shutthebox.analysis.review import Mistake, Review
from shutthebox.analysis.solver.aim import COUNTED, Aim
from shutthebox.analysis.solver.aims import aim_in
from shutthebox.engine import story
from shutthebox.engine.box import fresh_box, full_box
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.table.classroom import results
from shutthebox.table.explorer import query_for
from shutthebox.table.practice import puzzle
from shutthebox.table.table import ENDED_WORDS, ended_early
from shutthebox.text.message import t
from shutthebox.text.values import joined

LARGE_TABLE = 9  # players, who are then reviewed one at a time
MOST_MISTAKES = 100  # shared out between the players
MOST_MOMENTS = 2000  # a longer game's chart shows every so-manyth action


def report(
    record: Record, judged: Review, you: int | None = None, led: bool = False
) -> dict[str, Any]:
    """`you` is the seat of a player who gave no name."""
    game, last = record.game, len(record.actions)
    by_seat = [[each for each in judged.mistakes if each.seat == n] for n in range(len(game.seats))]
    most = max(MOST_MISTAKES // len(by_seat), 10)
    listed = {each.action for own in by_seat for each in own[:most]}
    mistakes = {each.action: each for each in judged.mistakes if each.action in listed}
    tiles, large = full_box(game.rules), led or len(game.seats) >= LARGE_TABLE
    shown = {*range(0, last, last // MOST_MOMENTS + 1), last, *mistakes}
    start = t("The game is about to begin.")
    moments, more = [{"action": 0, "open": fresh_box(game.rules), "dice": (), "words": start}], {}
    for number, (before, action, after) in enumerate(record.steps(), 1):
        if number in mistakes:
            mistake, aim = mistakes[number], aim_in(before, record.goal)
            more[number] = {
                "words": verdict.explain(mistake, game),
                "question": verdict.explain(mistake, game, with_answer=False),
                "odds": _odds(aim, before, mistake),
                "puzzle": puzzle(aim, before, action.seat) if mistake.dice else None,
            }
        if number in shown:
            seat, words = after.seats[action.seat], joined(story.news_and_ending(after, you))
            ended = (event.tiles for event in after.events if event.kind in ("stuck", "shut"))
            box = next(ended, seat.open)
            moments.append(
                {
                    "action": number,
                    "seat": action.seat,
                    "open": box,
                    "dice": seat.dice,
                    "words": words,
                }
            )
    unseen = t("None that could be seen: a kept score shows no choices.")
    only_scores = not any(judged.decisions) and 0 in verdict.kept_scores(record)
    return {
        "measure": judged.measure,
        "chances": judged.measure not in COUNTED,
        "label": verdict.course_label(judged, game.rules),
        "basis": verdict.basis(judged),
        "ending": ENDED_WORDS if ended_early(record) else story.ending(game, you),
        "tiles": tiles,
        "players": [
            {"name": name, "words": words, "more_mistakes": len(own[most:])}
            for name, words, own in zip(
                game.players, verdict.verdicts(judged, record), by_seat, strict=True
            )
        ],
        "results": results(record) if large else None,
        "moments": moments,
        "course": [[round(x, 5) for x in judged.course[number]] for number in sorted(shown)],
        "no_mistakes": unseen if verdict.kept_scores(record) else t("None at all."),
        "only_scores": only_scores,
        "mistakes": [each.to_dict() | more[number] for number, each in mistakes.items()],
    }


def _odds(aim: Aim, game: Game, mistake: Mistake) -> dict[str, Any]:
    """Every choice that there was, valued as the review valued it."""
    # The explorer knows only these. For any other, it would rank the choices otherwise.
    goal = {"shut_chance": "shut", "expected_score": "score"}.get(aim.measure)
    return {
        "open": game.seats[mistake.seat].open,
        "label": label(aim.measure, game.rules),
        "chances": aim.measure not in COUNTED,
        "choices": [
            {"words": each.text, "value": each.value, "played": _same(each, mistake.played)}
            for each in choices(aim, game, mistake.seat)
        ],
        "explore": goal and query_for(game.rules, mistake.tiles, mistake.dice, goal),
    }


def _same(one: Choice, other: Choice) -> bool:
    return (one.flip, one.dice) == (other.flip, other.dice)
