"""A seat at one table: whose it is, and what the table keeps for it beside the record."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from shutthebox.engine.dice import Dice
from shutthebox.table.limits import MOST_ACTIONS, ActionCount, Id, Limit

Spans = Annotated[tuple[tuple[ActionCount, ActionCount], ...], Limit(0, MOST_ACTIONS)]


@dataclass(frozen=True)
class Seat:
    """A seat can be lent to a stand-in: a bot that plays for a person until they come back."""

    person: Id
    step: int = 0  # rises with each change, so that a request made before it cannot follow it
    lent_since: ActionCount | None = None  # the index of the first action that is a stand-in's
    lent_before: Spans = ()  # earlier loans, each from its first index and up to its last
    stuck_on: Dice = ()  # a throw that fits no flip, until its player has seen that for themselves

    @property
    def lent(self) -> bool:
        return self.lent_since is not None

    def was_lent(self, index: int) -> bool:
        """Says whether a stand-in had the seat when the action with this index was made."""
        if self.lent_since is not None and index >= self.lent_since:
            return True
        return any(start <= index < stop for start, stop in self.lent_before)

    def taken_back(self, actions: int) -> Self:
        """Ends any loan once so many actions have been made, and notes which were the bot's."""
        start = actions if self.lent_since is None else self.lent_since
        spans = (*self.lent_before, (start, actions)) if start < actions else self.lent_before
        return replace(self, lent_since=None, lent_before=spans)

    def rewound(self, actions: int) -> Self:
        """Forgets the part of each loan that came after the first so many actions."""
        since = self.lent_since and min(self.lent_since, actions)
        spans = ((start, min(stop, actions)) for start, stop in self.lent_before if start < actions)
        return replace(self, lent_since=since, lent_before=tuple(spans))

    def crediting(self, index: int, lent: bool) -> Self:
        """Notes whether an action that is being put back into the record was a stand-in's."""
        spans = (*self.lent_before, (index, index + 1)) if lent else self.lent_before
        return replace(self, lent_since=index + 1 if self.lent else None, lent_before=spans)
