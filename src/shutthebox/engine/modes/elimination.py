"""Elimination: reach the limit and you are out, and the last player in wins."""

from shutthebox.engine.draft import Draft
from shutthebox.engine.modes.scored import ScoredMode
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Event, Reason, State
from shutthebox.text.message import Message, Text, t
from shutthebox.text.subject import About, Cast

_ENDINGS = {
    "last-in": About(t("You won as the last player in."), t("{name} won as the last player in.")),
    "all-out": About(
        t("You won with the lowest total, {total}, as the last players went out together."),
        t("{name} won with the lowest total, {total}, as the last players went out together."),
        t(
            "{names} shared the win with the lowest total, {total}, "
            "as the last players went out together."
        ),
    ),
}


class Elimination(ScoredMode):
    def judge(self, draft: Draft) -> None:
        were_in = draft.still_in()
        for seat in were_in:
            if (total := draft.seats[seat].total) >= draft.rules.limit:
                draft.seats[seat] = draft.seats[seat]._replace(out=True)
                draft.events.append(Event("out", (seat,), number=total))
        still_in = draft.still_in()
        if len(still_in) <= 1:
            winners = still_in or draft.lowest(were_in, lambda each: each.total)
            draft.pay(winners)
            draft.end("last-in" if still_in else "all-out", winners)

    def end_round(self, draft: Draft) -> None:
        """Does nothing, since `judge` puts players out and ends the game as scores come in."""

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        """Ranks players who are out last: by the round that they reached, and then by total."""
        own = state.seats[seat]
        return (1, -own.turns, own.total) if own.out else (0, *super().standing(state, seat))

    def aim(self, rules: Rules, players: int) -> Text:
        aim = t("Scores add up. Reach {limit} and you are out; the last player in wins.")
        return aim.given(limit=rules.limit)

    def stakes(self, rules: Rules) -> Message:
        return self.stakes_at_the_end(rules)

    def stage(self, state: State, cast: Cast) -> list[Text]:
        return [t("Round {round}", round=state.round), t("out at {count}", count=state.rules.limit)]

    def ending(self, rules: Rules, reason: Reason) -> About:
        return _ENDINGS.get(reason) or super().ending(rules, reason)
