"""A lone player's result: how it compares, and how well it was played."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from shutthebox.analysis.bots import bot_action
from shutthebox.analysis.odds import odds
from shutthebox.analysis.review import Review
from shutthebox.engine.actions import Roll
from shutthebox.table import daily, playing
from shutthebox.table.history.summary import Past, own_choices, summarise
from shutthebox.table.refusals import NotNow
from shutthebox.table.table import Table
from shutthebox.text.message import Text, number, t, tn
from shutthebox.text.values import day, joined

SMALL_SLIP = 1  # point of score, in one box
MARKS = {"best": "\U0001f7e9", "near": "\U0001f7e8", "off": "\U0001f7e5"}


def card(
    table: Table, judged: Review, past: Sequence[Past] = (), tries: daily.Tries = ()
) -> dict[str, Any]:
    """`past` are the device's finished games, which may include this one and later ones."""
    if table.status != "over" or len(table.occupants) > 1:
        raise NotNow(t("Only a finished game alone has a result card"))
    scores = _scores(table)
    own, mistakes = own_choices(table, judged, 0)
    moves = tn("{best} of {count} best move", "{best} of {count} best moves", count=len(own))
    moves = moves.given(best=len(own) - len(mistakes))
    found = {
        "compared": _compared(table, scores),
        "personal_best": _is_personal_best(table, judged, past),
        "moves": moves if own else None,
        "first_mistake": min((each.action for each in mistakes), default=None),
    }
    return (
        found | _of_the_day(table, judged, moves, daily.days_in_a_row(tries, table.day))
        if table.day
        else found
    )


def _scores(table: Table) -> list[int]:
    return [score for [score] in table.recent.scores if score is not None]


def _compared(table: Table, scores: list[int]) -> Text | None:
    """Every share is rounded so as not to flatter."""
    if not scores:
        return None
    perfect = odds(table.rules, goal=table.playing().goal)
    par = number(float(perfect.expected_score), 1)
    if len(scores) > 1:
        average = t("{average} a turn. Perfect play averages {par}.", par=par)
        return average.given(average=number(sum(scores) / len(scores), 1))
    beaten = sum(chance for score, chance in perfect.distribution.items() if score > scores[0])
    if not (share := Fraction(int(beaten * 10), 10)):
        return t("Perfect play averages {par}.", par=par)
    better = tn(
        "Better than {count} turn in {all} of perfect play.",
        "Better than {count} turns in {all} of perfect play.",
    )
    return better.given(count=share.numerator, all=share.denominator)


def _is_personal_best(table: Table, judged: Review, past: Sequence[Past]) -> bool:
    """It has to beat an earlier game that was played out alone, under the same rules."""
    this = summarise(table, judged)
    ended = next((each.played for each in past if each.id == table.id), float("inf"))
    games = [this, *(each.summary for each in past if each.played < ended)]
    totals = [
        result.total or 0
        for each in games
        if each.alone and each.scoring_rules == this.scoring_rules
        if each.reason in ("shut", "played-out") and (result := each.results()[0]).own
    ]
    counts = this.reason in ("shut", "played-out") and this.results()[0].own
    return counts and len(totals) > 1 and totals[0] < min(totals[1:])


def _of_the_day(table: Table, judged: Review, moves: Text, streak: int) -> dict[str, Any]:
    """A box is marked by its choices alone. Nothing here gives a throw away."""
    rounds = [before.round for before, _, _ in table.playing().steps()]
    scores, perfect = _scores(table), _scores(_played_perfectly(table))
    costs = [
        sum(each.cost for each in judged.mistakes if rounds[each.action - 1] == round_)
        for round_ in range(1, len(scores) + 1)
    ]
    marks = ["off" if cost >= SMALL_SLIP else "near" if cost else "best" for cost in costs]
    days = tn("{count} day in a row", "{count} days in a row", count=streak)
    totals = t("{score}, against the perfect bot's {perfect}", score=sum(scores))
    totals = totals.given(perfect=sum(perfect))
    heading = joined(["Shut the Box", day(str(table.day))], " · ")
    lines = [heading, "".join(map(MARKS.__getitem__, marks)), totals, moves]
    compared = t("The perfect bot scored {perfect} with the same dice.")
    return {
        "compared": compared.given(perfect=sum(perfect)),
        "boxes": [
            {"score": score, "perfect": bots, "mark": mark}
            for score, bots, mark in zip(scores, perfect, marks, strict=True)
        ],
        "streak": days if streak else None,
        "share": joined([*lines, *[days] * (streak > 1)], "\n"),
    }


def _played_perfectly(table: Table) -> Table:
    """The bot chooses how many dice to throw, and the day says what they show."""
    again, rng = table.with_record(table.playing(), ()), Random(0)
    while not (game := again.playing().game).over:
        action = bot_action(game, 0, "optimal", rng)
        if isinstance(action, Roll):
            action = Roll(0, playing.thrown(again, len(action.dice), rng))
        again = again.with_action(action)
    return again
