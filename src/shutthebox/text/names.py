"""Players' names. One that nobody typed is stored in English, and shown in the reader's words."""

import re

from shutthebox.text.message import Text, t
from shutthebox.text.safe import shown
from shutthebox.text.values import joined

# Translators: the name of a player who gave none. It stands alone, or in a list of names.
YOU = t("You")
# Translators: the bots' names. Keep them short. A second one has " 2" added.
BOTS = {
    "optimal": t("Perfect bot"),
    "thumb": t("Good bot"),
    "highest": t("High-tile bot"),
    "random": t("Easy bot"),
}
# Records and programs know a bot by this name, whatever players are shown.
STORED = {strategy: str(name) for strategy, name in BOTS.items()} | {"random": "Random bot"}
# Translators: what stands in place of a name that a teacher has removed.
REMOVED = t("Removed pupil")
GIVEN = {str(YOU): YOU, str(REMOVED): REMOVED} | {
    STORED[strategy]: name for strategy, name in BOTS.items()
}


def called(name: str) -> Text | str:
    """Gives a name for use in a sentence: translated if nobody typed it, and safe to show."""
    stem, number = found.groups() if (found := re.fullmatch(r"(.+) (\d+)", name)) else (name, "")
    if stem not in GIVEN:
        return shown(name)
    return joined([GIVEN[stem], number]) if number else GIVEN[stem]
