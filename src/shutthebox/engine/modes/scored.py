"""What the modes with scores share: rounds, in which everyone plays a turn on a fresh box."""

from abc import abstractmethod

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.draft import Draft
from shutthebox.engine.modes.mode import Mode
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Event, Seat, State
from shutthebox.text.message import Message, t, tn


class ScoredMode(Mode):
    scored = True
    score_label = t("Total")

    def judge(self, draft: Draft) -> None:
        """Settles whatever cannot wait for the end of the round, such as a player going out.

        It is called each time the dice pass, unless a shut box has just won the game.
        """

    @abstractmethod
    def end_round(self, draft: Draft) -> None:
        """Settles the round, and may end the game. If it does not, the next round begins."""

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        """Ranks by total. A player who has not yet had a turn comes after all who have."""
        return not state.seats[seat].turns, state.seats[seat].total

    def shown_score(self, state: State, seat: int) -> int | None:
        return state.seats[seat].total if state.seats[seat].turns else None

    def stakes_at_the_end(self, rules: Rules) -> Message:
        if not self.shut_wins(rules):
            return super().stakes(rules)
        return tn(
            "Each loser pays {count} chip at the end, or double for a shut box.",
            "Each loser pays {count} chips at the end, or double for a shut box.",
        )

    def stuck(self, draft: Draft, seat: int, dice: Dice) -> None:
        self._end_turn(draft, seat, dice)
        self.move_on(draft, seat, turn_over=True)

    def flip(self, draft: Draft, seat: int, tiles: Tiles) -> None:
        if shut := draft.shut_tiles(seat, tiles):
            self._end_turn(draft, seat)
        self.move_on(draft, seat, turn_over=shut)

    def whole_turn(self, draft: Draft, seat: int, score: int, left: Tiles | None) -> None:
        draft.seats[seat] = draft.seats[seat]._replace(dice=(), begun=True)
        if left is None and score:  # Only the score is known, so the box is left as it was.
            self._chalk(draft, seat, score)
        else:
            draft.seats[seat] = draft.seats[seat]._replace(open=left or ())
            self._end_turn(draft, seat)
        self.move_on(draft, seat, turn_over=True)

    def _end_turn(self, draft: Draft, seat: int, dice: Dice = ()) -> None:
        if left := draft.seats[seat].open:
            draft.events.append(Event("stuck", (seat,), dice, left))
        else:
            draft.count_shut(seat)
        self._chalk(draft, seat, box.score(draft.rules, left))

    def _chalk(self, draft: Draft, seat: int, score: int) -> None:
        was = draft.seats[seat]
        draft.seats[seat] = was._replace(score=score, total=was.total + score, turns=was.turns + 1)
        draft.events.append(Event("score", (seat,), number=score))

    def move_on(self, draft: Draft, seat: int, turn_over: bool) -> None:
        if not draft.dice_pass(seat, turn_over):
            return
        if self.shut_wins(draft.rules) and (shut := draft.with_shut_boxes()):
            draft.pay(shut, doubled=True)
            draft.end("shut", shut)
        else:
            self.judge(draft)
        if not draft.outcome:
            self._pass_dice(draft, seat)

    def _pass_dice(self, draft: Draft, seat: int) -> None:
        if waiting := [each for each in draft.following(seat) if draft.seats[each].score is None]:
            draft.call_up(waiting)
            return
        self.end_round(draft)
        if not draft.outcome:
            draft.round += 1
            draft.seats = [self.with_fresh_box(draft.rules, each) for each in draft.seats]
            draft.call_up(draft.still_in())

    @staticmethod
    def with_fresh_box(rules: Rules, seat: Seat) -> Seat:
        return seat._replace(open=box.fresh_box(rules), begun=False, score=None)
