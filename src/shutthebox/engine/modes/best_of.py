"""Best-of: a point for each round won, and most points wins."""

from shutthebox.engine.draft import Draft
from shutthebox.engine.modes.classic import Classic
from shutthebox.engine.modes.mode import Mode
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Reason, State
from shutthebox.text.message import Text, t, tn
from shutthebox.text.subject import About, Cast

_MOST_POINTS = About(
    t("You won with the most points."),
    t("{name} won with the most points."),
    t("{names} shared the win with the most points."),
)


class BestOf(Classic):
    players = Mode.players
    for_points = True
    turn_options = ("mode",)
    score_label = t("Points")

    def end_round(self, draft: Draft) -> None:
        for seat in self.settle_round(draft):
            draft.seats[seat] = draft.seats[seat]._replace(points=draft.seats[seat].points + 1)
        *_, second, first = sorted(draft.seats[seat].points for seat in draft.still_in())
        to_come = draft.rules.rounds - draft.round
        if not to_come or first - second > to_come:
            draft.end("most-points", draft.lowest(draft.still_in(), lambda each: -each.points))

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        return (-state.seats[seat].points,)

    def shown_score(self, state: State, seat: int) -> int:
        return state.seats[seat].points

    def role(self, state: State, seat: int) -> Text:
        return tn("point", "points", count=state.seats[seat].points)

    def aim(self, rules: Rules, players: int) -> Text:
        return tn(
            "The lowest score in a round earns a point. Most points after {count} round wins.",
            "The lowest score in a round earns a point. Most points after {count} rounds wins.",
            count=rules.rounds,
        )

    def lead(self, state: State, cast: Cast) -> list[Text]:
        """Names no leader, since the points beside each name show who is ahead."""
        return []

    def ending(self, rules: Rules, reason: Reason) -> About:
        return _MOST_POINTS if reason == "most-points" else super().ending(rules, reason)
