"""Classic: a fixed number of rounds, and the lowest total wins."""

from shutthebox.engine.draft import Draft
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.modes.scored import ScoredMode
from shutthebox.engine.orders import ORDERS
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Event, Reason, State
from shutthebox.text.message import Message, Text, t, tn
from shutthebox.text.subject import About, Cast

_PLAYED_OUT = About(
    t("You finished with a score of {total}."), t("{name} finished with a score of {total}.")
)
_LOWEST_SCORE = About(
    t("You won with the lowest score, {total}."),
    t("{name} won with the lowest score, {total}."),
    t("{names} shared the win with the lowest score, {total}."),
)
_LOWEST_TOTAL = About(
    t("You won with the lowest total, {total}."),
    t("{name} won with the lowest total, {total}."),
    t("{names} shared the win with the lowest total, {total}."),
)
_LEADS_BY = About(t("you lead by {lead}"), t("{name} leads by {lead}"))


class Classic(ScoredMode):
    players = range(1, MAX_PLAYERS + 1)

    def rounds(self, rules: Rules) -> int | None:
        return rules.rounds

    def end_round(self, draft: Draft) -> None:
        if len(draft.seats) > 1:
            self.settle_round(draft)
        if self.decided(draft):
            self.end_by_total(draft)

    def settle_round(self, draft: Draft) -> tuple[int, ...]:
        """Pays the pot to the seats with the round's lowest score, and gives those seats."""
        takers = draft.lowest(draft.still_in(), lambda each: each.score or 0)
        draft.events.append(Event("round", takers, number=draft.round))
        draft.pay(takers, doubled=not draft.seats[takers[0]].open)
        return takers

    def decided(self, draft: Draft) -> bool:
        """Says whether the round that has just ended was the last."""
        return draft.round == draft.rules.rounds

    def end_by_total(self, draft: Draft) -> None:
        if len(draft.seats) > 1:
            draft.end("lowest", draft.lowest(draft.still_in(), lambda each: each.total))
        elif draft.seats[0].shuts:
            draft.end("shut", (0,))
        else:
            draft.end("played-out", ())

    def aim(self, rules: Rules, players: int) -> Text:
        if players > 1:
            return tn(
                "The lowest score wins.",
                "The lowest total over {count} rounds wins.",
                count=rules.rounds,
            )
        return tn(
            "Score as little as you can. Shut every tile to win.",
            "Score as little as you can over {count} rounds. Shut every tile to win.",
            count=rules.rounds,
        )

    def stakes(self, rules: Rules) -> Message:
        return tn(
            "Each loser pays {count} chip after each round, or double for a shut box.",
            "Each loser pays {count} chips after each round, or double for a shut box.",
        )

    def stage(self, state: State, cast: Cast) -> list[Text]:
        parts: list[Text] = []
        if (rounds := state.rules.rounds) > 1:
            parts.append(t("Round {round} of {rounds}", round=state.round, rounds=rounds))
        if done := [seat.score for seat in state.seats if seat.score is not None and not seat.gone]:
            if not min(done):
                parts.append(t("a shut box to match"))
            elif state.round == 1:
                parts.append(t("{score} to beat", score=min(done)))
            else:
                parts.append(t("{score} to beat this round", score=min(done)))
        if state.round > 1 and len(state.seats) > 1:
            parts += self.lead(state, cast)
        return parts

    def lead(self, state: State, cast: Cast) -> list[Text]:
        return [_lead(state, cast)]

    def ending(self, rules: Rules, reason: Reason) -> About:
        if reason == "lowest":
            return _LOWEST_SCORE if self.rounds(rules) == 1 else _LOWEST_TOTAL
        return _PLAYED_OUT if reason == "played-out" else super().ending(rules, reason)


def _lead(state: State, cast: Cast) -> Text:
    """Says who is ahead, by the totals that are on the scoreboard."""
    totals = ((each.total, seat) for seat, each in enumerate(state.seats) if not each.gone)
    (best, leader), (second, runner_up), *_ = sorted(totals)
    if best == second:
        return t("level at the top")
    has_a_target = state.seats[runner_up].score is not None
    if ORDERS[state.rules.order].whole_turns and leader in state.to_move and has_a_target:
        return t("under {score} to lead", score=second - best)
    return cast.say(_LEADS_BY, [leader], lead=second - best)
