"""What people have done to a table, other than play at it, so that every device can be told."""

from dataclasses import dataclass
from typing import Literal

from shutthebox.text.message import Message, Text, t
from shutthebox.text.names import called
from shutthebox.text.subject import About

KEPT = 5

Kind = Literal[
    "corrected",
    "entered",
    "undid-turn",
    "undid-throw",
    "undid-flip",
    "undid-leaving",
    "lent",
    "freed",
    "gave-back",
    "removed",
    "renamed",
    "ended",
]

_WORDS: dict[Kind, About] = {
    "corrected": About(
        t("You corrected {player}'s round {round} from {was} to {now}."),
        t("{name} corrected {player}'s round {round} from {was} to {now}."),
    ),
    "entered": About(t("You entered {player}'s turn."), t("{name} entered {player}'s turn.")),
    "undid-turn": About(
        t("You took back {player}'s {was} in round {round}."),
        t("{name} took back {player}'s {was} in round {round}."),
    ),
    "undid-throw": About(t("You took back a roll."), t("{name} took back {player}'s roll.")),
    "undid-flip": About(
        t("You took back a choice of tiles."), t("{name} took back {player}'s choice of tiles.")
    ),
    "undid-leaving": About(
        t("You put {player} back in the game."), t("{name} put {player} back in the game.")
    ),
    "lent": About(
        t("You handed {player}'s seat to a bot."), t("{name} handed {player}'s seat to a bot.")
    ),
    "freed": About(t("You freed {player}'s seat."), t("{name} freed {player}'s seat.")),
    "gave-back": About(
        t("You gave the seat back to {player}."), t("{name} gave the seat back to {player}.")
    ),
    "removed": About(
        t("You took {player} out of the game."), t("{name} took {player} out of the game.")
    ),
    "renamed": About(t("You renamed {was} to {player}."), t("{name} renamed {was} to {player}.")),
    "ended": About(t("You ended the game."), t("{name} ended the game.")),
}

_OF_YOUR_OWN: dict[Kind, Message] = {
    "corrected": t("You corrected your round {round} from {was} to {now}."),
    "undid-turn": t("You took back your {was} in round {round}."),
    "undid-leaving": t("You are back in the game."),
}

_OF_THEIR_OWN: dict[Kind, Message] = {
    "undid-throw": t("{name} took back a roll."),
    "undid-flip": t("{name} took back a choice of tiles."),
}


@dataclass(frozen=True)
class Remark:
    revision: int  # the table's revision once this was done
    kind: Kind
    by: str | None = None  # a name as it then was, or None for a device with no seat
    player: str = ""
    round: int = 0
    was: int | str = ""
    now: int | str = ""

    def text(self, one_device: bool, you: str | None) -> Text:
        """Puts the remark into words. `you` is the stored name of a player who gave none."""
        about = _WORDS[self.kind]
        yours = _OF_YOUR_OWN.get(self.kind, about.you) if self.player == you else about.you
        theirs = _OF_THEIR_OWN.get(self.kind, about.one) if self.player == self.by else about.one
        return (yours if one_device else theirs).given(
            name=t("The host") if self.by is None else called(self.by),
            player=called(self.player),
            round=self.round,
            was=called(str(self.was)),
            now=self.now,
        )
