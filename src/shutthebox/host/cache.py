"""A dict that forgets whatever has not been used lately."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """Each call of `sweep` drops all that has been neither read nor written since the last."""

    def __init__(self) -> None:
        self._used: dict[str, T] = {}
        self._unused: dict[str, T] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._used or key in self._unused

    def __getitem__(self, key: str) -> T:
        return (
            self._used[key] if key in self._used else self._used.setdefault(key, self._unused[key])
        )

    def __setitem__(self, key: str, value: T) -> None:
        self._used[key] = value

    def get(self, key: str) -> T | None:
        try:
            return self[key]
        except KeyError:
            return None

    def discard(self, key: str) -> None:
        self._used.pop(key, None)
        self._unused.pop(key, None)

    def sweep(self) -> None:
        self._unused, self._used = self._used, {}
