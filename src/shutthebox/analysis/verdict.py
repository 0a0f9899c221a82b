"""A review in a player's words."""

from shutthebox.analysis.measures import COUNTED, amount, label
from shutthebox.analysis.review import Mistake, Review
from shutthebox.engine.actions import WholeTurn
from shutthebox.engine.box import fresh_box
from shutthebox.engine.dice import as_sum
from shutthebox.engine.game import Game
from shutthebox.engine.record import Record
from shutthebox.engine.rules import Rules
from shutthebox.text.message import Text, t, tn
from shutthebox.text.subject import About, Cast
from shutthebox.text.values import joined, listed

# Translators: here and below, {worth} is an amount, such as "3.5 wins in 100 games".
_LUCKY = About(
    t("You were lucky: the dice were worth {worth}."),
    t("{name} was lucky: the dice were worth {worth}."),
)
_UNLUCKY = About(
    t("You were unlucky: the dice cost {worth}."), t("{name} was unlucky: the dice cost {worth}.")
)
_GOOD_DICE = About(t("You had lucky dice."), t("{name} had lucky dice."))
_BAD_DICE = About(t("You had unlucky dice."), t("{name} had unlucky dice."))
_NO_LUCK = About(
    t("The dice neither helped nor hurt you."), t("The dice neither helped nor hurt {name}.")
)
_ONLY_A_SCORE = About(
    t("Where only your score was kept, luck and choices cannot be told apart."),
    t("Where only {name}'s score was kept, luck and choices cannot be told apart."),
)
# Translators: {played} is a list of tiles, or "one die" or "two dice".
_SHUT = About(
    t("You rolled {dice} and shut {played}."), t("{name} rolled {dice} and shut {played}.")
)
_OPENED = About(
    t("You rolled {dice} and opened {played}."), t("{name} rolled {dice} and opened {played}.")
)
_CHOSE = About(t("You chose to roll {played}."), t("{name} chose to roll {played}."))


def course_label(review: Review, rules: Rules) -> Text:
    totals = {"expected_score": t("Expected total"), "expected_throws": t("Expected rolls in all")}
    return totals.get(review.measure, label(review.measure, rules))


def basis(review: Review) -> Text:
    """Says what the game was judged by."""
    if review.measure == "win_chance":
        return t("Judged by each player's chance of winning, against perfect play.")
    if review.measure == "shut_chance":
        return t("Judged by your goal: the chance to shut the box.")
    if review.measure == "round_chance":
        return t(
            "This game is not solved exactly, so it is judged by the chance to win each round."
        )
    if review.measure == "expected_throws":
        return t("This game is not solved exactly, so it is judged by the rolls needed to shut.")
    if review.exact:
        return t("Judged by your goal: the lowest expected score.")
    if any(mistake.measure != review.measure for mistake in review.mistakes):
        return t("Judged by the chance of winning until someone left, and then by expected score.")
    return t("This game is not solved exactly, so it is judged by each turn's expected score.")


def verdicts(review: Review, record: Record, you: int | None = None) -> list[Text]:
    """Sums up each seat's luck and choices. `you` is the seat of a player who gave no name."""
    kept, cast = kept_scores(record), Cast(record.game.players, you)
    return [_verdict(review, cast, seat, seat in kept) for seat in range(len(review.players))]


def gists(review: Review, record: Record, you: int | None = None) -> list[Text]:
    """Gives the same as `verdicts`, without the figures."""
    kept, cast = kept_scores(record), Cast(record.game.players, you)
    found = []
    for seat in range(len(review.players)):
        luck = _ONLY_A_SCORE if seat in kept else _luck(review, seat, _GOOD_DICE, _BAD_DICE)
        count = sum(each.seat == seat for each in review.mistakes)
        choices = [on_choices(count)] if review.decisions[seat] else []
        found.append(joined([cast.say(luck, [seat]), *choices]))
    return found


def on_choices(mistakes: int) -> Text:
    better = tn("{count} choice could have been better.", "{count} choices could have been better.")
    return better.given(count=mistakes) if mistakes else t("Every choice was the best.")


def _luck(review: Review, seat: int, lucky: About, unlucky: About) -> About:
    luck = review.players[seat].luck * (-1 if review.measure in COUNTED else 1)
    return _NO_LUCK if abs(luck) < 1e-9 else lucky if luck > 0 else unlucky


def kept_scores(record: Record) -> set[int]:
    """Gives the seats with a turn whose throws and choices were never seen."""
    return {action.seat for action in record.actions if isinstance(action, WholeTurn)}


def _verdict(review: Review, cast: Cast, seat: int, kept_score: bool) -> Text:
    measure, account = review.measure, review.players[seat]
    opening = _ONLY_A_SCORE if kept_score else _luck(review, seat, _LUCKY, _UNLUCKY)
    sentences = [cast.say(opening, [seat], worth=amount(measure, account.luck))]
    own = [mistake for mistake in review.mistakes if mistake.seat == seat]
    if costs := [mistake.cost for mistake in own if mistake.measure == measure]:
        lost = tn("One choice cost {worth}.", "{count} choices cost {worth}.", count=len(costs))
        sentences.append(lost.given(worth=amount(measure, sum(costs))))
    if earlier := [mistake.cost for mistake in own if mistake.measure != measure]:
        lost = tn(
            "Before anyone left, one choice cost {worth}.",
            "Before anyone left, {count} choices cost {worth}.",
        )
        sentences.append(lost.given(count=len(earlier), worth=amount("win_chance", sum(earlier))))
    if not (own or kept_score):
        judged = review.decisions[seat]
        sentences.append(
            t("Every choice was the best.") if judged else t("There was no choice to judge.")
        )
    gift = account.choices + sum(costs)
    if measure not in COUNTED and abs(gift) >= 0.005:
        others = (
            t("The others' choices helped, by {worth}.")
            if gift > 0
            else t("The others' choices hurt, by {worth}.")
        )
        sentences.append(others.given(worth=amount(measure, gift)))
    return joined(sentences)


def explain(mistake: Mistake, game: Game, you: int | None = None, with_answer: bool = True) -> Text:
    """Says where a mistake was made, what was played, and what would have been better, and why."""
    opening, best = game.opens(mistake.seat), mistake.best
    if opening:
        box = tn("Only {tiles} was shut.", "{tiles} were shut.")
    elif mistake.tiles == fresh_box(game.rules):
        box = t("Every tile was open.")
    else:
        box = tn("Only {tiles} was open.", "{tiles} were open.")
    if not mistake.dice:
        did, better = _CHOSE, t("It was better to roll {best}, by {worth}.")
    elif opening:
        did, better = _OPENED, t("It was better to open {best}, by {worth}.")
    else:
        did, better = _SHUT, t("It was better to shut {best}, by {worth}.")
    better = better if with_answer else t("Another choice was better, by {worth}.")
    gain = amount(mistake.measure, mistake.cost)
    gain = t("{worth} on average", worth=gain) if mistake.measure in COUNTED else gain
    played = {"dice": mistake.dice and as_sum(mistake.dice), "played": mistake.played.text}
    return joined(
        [
            box.given(tiles=listed(mistake.tiles), count=len(mistake.tiles)),
            Cast(game.players, you).say(did, [mistake.seat], **played),
            better.given(best=best.text, worth=gain),
            *([mistake.reason.words] if with_answer else []),
        ]
    )
