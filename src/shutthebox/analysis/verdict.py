"""A review in a player's words."""

from shutthebox.analysis.aims import Measure
from shutthebox.analysis.review import Mistake, Review
from shutthebox.engine.box import full_box
from shutthebox.engine.dice import spoken
from shutthebox.engine.game import Game
from shutthebox.engine.words import listed

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_OF = {
    "win_chance": " of winning chance",
    "shut_chance": " of chance to shut",
    "expected_score": "",
}


def amount(measure: Measure, size: float) -> str:
    """In points: of score, or of percentage."""
    size = abs(size) * (1 if measure == "expected_score" else 100)
    return "under 0.1" if 0 < size < 0.05 else f"{size:,.{size < 9.95:d}f}".removesuffix(".0")


def _points(measure: Measure, size: float) -> str:
    return f"{amount(measure, size)} point{'' if amount(measure, size) == '1' else 's'}"


def basis(review: Review) -> str:
    """What the game was judged by."""
    if review.measure == "win_chance":
        return "Judged by each player's chance of winning, against perfect play."
    if review.measure == "shut_chance":
        return "Judged by your goal: the chance to shut the box."
    if review.exact:
        return "Judged by your goal: the lowest expected score."
    return "This game is not solved exactly, so it is judged by each turn's expected score."


def verdict(review: Review, seat: int) -> str:
    measure, account = review.measure, review.players[seat]
    sign = -1 if measure == "expected_score" else 1
    gave = "saved" if measure == "expected_score" else "gave"
    luck = f"The dice {gave if sign * account.luck > 0 else 'cost'} you "
    luck += _points(measure, account.luck) + _OF[measure]
    if abs(account.luck) < 1e-9:
        luck = "The dice neither helped nor hurt you"
    costs = [mistake.cost for mistake in review.mistakes if mistake.seat == seat]
    if costs:
        count = _NUMBERS[len(costs)] if len(costs) < len(_NUMBERS) else len(costs)
        skill = f"{count} choice{'s' * (len(costs) > 1)} cost you {amount(measure, sum(costs))}"
    else:
        skill = "you made no mistakes" if review.decisions[seat] else "there was no choice to judge"
    gift = account.choices + sum(costs)
    if measure == "win_chance" and abs(gift) >= 0.005:
        skill += f". Others' choices {'gave' if gift > 0 else 'cost'} you {amount(measure, gift)}"
    return f"{luck}; {skill}."


def explain(review: Review, mistake: Mistake, game: Game) -> str:
    opens = game.opens(mistake.seat)
    box = f"With {listed(mistake.tiles)} {'shut' if opens else 'open'}"
    if not opens and mistake.tiles == full_box(game.rules):
        box = "On a full box"
    if mistake.dice:
        did = f"{box}, threw {spoken(mistake.dice)} and {'opened' if opens else 'shut'}"
    else:
        did = f"{box}, threw"
    cost = _points(review.measure, mistake.cost)
    return f"{did} {mistake.played}. Best was {mistake.best}. It cost {cost}."
