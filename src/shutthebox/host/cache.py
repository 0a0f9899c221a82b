"""A dict that forgets whatever has not been used lately."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """Each call of `sweep` drops all that has been neither read nor written since the last."""

    def __init__(self, most: float = inf, weigh: Callable[[T], int] = lambda _: 1) -> None:
        """It is `full` once all that has been used since the last sweep weighs more than `most`."""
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
        if key not in (used := self._used):
            self._weight += self._weigh(value)
        used[key] = value
        self._unused.pop(key, None)  # Freeing all such values at a sweep would hold up play.

    def get(self, key: Hashable) -> T | None:
        try:
            return self[key]
        except KeyError:
            return None

    def setdefault(self, key: Hashable, value: T) -> T:
        """Keeps a value, unless there is one already. Another thread may be writing meanwhile."""
        if key not in self._used:
            self._weight += self._weigh(value := self._unused.get(key, value))
        value = self._used.setdefault(key, value)
        self._unused.pop(key, None)
        return value

    def peek(self, key: Hashable) -> T | None:
        """Reads a value, which does not count as using it."""
        return self._used.get(key) or self._unused.get(key)

    def discard(self, key: Hashable) -> None:
        self._used.pop(key, None)
        self._unused.pop(key, None)

    @property
    def full(self) -> bool:
        return self._weight > self._most

    def sweep(self) -> None:
        self._unused, self._used, self._weight = self._used, {}, 0
