"""The long game: one box, whose tiles one player shuts and the other opens."""

from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.draft import Draft
from shutthebox.engine.modes.mode import Mode
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Event, Reason, State
from shutthebox.text.message import Text, t
from shutthebox.text.subject import About, Cast
from shutthebox.text.values import joined

_OPENED = About(t("You won by opening every tile."), t("{name} won by opening every tile."))


class LongGame(Mode):
    players = range(2, 3)
    shared_box = True
    turn_options = ("mode", "doubles")

    def opens(self, state: State, seat: int) -> bool:
        return state.order[1:] == (seat,)

    def earns_turn(self, rules: Rules, earned: bool, dice: Dice) -> bool:
        double = len(dice) == 2 and dice[0] == dice[1]
        return rules.doubles != "off" and (double or (earned and rules.doubles == "extra-turn"))

    def flip(self, draft: Draft, seat: int, tiles: Tiles) -> None:
        draft.events.append(Event("flip", (seat,), tiles=tiles))
        now_open = tuple(sorted({*draft.seats[seat].open} ^ {*tiles}))
        draft.seats = [each._replace(open=now_open, must_flip=False) for each in draft.seats]
        if not now_open:
            draft.count_shut(seat)
        if len(now_open) in (0, draft.rules.tiles):
            draft.pay((seat,))
            draft.end("opened" if now_open else "shut", (seat,))

    def stuck(self, draft: Draft, seat: int, dice: Dice) -> None:
        draft.events.append(Event("stuck", (seat,), dice, draft.seats[seat].open))
        draft.seats[seat] = draft.seats[seat]._replace(begun=False)
        if draft.extra_turn:
            draft.events.append(Event("extra-turn", (seat,)))
        else:
            draft.to_move = (1 - seat,)
        draft.extra_turn = False

    def aim(self, rules: Rules, players: int) -> Text:
        aim = t(
            "There is one box. Whoever starts shuts tiles, and the other opens them again. "
            "Get every tile your way to win."
        )
        return joined([aim, t("For the opener, swap “open” and “shut” in these rules.")])

    def stage(self, state: State, cast: Cast) -> list[Text]:
        opening = self.opens(state, state.to_move[0])
        return [t("Opening the box") if opening else t("Shutting the box")]

    def role(self, state: State, seat: int) -> Text | None:
        if not state.order:
            return None
        return t("opening") if self.opens(state, seat) else t("shutting")

    def ending(self, rules: Rules, reason: Reason) -> About:
        return _OPENED if reason == "opened" else super().ending(rules, reason)
