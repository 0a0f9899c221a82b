"""A review in a player's words."""

from typing import NamedTuple

from shutthebox.analysis.coach import label
from shutthebox.analysis.review import Mistake, Review, in_points
from shutthebox.analysis.solver.aim import COUNTED, Measure
from shutthebox.engine.actions import Left
from shutthebox.engine.box import fresh_box
from shutthebox.engine.dice import as_sum
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from shutthebox.text.message import Message, Text, number, t, tn
from shutthebox.text.values import joined, listed


class _Wording(NamedTuple):
    """A verdict's sentences. A pair is for what did good, and for what did harm."""

    luck: dict[str, tuple[Message, Message]]
    no_luck: Message
    mistakes: Message
    earlier_mistakes: Message  # by the aim that held until someone left
    no_mistakes: Message
    others: tuple[Message, Message]


# Translators: {points} is an amount with its unit, such as "3.5 points".
_TO_A_PERSON = _Wording(
    {
        "win_chance": (
            t("The dice gave you {points} of winning chance."),
            t("The dice cost you {points} of winning chance."),
        ),
        "shut_chance": (
            t("The dice gave you {points} of chance to shut."),
            t("The dice cost you {points} of chance to shut."),
        ),
        "round_chance": (
            t("The dice gave you {points} of chance over the rounds."),
            t("The dice cost you {points} of chance over the rounds."),
        ),
        **dict.fromkeys(
            COUNTED, (t("The dice saved you {points}."), t("The dice cost you {points}."))
        ),
    },
    t("The dice neither helped nor hurt you."),
    tn("One choice cost you {points}.", "{count} choices cost you {points}."),
    tn(
        "Before anyone left, one choice cost you {points} of winning chance.",
        "Before anyone left, {count} choices cost you {points} of winning chance.",
    ),
    t("You made no mistakes."),
    (t("Others' choices gave you {points}."), t("Others' choices cost you {points}.")),
)
_OF_A_BOT = _Wording(
    {
        "win_chance": (
            t("The dice gave it {points} of winning chance."),
            t("The dice cost it {points} of winning chance."),
        ),
        "shut_chance": (
            t("The dice gave it {points} of chance to shut."),
            t("The dice cost it {points} of chance to shut."),
        ),
        "round_chance": (
            t("The dice gave it {points} of chance over the rounds."),
            t("The dice cost it {points} of chance over the rounds."),
        ),
        **dict.fromkeys(
            COUNTED, (t("The dice saved it {points}."), t("The dice cost it {points}."))
        ),
    },
    t("The dice neither helped nor hurt it."),
    tn("One choice cost it {points}.", "{count} choices cost it {points}."),
    tn(
        "Before anyone left, one choice cost it {points} of winning chance.",
        "Before anyone left, {count} choices cost it {points} of winning chance.",
    ),
    t("It made no mistakes."),
    (t("Others' choices gave it {points}."), t("Others' choices cost it {points}.")),
)


def points(measure: Measure, size: float) -> Text:
    """Of score, or of percentage; or else throws."""
    if measure == "expected_throws":
        throws = tn("{amount} throws", "{amount} throws", count=_as_count(size))
        return throws.given(amount=number(abs(size), 2 if abs(size) < 0.095 else 1))
    size = in_points(measure, abs(size))
    if 0 < size < 0.05:
        return t("under {amount} points", amount=number(0.1, 1))
    if size < 9.95 and round(size, 1) % 1:
        return tn(
            "{amount} points", "{amount} points", amount=number(size, 1), count=_as_count(size)
        )
    return tn("{count} point", "{count} points", count=round(size))


def _as_count(decimal: float) -> int:
    """A count with the same plural form. In French, all below 2 is singular, as 0 is."""
    return 0 if round(abs(decimal), 1) < 2 else 2


def course_label(review: Review, rules: Rules) -> Text:
    totals = {"expected_score": t("Expected total"), "expected_throws": t("Expected throws in all")}
    return totals.get(review.measure, label(review.measure, rules))


def basis(review: Review) -> Text:
    """What the game was judged by."""
    if review.measure == "win_chance":
        return t("Judged by each player's chance of winning, against perfect play.")
    if review.measure == "shut_chance":
        return t("Judged by your goal: the chance to shut the box.")
    if review.measure == "round_chance":
        return t(
            "This game is not solved exactly, so it is judged by the chance to win each round."
        )
    if review.measure == "expected_throws":
        return t("This game is not solved exactly, so it is judged by the throws needed to shut.")
    if review.exact:
        return t("Judged by your goal: the lowest expected score.")
    if any(mistake.measure != review.measure for mistake in review.mistakes):
        return t("Judged by the chance of winning until someone left, and then by expected score.")
    return t("This game is not solved exactly, so it is judged by each turn's expected score.")


def verdicts(review: Review, record: Record) -> list[Text]:
    """One for each seat."""
    kept = kept_scores(record)
    return [
        _verdict(review, seat, bool(record.player_notes.get(seat, {}).get("bot")), seat in kept)
        for seat in range(len(review.players))
    ]


def kept_scores(record: Record) -> set[int]:
    """The seats with a turn whose throws and choices were never seen."""
    return {action.seat for action in record.actions if isinstance(action, Left)}


def _verdict(review: Review, seat: int, bot: bool, kept_score: bool) -> Text:
    measure, account = review.measure, review.players[seat]
    wording = _OF_A_BOT if bot else _TO_A_PERSON
    lucky = account.luck < 0 if measure in COUNTED else account.luck > 0
    if kept_score:
        sentences = [t("Where only the score was kept, luck and choices cannot be told apart.")]
    elif abs(account.luck) < 1e-9:
        sentences = [wording.no_luck]
    else:
        sentences = [wording.luck[measure][not lucky].given(points=points(measure, account.luck))]
    own = [mistake for mistake in review.mistakes if mistake.seat == seat]
    if costs := [mistake.cost for mistake in own if mistake.measure == measure]:
        lost = points(measure, sum(costs))
        sentences.append(wording.mistakes.given(count=len(costs), points=lost))
    if earlier := [mistake.cost for mistake in own if mistake.measure != measure]:
        lost = points("win_chance", sum(earlier))
        sentences.append(wording.earlier_mistakes.given(count=len(earlier), points=lost))
    if not (own or kept_score):
        judged = review.decisions[seat]
        sentences.append(wording.no_mistakes if judged else t("There was no choice to judge."))
    gift = account.choices + sum(costs)
    if measure not in COUNTED and abs(gift) >= 0.005:
        sentences.append(wording.others[gift < 0].given(points=points(measure, gift)))
    return joined(sentences)


def explain(mistake: Mistake, game: Game, with_answer: bool = True) -> Text:
    # Translators: {played} and {best} are each a list of tiles, "one die" or "two dice".
    if game.opens(mistake.seat):
        flipped = t("With {tiles} shut, threw {dice} and opened {played}.")
        threw = t("With {tiles} shut, threw {played}.")
    elif mistake.tiles == fresh_box(game.rules):
        flipped = t("On a full box, threw {dice} and shut {played}.")
        threw = t("On a full box, threw {played}.")
    else:
        flipped = t("With {tiles} open, threw {dice} and shut {played}.")
        threw = t("With {tiles} open, threw {played}.")
    did = flipped.given(dice=as_sum(mistake.dice)) if mistake.dice else threw
    return joined(
        [
            did.given(tiles=listed(mistake.tiles), played=mistake.played.text),
            *[t("Best was {best}.", best=mistake.best.text)] * with_answer,
            t("It cost {points}.", points=points(mistake.measure, mistake.cost)),
        ]
    )
