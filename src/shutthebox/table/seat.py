"""A seat at one table: whose it is, and what the table keeps for it beside the record."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from shutthebox.engine.dice import Dice
from shutthebox.table.limits import MOST_ACTIONS, ActionCount, Id, Limit

Spans = Annotated[tuple[tuple[ActionCount, ActionCount], ...], Limit(0, MOST_ACTIONS)]


@dataclass(frozen=True)
class Seat:
    """A person's seat. It can be lent to a stand-in: a bot that plays until they come back."""

    person: Id
    step: int = 0  # rises with each change, so that a request made before a change is refused
    lent_since: ActionCount | None = None  # the index of the first action that is a stand-in's
    lent_before: Spans = ()  # earlier loans, each as the start and stop of a range of actions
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
        """Ends any loan, and notes which actions were the bot's. `actions` counts all so far."""
        start = actions if self.lent_since is None else self.lent_since
        spans = (*self.lent_before, (start, actions)) if start < actions else self.lent_before
        return replace(self, lent_since=None, lent_before=spans)

    def rewound(self, actions: int) -> Self:
        """Gives the seat with its loans cut back to the record's first `actions` actions."""
        since = self.lent_since and min(self.lent_since, actions)
        spans = ((start, min(stop, actions)) for start, stop in self.lent_before if start < actions)
        return replace(self, lent_since=since, lent_before=tuple(spans))

    def crediting(self, index: int, lent: bool) -> Self:
        """Notes whether an action that is being put back into the record was a stand-in's."""
        spans = (*self.lent_before, (index, index + 1)) if lent else self.lent_before
        return replace(self, lent_since=index + 1 if self.lent else None, lent_before=spans)
