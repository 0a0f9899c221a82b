"""A dict that forgets whatever has not been used lately."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """A mapping in which `sweep` drops every item that has not been used since the last sweep.

    The cache is `full` once the items used since then weigh more than `most`. Its owner should then
    sweep it.
    """

    def __init__(self, most: float = inf, weigh: Callable[[T], int] = lambda _: 1) -> None:
        self._most, self._weigh, self._weight = most, weigh, 0
        self._used: dict[Hashable, T] = {}
        self._unused: dict[Hashable, T] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._used or key in self._unused

    def __getitem__(self, key: Hashable) -> T:
        try:
            return self._used[key]
        except KeyError:
            return self.setdefault(key, self._unused[key])

    def __setitem__(self, key: Hashable, value: T) -> None:
        self._add_weight(key, value)
        self._used[key] = value
        self._unused.pop(key, None)  # Freeing all such values at a sweep would hold up play.

    def get(self, key: Hashable) -> T | None:
        try:
            return self[key]
        except KeyError:
            return None

    def setdefault(self, key: Hashable, value: T) -> T:
        """Stores a value unless the key has one, and gives whichever the key then has.

        It never replaces a value that another thread has stored meanwhile.
        """
        value = self._unused.get(key, value)
        self._add_weight(key, value)
        value = self._used.setdefault(key, value)
        self._unused.pop(key, None)
        return value

    def _add_weight(self, key: Hashable, value: T) -> None:
        """Counts a value's weight, if this is its key's first use since the last sweep."""
        if key not in self._used:
            self._weight += self._weigh(value)

    def peek(self, key: Hashable) -> T | None:
        """Gives a key's value or None, without counting that as a use."""
        return self._used.get(key) or self._unused.get(key)

    def discard(self, key: Hashable) -> None:
        self._used.pop(key, None)
        self._unused.pop(key, None)

    @property
    def full(self) -> bool:
        return self._weight > self._most

    def sweep(self) -> None:
        self._unused, self._used, self._weight = self._used, {}, 0
