"""Why one move is better than another: by a rule of thumb, or as an exception to them.

An exception is given a cause only if the solver shows that it accounts for most of the gap.
"""

from functools import lru_cache
from typing import NamedTuple

from shutthebox.analysis import thumb
from shutthebox.analysis.solver.backward import TIE, Worth, backward, gap_between
from shutthebox.analysis.solver.moves import Moves
from shutthebox.analysis.solver.turn import Turn
from shutthebox.analysis.thumb import EXCEPTION, Move
from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import THROWS, Dice
from shutthebox.engine.modes import mode_of
from shutthebox.text.message import Text, t
from shutthebox.text.values import either, joined, listed


class Reason(NamedTuple):
    rule: str  # one of `thumb.RULES`, or `EXCEPTION`
    words: Text
    saving: float = 0  # what keeping to that rule would have gained over the move that was played


def named(move: Move) -> Text:
    """Gives a move as a sentence has it: "3 and 4", or "one die"."""
    if isinstance(move, int):
        return t("one die") if move == 1 else t("two dice")
    return listed(move)


def reason(turn: Turn, played: Move | None = None) -> Reason:
    """Explains the best of two or more moves, against the one that was played if that was worse.

    A rule is named if it finds the best move, or if keeping to it would have saved most of the gap.
    """
    worths: dict[Move, float] = {move: float(own[0]) for move, own in turn.flips() or turn.dice()}
    best = next(iter(worths))
    costs = {move: gap_between(worths[best], worth) for move, worth in worths.items()}
    by_thumb, runner_up = thumb.ranked(turn.to_flip, worths)[:2]
    differs = (
        t("The rules give {move}. As an exception, {best} is better still.")
        if costs[by_thumb]
        else t("The rules of thumb give {move}, which is just as good.")
    ).given(move=named(by_thumb), best=named(best))

    if played is not None and costs[played]:
        saving = costs[played] - costs[by_thumb]
        if saving <= costs[played] / 2:
            return _exception(turn, best, played, costs[played], by_thumb)
        key, sentences = _by_rule(turn, by_thumb, played)
        if by_thumb != best:
            sentences.append(differs)
        elif (settling := thumb.deciding(turn.to_flip, by_thumb, runner_up)) != key:
            sentences.append(t("Then: {rule}.", rule=thumb.RULES[settling].name))
        return Reason(key, joined(sentences), saving)
    if costs[by_thumb]:
        return _exception(turn, best, by_thumb, costs[by_thumb], by_thumb)
    key, sentences = _by_rule(turn, by_thumb, runner_up)
    return Reason(key, joined(sentences) if by_thumb == best else differs)


def _exception(turn: Turn, best: Move, other: Move, gap: float, by_thumb: Move) -> Reason:
    words = t("This is an exception: the rules of thumb give {move}.", move=named(by_thumb))
    cause = _aim_as_cause(turn, best, other, gap) or _next_roll_as_cause(turn, best, other, gap)
    return Reason(EXCEPTION, joined([words, cause]) if cause else words)


def _by_rule(turn: Turn, preferred: Move, other: Move) -> tuple[str, list[Text]]:
    """Names the rule that prefers one move to another, and says how where that is hard to see."""
    key = thumb.deciding(turn.to_flip, preferred, other)
    sentences: list[Text] = [
        t("Rule of thumb: {rule}.", rule=thumb.rule(key, turn.game.rules).name)
    ]
    if key == "middle":
        sentences.append(middle_lost(turn.to_flip, preferred, other))
    elif preferred == 2:
        sentences.append(t("Here the tiles add up to {total}.", total=sum(turn.to_flip)))
    return key, sentences


def middle_lost(tiles: Tiles, preferred: Move, other: Move) -> Text:
    """Says which of 6, 7 and 8 can be made after one flip, and not after another."""
    kept, left = (thumb.middle_rolls(_left_by(tiles, each)) for each in (preferred, other))
    lost = t("After {move}, no tiles would add up to {totals}.", move=named(other))
    return lost.given(totals=either(sorted(kept - left)))


def _left_by(tiles: Tiles, move: Move) -> Tiles:
    return tiles if isinstance(move, int) else box.without(tiles, move)


# What is being played for


def _aim_as_cause(turn: Turn, best: Move, other: Move, gap: float) -> Text | None:
    """Blames the player's aim, if there would be no gap for one who only wanted a low score."""
    if turn.aim.measure == "expected_score" or not mode_of(turn.game.rules).scored:
        return None
    if _gap_alone(turn, best, other) > TIE:
        return None
    most = _most_that_can_win(turn)
    # Translators: in these four, {move} is a list of tiles, or "one die" or "two dice".
    if turn.aim.measure == "shut_chance":
        words = t("For a low score, {move} would do, but the aim here is to shut the box.")
    elif most is None or _gap_alone(turn, best, other, most) <= gap / 2:
        words = t("For a low score, {move} would do, but the aim here is to win.")
    elif most:
        words = t("For a low score, {move} would do, but only {score} or less can win here.")
    else:
        words = t("For a low score, {move} would do, but only a shut box can win here.")
    return words.given(move=named(other), score=most)


def _most_that_can_win(turn: Turn) -> int | None:
    """Gives the highest score with which this turn leaves any chance, if some score leaves none."""
    moves = turn.aim.moves
    hopeful = turn.solved.positions[0, moves.count :, 0] > TIE
    if hopeful.all() or not hopeful.any():
        return None
    return int(moves.scores[hopeful].max())


def _gap_alone(turn: Turn, best: Move, other: Move, most: int | None = None) -> float:
    """Gives the gap in a turn with no rivals: in score, or in the chance of `most` or less."""
    positions, by_dice = _alone(turn.aim.moves, most)

    def worth(move: Move) -> float:
        left = turn.aim.moves.number[_left_by(turn.to_flip, move)]
        return float(
            by_dice[0, move - 1, left, 0] if isinstance(move, int) else positions[0, left, 0]
        )

    return worth(best) - worth(other)


@lru_cache(maxsize=16)
def _alone(moves: Moves, most: int | None) -> Worth:
    ends = -moves.scores if most is None else moves.scores <= most
    return backward(moves, ends.astype(float).reshape(1, -1, 1))


# The next roll


def _next_roll_as_cause(turn: Turn, best: Move, other: Move, gap: float) -> Text | None:
    """Blames the next rolls that fit after just one of two flips, if they make most of the gap.

    The gap is a sum over the next roll, so each roll has an exact share of it.
    """
    rules, good, bad = turn.game.rules, _left_by(turn.to_flip, best), _left_by(turn.to_flip, other)
    if isinstance(best, int) or not good or turn.aim.measure == "expected_throws":
        return None
    if (count := _dice_next(turn, good)) != _dice_next(turn, bad):
        return None
    kept, lost, share = set[int](), set[int](), 0.0
    for dice, ways in THROWS[count].items():
        fits = [bool(box.flips(rules, left, dice)) for left in (good, bad)]
        if fits != [bool(box.flips(rules, left, (sum(dice),))) for left in (good, bad)]:
            return None  # The faces matter, so the rolls cannot be named by their totals.
        if fits[0] != fits[1]:
            (kept if fits[0] else lost).add(sum(dice))
            share += ways / 36 * (_after(turn, good, dice) - _after(turn, bad, dice))
    if not kept or share <= gap / 2:
        return None
    words = t(
        "After {best}, a roll of {kept} still fits.", best=named(best), kept=either(sorted(kept))
    )
    if not lost:
        return words
    return joined([words, t("That matters more than a roll of {lost}.", lost=either(sorted(lost)))])


def _dice_next(turn: Turn, tiles: Tiles) -> int:
    worths = turn.solved.by_dice[0, :, turn.aim.moves.number[tiles], int(turn.game.extra_turn)]
    return max(box.dice_allowed(turn.game.rules, tiles), key=lambda count: worths[count - 1])


def _after(turn: Turn, tiles: Tiles, dice: Dice) -> float:
    """Gives the worth of throwing these dice at these tiles, later in this turn."""
    game, moves = turn.game, turn.aim.moves
    earned = mode_of(game.rules).earns_turn(game.rules, game.extra_turn, dice)
    flipped = [
        moves.number[box.without(tiles, flip)] for flip in box.flips(game.rules, tiles, dice)
    ]
    stuck = [moves.count + moves.number[tiles]]
    return float(turn.solved.positions[0, flipped or stuck, int(earned)].max())
