"""A review, ready to show: sentences, moments to step through, and the odds of each mistake."""

from typing import NotRequired, TypedDict

from shutthebox.analysis import verdict
from shutthebox.analysis.coach import choices
from shutthebox.analysis.measures import COUNTED, label
from shutthebox.analysis.review import Mistake, Review
from shutthebox.analysis.solver.aim import Aim
from shutthebox.analysis.solver.aims import aim_in
from shutthebox.engine import story
from shutthebox.engine.box import Tiles, fresh_box, full_box
from shutthebox.engine.dice import Dice
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.state import Outcome
from shutthebox.reports.odds import query_for
from shutthebox.reports.practice import Puzzle, puzzle
from shutthebox.table.formats.saved_game import day_of, ended_early
from shutthebox.table.table import ENDED_WORDS
from shutthebox.text.message import Text, t
from shutthebox.text.subject import Cast
from shutthebox.text.values import joined

LARGE_TABLE = 9  # players, who are then reviewed one at a time
MOST_MISTAKES = 100  # shared out between the players
MOST_MOMENTS = 2000  # a longer game's chart shows every so-manyth action


class Valued(TypedDict):
    words: Text
    value: float
    played: bool


class ChoiceOdds(TypedDict):
    open: Tiles
    label: Text
    chances: bool  # or else the values are scores or throws
    choices: list[Valued]  # best first
    explore: dict[str, str] | None  # the position in the odds explorer


class ShownMistake(TypedDict):
    action: int
    seat: int
    dice: Dice
    best: Tiles  # the best flip, or none if the choice was how many dice to throw
    words: Text
    question: Text  # the same, without the answer
    odds: ChoiceOdds
    puzzle: Puzzle


class Moment(TypedDict):
    action: int
    seat: NotRequired[int]
    open: Tiles
    dice: Dice
    words: Text


class Verdict(TypedDict):
    name: str
    gist: Text
    words: Text
    more_mistakes: int


class Report(TypedDict):
    measure: str
    chances: bool  # or else its figures are scores or throws
    label: Text
    basis: Text
    ending: Text
    tiles: Tiles
    players: list[Verdict]
    one_at_a_time: bool  # there are too many players to show together
    moments: list[Moment]
    course: list[list[float]]  # for each moment, each player's prospects
    mistakes: list[ShownMistake]
    no_mistakes: Text


def report(
    record: Record,
    judged: Review,
    you: int | None = None,
    led: bool = False,
    ending: Text | None = None,
) -> Report:
    """Puts a saved game's review into words. `you` is the seat of a player who gave no name.

    A table may give its own `ending`, since a record does not say that it was a challenge.
    """
    game, last, ending = record.game, len(record.actions), ending or _ending(record, you)
    by_seat = [[each for each in judged.mistakes if each.seat == n] for n in range(len(game.seats))]
    most = max(MOST_MISTAKES // len(by_seat), 10)
    listed = {each.action for own in by_seat for each in own[:most]}
    mistakes = {each.action: each for each in judged.mistakes if each.action in listed}
    shown = {*range(0, last, last // MOST_MOMENTS + 1), last, *mistakes}
    start = t("The game is about to begin.")
    moments, explained = [Moment(action=0, open=fresh_box(game.rules), dice=(), words=start)], {}
    for number, (before, action, after) in enumerate(record.steps(), 1):
        if number in mistakes:
            explained[number] = _explained(mistakes[number], before, record, you)
        if number in shown:
            seat = after.seats[action.seat]
            words = joined([*story.news(after, you), *([ending] if after.over else [])])
            box = next((e.tiles for e in after.events if e.kind in ("stuck", "shut")), seat.open)
            moments.append(
                Moment(action=number, seat=action.seat, open=box, dice=seat.dice, words=words)
            )
    unseen = t("None that could be seen: a kept score shows no choices.")
    return {
        "measure": judged.measure,
        "chances": judged.measure not in COUNTED,
        "label": verdict.course_label(judged, game.rules),
        "basis": verdict.basis(judged),
        "ending": ending,
        "tiles": full_box(game.rules),
        "players": [
            {"name": name, "gist": gist, "words": words, "more_mistakes": len(own[most:])}
            for name, gist, words, own in zip(
                game.players,
                verdict.gists(judged, record, you),
                verdict.verdicts(judged, record, you),
                by_seat,
                strict=True,
            )
        ],
        "one_at_a_time": led or len(game.seats) >= LARGE_TABLE,
        "moments": moments,
        "course": [[round(x, 5) for x in judged.course[number]] for number in sorted(shown)],
        "no_mistakes": unseen if verdict.kept_scores(record) else t("None at all."),
        "mistakes": [explained[number] for number in mistakes],
    }


def _ending(record: Record, you: int | None) -> Text:
    game = record.game
    if game.over and day_of(record):  # It has only a score, even if a box was shut.
        return story.result(
            game.rules, Outcome("played-out", ()), game.totals, Cast(game.players, you)
        )
    return ENDED_WORDS if ended_early(record) else story.ending(game, you)


def _explained(mistake: Mistake, before: Game, record: Record, you: int | None) -> ShownMistake:
    aim = aim_in(before, record.goal)
    return {
        "action": mistake.action,
        "seat": mistake.seat,
        "dice": mistake.dice,
        "best": mistake.best.flip or (),
        "words": verdict.explain(mistake, record.game, you),
        "question": verdict.explain(mistake, record.game, you, with_answer=False),
        "odds": _odds(aim, before, mistake),
        "puzzle": puzzle(aim, before, mistake.seat),
    }


def _odds(aim: Aim, game: Game, mistake: Mistake) -> ChoiceOdds:
    """Lists every choice that there was, valued as the review valued it."""
    # The explorer knows only these. For any other, it would rank the choices otherwise.
    goal = {"shut_chance": "shut", "expected_score": "score"}.get(aim.measure)
    return {
        "open": game.seats[mistake.seat].open,
        "label": label(aim.measure, game.rules),
        "chances": aim.measure not in COUNTED,
        "choices": [
            {"words": each.text, "value": each.value, "played": each.move == mistake.played.move}
            for each in choices(aim, game, mistake.seat)
        ],
        "explore": query_for(game.rules, mistake.tiles, mistake.dice, goal) if goal else None,
    }
