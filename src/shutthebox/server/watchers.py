"""The sockets that are watching each table, and what each has still to be sent."""

import asyncio
from collections import deque
from time import monotonic

from shutthebox.host.messages import Told
from shutthebox.table.table import Table

# Where a crowd plays at once, telling everyone of every move would take most of a core. So others'
# moves are gathered for this many seconds: for a player, and for a screen that shows them all.
_GATHER_SEATED, _GATHER_WATCHING = 1, 0.05


class Watcher:
    """One socket's queue. Each view is whole, so a slow reader can skip the oldest."""

    def __init__(self, device: str, table: Table) -> None:
        self.device, self.latest = device, table
        self.unsent: deque[Table] = deque([table], maxlen=32)
        self.ready = asyncio.Event()
        self.last_sent = monotonic()
        self._gathering: asyncio.TimerHandle | None = None

    def offer(self, table: Table, within: float = 0) -> None:
        """Queues a table at once, or else queues whichever is latest in `within` seconds."""
        self.latest = table
        if not within:
            self._queue_latest()
        elif not self._gathering:
            self._gathering = asyncio.get_running_loop().call_later(within, self._queue_latest)

    def _queue_latest(self) -> None:
        if self._gathering:
            self._gathering.cancel()
        self._gathering = None
        self.unsent.append(self.latest)
        self.ready.set()


class Watchers:
    def __init__(self) -> None:
        self._by_table: dict[str, set[Watcher]] = {}

    def tables(self) -> list[str]:
        return list(self._by_table)

    def of(self, table_id: str) -> set[Watcher]:
        return self._by_table.get(table_id, set())

    def add(self, watcher: Watcher) -> None:
        self._by_table.setdefault(watcher.latest.id, set()).add(watcher)

    def remove(self, watcher: Watcher) -> None:
        self._by_table[id := watcher.latest.id].remove(watcher)
        if not self._by_table[id]:
            del self._by_table[id]

    def tell(self, told: Told) -> None:
        table, urgent_for = told
        seated = {each.device for each in table.players} if urgent_for else ()
        for watcher in self.of(table.id):
            if urgent_for is None or watcher.device in urgent_for:
                watcher.offer(table)
            else:
                watcher.offer(
                    table, _GATHER_SEATED if watcher.device in seated else _GATHER_WATCHING
                )
