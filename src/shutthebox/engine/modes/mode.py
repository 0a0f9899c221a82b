"""What every mode must provide. Outside this folder, nothing asks which mode it is."""

from abc import ABC, abstractmethod

from shutthebox.engine import box
from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.draft import Draft
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Event, Reason, State
from shutthebox.text.message import Message, Text, t, tn
from shutthebox.text.subject import About, Cast

MAX_PLAYERS = 40

_ENDINGS = {
    "shut": About(
        t("You won by shutting the box."),
        t("{name} won by shutting the box."),
        t("{names} shared the win by shutting the box."),
    ),
    "walkover": About(
        t("You won, as nobody else was left."), t("{name} won, as nobody else was left.")
    ),
    "given-up": About(t("The game ended with no winner."), t("The game ended with no winner.")),
}


class Mode(ABC):
    players = range(2, MAX_PLAYERS + 1)
    scored = False  # each turn is played on a fresh box, for a score
    for_points = False  # scores only decide who wins each round, for a point
    shared_box = False
    lasting_boxes = False  # each player keeps one box for the whole game
    own_pace = False  # no seat ever waits for another, so one can be added at any time
    score_label: Text | None = None  # what `shown_score` counts
    turn_options: tuple[str, ...] = ()  # options that change a turn, or its aim, only in this mode

    # How play goes. Each action has been checked already.

    def throw(self, draft: Draft, seat: int, dice: Dice, to_flip: Tiles) -> None:
        fits = bool(box.flips(draft.rules, to_flip, dice))
        draft.seats[seat] = draft.seats[seat]._replace(dice=dice, must_flip=fits, begun=True)
        draft.extra_turn = self.earns_turn(draft.rules, draft.extra_turn, dice)
        draft.events.append(Event("throw", (seat,), dice))
        if not fits:
            self.stuck(draft, seat, dice)

    @abstractmethod
    def stuck(self, draft: Draft, seat: int, dice: Dice) -> None: ...

    @abstractmethod
    def flip(self, draft: Draft, seat: int, tiles: Tiles) -> None: ...

    def leave(self, draft: Draft, seat: int) -> None:
        draft.seats[seat] = draft.seats[seat]._replace(gone=True, must_flip=False)
        draft.events.append(Event("leave", (seat,)))
        if not (still_in := draft.still_in()):
            draft.end("given-up", ())
        elif len(still_in) == 1:
            draft.pay(still_in)
            draft.end("walkover", still_in)
        elif seat in draft.to_move:
            self.move_on(draft, seat, turn_over=True)

    def move_on(self, draft: Draft, seat: int, turn_over: bool) -> None:
        """Passes the dice on, if they are due to pass, after a seat flips, is stuck or leaves.

        A mode for exactly two players can do without this, since one leaving ends the game.
        """
        raise NotImplementedError

    def whole_turn(self, draft: Draft, seat: int, score: int, left: Tiles | None) -> None:
        """Plays a turn that was entered whole. Only a `scored` mode has such turns.

        `left` is the tiles that stayed open, or None if only the score is known.
        """
        raise NotImplementedError

    def opens(self, state: State, seat: int) -> bool:
        return False

    def earns_turn(self, rules: Rules, earned: bool, dice: Dice) -> bool:
        """Says whether a player would play on if stuck. `earned` is the answer before `dice`."""
        return False

    def shut_wins(self, rules: Rules) -> bool:
        """Says whether shutting the box ends the game."""
        return rules.shut == "wins"

    def rounds(self, rules: Rules) -> int | None:
        """Gives the number of rounds in the game, if that is known from the start."""
        return None

    def has_finished(self, state: State, seat: int) -> bool:
        """Says whether a player who has not left is sure to have no more turns to play."""
        return state.seats[seat].out or state.seats[seat].turns == self.rounds(state.rules)

    # Who stands where

    def places(self, state: State) -> list[int]:
        """Gives each seat's place, from 1. Winners come first, leavers last, and ties share."""
        winners = state.outcome.winners if state.outcome else ()
        keys = [
            () if seat in winners else (1,) if each.gone else (0, *self.standing(state, seat))
            for seat, each in enumerate(state.seats)
        ]
        ranked = sorted(keys)
        return [ranked.index(key) + 1 for key in keys]

    def standing(self, state: State, seat: int) -> tuple[int, ...]:
        """Gives the key that ranks a seat among the seats that have not won. Lower is better."""
        return ()

    def shown_score(self, state: State, seat: int) -> int | None:
        """Gives the number to show beside a player's name, if there is one yet."""
        return None

    # In words

    @abstractmethod
    def aim(self, rules: Rules, players: int) -> Text:
        """Says how to win."""

    def stakes(self, rules: Rules) -> Message:
        """Says when the stake is paid. The caller fills in `count`, the number of chips."""
        return tn(
            "Each loser pays {count} chip at the end.", "Each loser pays {count} chips at the end."
        )

    @abstractmethod
    def stage(self, state: State, cast: Cast) -> list[Text]:
        """Says how far the game has come, and what there is to beat."""

    def role(self, state: State, seat: int) -> Text | None:
        """Gives a few words to go under a player's name."""
        return None

    def ending(self, rules: Rules, reason: Reason) -> About:
        """Gives the sentence that says why the winners won. The caller fills in their `total`."""
        return _ENDINGS[reason]
