"""Classic at own pace: everyone plays all of their turns, and nobody waits."""

from shutthebox.engine.draft import Draft
from shutthebox.engine.modes.classic import Classic
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import State
from shutthebox.text.message import Message, Text, t
from shutthebox.text.subject import Cast


class OwnPace(Classic):
    """Classic, with each seat going on to its next round as soon as its turn ends.

    The game's `round` is the slowest player's. A seat has a `score` only once it has finished.
    """

    own_pace = True

    def move_on(self, draft: Draft, seat: int, turn_over: bool) -> None:
        if not turn_over:
            return
        rules, own = draft.rules, draft.seats[seat]
        if own.gone or own.turns == rules.rounds or (self.shut_wins(rules) and not own.open):
            draft.to_move = tuple(other for other in draft.to_move if other != seat)
        else:
            draft.seats[seat] = self.with_fresh_box(rules, own)
        if draft.to_move:
            draft.round = 1 + min(draft.seats[each].turns for each in draft.to_move)
        elif self.shut_wins(rules) and (shut := draft.with_shut_boxes()):
            draft.pay(shut, doubled=True)
            draft.end("shut", shut)
        else:
            draft.pay(draft.lowest(draft.still_in(), lambda each: each.total))
            self.end_by_total(draft)

    def has_finished(self, state: State, seat: int) -> bool:
        return not state.contenders and seat not in state.to_move

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        """Ranks by the average score of a turn, since some have had more turns than others."""
        own = state.seats[seat]
        return not own.turns, own.total * 10**6 // (own.turns or 1)

    def stakes(self, rules: Rules) -> Message:
        return self.stakes_at_the_end(rules)

    def stage(self, state: State, cast: Cast) -> list[Text]:
        if len(state.seats) == 1:
            return super().stage(state, cast)
        done = sum(each.score is not None and not each.gone for each in state.seats)
        everyone = done + len(state.to_move)
        return [t("{done} of {all} finished", done=done, all=everyone)] if done else []

    def role(self, state: State, seat: int) -> Text | None:
        if seat not in state.to_move or state.contenders or len(state.seats) == 1:
            return None
        round_ = state.seats[seat].turns + 1
        return t("round {round} of {rounds}", round=round_, rounds=state.rules.rounds)
