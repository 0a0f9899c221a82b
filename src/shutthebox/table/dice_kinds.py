"""The ways in which a table gets its throws: from the app, from real dice, or not at all."""

from typing import TYPE_CHECKING, Literal

from shutthebox.text.message import t

DICE_KINDS = {
    "app": t("The app rolls the dice"),
    "real": t("You roll real dice, and enter each roll"),
    "score-only": t("You play on a wooden box, and enter each score, or the tiles that stay open"),
}
if TYPE_CHECKING:
    DiceKind = str
else:  # What is read from a request or a file is checked against this.
    DiceKind = Literal[tuple(DICE_KINDS)]
