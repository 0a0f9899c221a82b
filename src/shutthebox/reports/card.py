"""A lone player's result: how it compares, and how well it was played."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from shutthebox.analysis.bots import bot_action
from shutthebox.engine.actions import Roll
from shutthebox.reports.history.count import Game, count
from shutthebox.reports.history.entry import entry_of
from shutthebox.reports.history.judged import own_choices
from shutthebox.reports.rivals import Rivalry, rivalries
from shutthebox.table import daily
from shutthebox.table.commands import playing
from shutthebox.table.refusals import NotNow
from shutthebox.table.table import Table
from shutthebox.text.message import Text, number, t, tn
from shutthebox.text.values import day, joined

if TYPE_CHECKING:
    from shutthebox.analysis.review import Review

Mark = Literal["best", "near", "off"]

SMALL_SLIP = 1  # point of score, in one box
MARKS: dict[Mark, str] = {"best": "\U0001f7e9", "near": "\U0001f7e8", "off": "\U0001f7e5"}


class MarkedBox(TypedDict):
    score: int
    perfect: int  # what the perfect bot scored with the same dice
    mark: Mark


class Card(TypedDict):
    compared: Text | None
    personal_best: bool
    moves: Text | None
    rivals: list[Rivalry]  # in a challenge
    boxes: NotRequired[list[MarkedBox]]  # the rest is for a day's game
    streak: NotRequired[Text | None]
    share: NotRequired[Text]


def card(
    table: Table, review: "Review", past: Sequence[Game] = (), tries: Sequence[daily.Try] = ()
) -> Card:
    """Gives the result card of a finished game alone.

    `past` has the device's finished games, which may include this game and later ones.
    """
    from shutthebox.analysis.verdict import on_choices

    if table.status != "over" or len(table.seats) > 1:
        raise NotNow(t("Only a finished game alone has a result card"))
    own, mistakes = own_choices(table, review, 0)
    moves = on_choices(len(mistakes))
    found: Card = {
        "compared": _compared(table, _scores(table)),
        "personal_best": _is_personal_best(table, past),
        "moves": moves if own else None,
        "rivals": rivalries(table, past) if table.is_one_try else [],
    }
    if not table.day:
        return found
    return _of_the_day(found, table, review, moves, daily.days_in_a_row(tries, table.day))


def _scores(table: Table) -> list[int]:
    return [score for [score] in table.recent.scores if score is not None]


def _compared(table: Table, scores: list[int]) -> Text | None:
    """Says how the scores compare with the average of perfect play."""
    from shutthebox.analysis.odds import odds

    if not scores:
        return None
    perfect = odds(table.rules, goal=table.record_so_far().goal)
    par = number(float(perfect.expected_score), 1)
    if len(scores) > 1:
        average = t("{average} a turn. Perfect play averages {par}.", par=par)
        return average.given(average=number(sum(scores) / len(scores), 1))
    if scores[0] <= perfect.expected_score:
        return t("A good score: even perfect play averages {par}.", par=par)
    return t("Perfect play averages {par}.", par=par)


def _is_personal_best(table: Table, past: Sequence[Game]) -> bool:
    """Says whether a game beats all earlier ones played out alone under the same rules."""
    [this] = count([entry_of(table)._replace(settles=None)])

    def total(game: Game) -> int | None:
        alone = game.alone and game.entry.reason in ("shut", "played-out") and game.lines[0].own
        played_out = alone or game.entry.by_link
        return (game.lines[0].total or 0) if played_out and game.rules == this.rules else None

    earlier = (total(each) for each in past if each.entry.played < this.entry.played)
    best, own = min((each for each in earlier if each is not None), default=None), total(this)
    return own is not None and best is not None and own < best


def _of_the_day(found: Card, table: Table, review: "Review", moves: Text, streak: int) -> Card:
    """Adds what a day's game has: a mark for each box, the streak, and a text to share.

    A mark judges only the choices, and the text gives no throw away.
    """
    rounds = [before.round for before, _, _ in table.record_so_far().steps()]
    scores, perfect = _scores(table), _scores(_played_perfectly(table))
    costs = [
        sum(each.cost for each in review.mistakes if rounds[each.action - 1] == round_)
        for round_ in range(1, len(scores) + 1)
    ]
    marks: list[Mark] = [
        "off" if cost >= SMALL_SLIP else "near" if cost else "best" for cost in costs
    ]
    days = tn("{count} day in a row", "{count} days in a row", count=streak)
    totals = t("{score}, against the perfect bot's {perfect}", score=sum(scores))
    totals = totals.given(perfect=sum(perfect))
    heading = joined(["Shut the Box", day(str(table.day))], " · ")
    lines = [heading, "".join(MARKS[mark] for mark in marks), totals, moves]
    if streak > 1:
        lines.append(days)
    compared = t("The perfect bot scored {perfect} with the same dice.")
    return {
        **found,
        "compared": compared.given(perfect=sum(perfect)),
        "boxes": [
            {"score": score, "perfect": bots, "mark": mark}
            for score, bots, mark in zip(scores, perfect, marks, strict=True)
        ],
        "streak": days if streak else None,
        "share": joined(lines, "\n"),
    }


def _played_perfectly(table: Table) -> Table:
    """Plays the day's game as the perfect bot would. It chooses how many of the dice to throw."""
    again, rng = table.replayed(()), Random(0)
    while not (game := again.record_so_far().game).over:
        action = bot_action(game, 0, "optimal", rng)
        if isinstance(action, Roll):
            action = Roll(0, playing.thrown(again, len(action.dice), rng))
        again = again.with_action(action)
    return again
