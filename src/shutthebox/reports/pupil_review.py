"""A review for a child: how often they chose best, and a few rolls to think about again."""

from typing import TypedDict

from shutthebox.analysis.review import Mistake, Review
from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.record import Record
from shutthebox.text.message import Text, t, tn
from shutthebox.text.values import joined

MOST_SHOWN = 3


class SecondLook(TypedDict):
    open: Tiles
    dice: Dice
    best: Tiles
    question: Text
    answer: Text


class PupilReview(TypedDict):
    tiles: Tiles
    words: Text
    looks: list[SecondLook]  # at the choices of tiles that cost most


def pupil_review(record: Record, review: Review) -> PupilReview:
    """Reviews a pupil's own turns, which the record holds as a game alone."""
    rules, made = record.game.rules, len(review.decisions[0])
    best = made - len(review.mistakes)
    if not made:
        words = t("You had no choices to make this time.")
    elif best == made:
        words = t("You picked the best way every time. Well done!")
    else:
        words = tn(
            "You had {count} choice to make. You picked the best way for {best} of them.",
            "You had {count} choices to make. You picked the best way for {best} of them.",
            count=made,
            best=best,
        )
    looks = [_second_look(each) for each in review.mistakes if each.dice][:MOST_SHOWN]
    return {"tiles": box.full_box(rules), "words": words, "looks": looks}


def _second_look(mistake: Mistake) -> SecondLook:
    best = t("The best way was to shut {tiles}.", tiles=mistake.best.text)
    return {
        "open": mistake.tiles,
        "dice": mistake.dice,
        "best": mistake.best.flip or (),
        "question": t("You shut {tiles}. Can you find a better way?", tiles=mistake.played.text),
        "answer": joined([best, mistake.reason.words]),
    }
