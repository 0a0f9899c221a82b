"""A table in memory, with whoever is at it: the devices that watch, and its bots."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from time import monotonic

from shutthebox.analysis.strategies import bot_action
from shutthebox.engine.dice import UNFORESEEABLE
from shutthebox.server.guard import Caller
from shutthebox.server.refusal import Refusal
from shutthebox.server.settings import Settings
from shutthebox.server.store import Conflict, Store
from shutthebox.server.table import Table
from shutthebox.server.thinking import Thinking
from shutthebox.server.view import Presence, Viewer


class Watcher:
    """One socket's views still to be sent. Each is whole, so a slow reader can skip the oldest."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.views: deque[Viewer] = deque(maxlen=32)
        self.ready = asyncio.Event()

    def offer(self, viewer: Viewer) -> None:
        self.views.append(viewer)
        self.ready.set()


class Room:
    def __init__(
        self,
        table: Table,
        settings: Settings,
        store: Store,
        thinking: Thinking,
        on_end: Callable[[str], object],
    ) -> None:
        self.settings, self.store, self.thinking, self.on_end = settings, store, thinking, on_end
        self.watchers: set[Watcher] = set()
        self.opened = self.used = monotonic()
        self._lock = asyncio.Lock()
        self._seen: dict[str, float] = {}  # when each seated device was last here
        self._waited: dict[tuple[int, int], float] = {}  # since when, for each seat and step
        self._bots: asyncio.Task[None] | None = None
        self._show(table)

    # Changes: one at a time, and stored before anyone sees them

    @asynccontextmanager
    async def held(self) -> AsyncIterator[Table]:
        """Holds the table still while a change is worked out and committed."""
        async with self._lock:
            yield self.table

    async def commit(self, changed: Table, *new_tables: Table) -> None:
        old = self.table
        if changed is old:
            return
        changed = replace(changed, revision=old.revision + 1)
        try:
            await self.store.save((old, changed), *((None, table) for table in new_tables))
        except Conflict:  # Another process has the same database.
            stored = await asyncio.to_thread(self.store.load, old.id)
            if not stored:
                raise Refusal(404, "There is no such table") from None
            self._show(stored)
            raise
        self._show(changed)
        if changed.status == "over" and old.status != "over":
            self.on_end(changed.id)

    def _show(self, table: Table) -> None:
        self.table, self.viewer = table, Viewer(table)
        for watcher in self.watchers:
            watcher.offer(self.viewer)
        if not table.record or table.record.game.over:
            return
        game = table.record.game
        due = [(seat, table.chairs[seat].step) for seat in game.to_move]
        self._waited = {key: self._waited.get(key, monotonic()) for key in due}
        if table.hints or "optimal" in table.bots.values():
            self.thinking.look_ahead(table.record)
        if self._bots_due() and (not self._bots or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    # Bots

    def _bots_due(self) -> list[int]:
        bots, record = self.table.bots, self.table.record
        return [seat for seat in record.game.to_move if seat in bots] if record else []

    async def _play_bots(self) -> None:
        while self._bots_due():
            record = self.table.playing()
            worth_a_look = any(e.kind in ("stuck", "shut", "start") for e in record.game.events)
            await asyncio.sleep(self.settings.bot_pause * (2.5 if worth_a_look else 1))
            if "optimal" in self.table.bots.values():
                await self.thinking.solved(record)
            if self.table.playing() is not record and len(record.game.to_move) == 1:
                continue  # An undo: what is on show now gets its own pause.
            for seat in self._bots_due():
                with suppress(Refusal):  # It could not be stored: try again after a pause.
                    await self._play_bot(seat)

    async def _play_bot(self, seat: int) -> None:
        async with self.held() as table:
            if seat in self._bots_due():
                record, strategy = table.playing(), table.bots[seat]
                action = await asyncio.to_thread(
                    bot_action, record.game, seat, strategy, UNFORESEEABLE, record.goal
                )
                await self.commit(table.play(action))

    def close(self) -> None:
        if self._bots:
            self._bots.cancel()

    # Who is here

    def greet(self, device: str) -> None:
        self.used = monotonic()
        if self.table.seats_of(device):
            self._seen[device] = self.used

    def presence(self, caller: Caller) -> Presence:
        table, now = self.table, monotonic()
        here = {caller.device, *(watcher.caller.device for watcher in self.watchers)}
        away, replaceable = [], []
        for seat, chair in enumerate(table.chairs):
            seen = self._seen.get(chair.device or "", self.opened)
            if chair.bot or chair.device in here or now - seen < self.settings.heartbeat:
                continue
            away.append(seat)
            if self._may_replace(caller, seat, gone=now - seen):
                replaceable.append(seat)
        return Presence(away=away, replaceable=replaceable if table.status == "playing" else [])

    def _may_replace(self, caller: Caller, seat: int, gone: float) -> bool:
        chair, patience = self.table.chairs[seat], self.settings.patience
        # At a new address, the phones cannot find their way back, and have lost their cookies.
        if caller.keeper and (gone >= patience or chair.device not in self._seen):
            return True
        waited = monotonic() - self._waited.get((seat, chair.step), monotonic())
        given_up = gone >= patience and (waited >= patience or chair.stand_in)
        return self.table.has_a_say(caller.device) and (given_up or not chair.device)

    def view(self, caller: Caller, viewer: Viewer | None = None) -> str:
        return (viewer or self.viewer).json(caller.device, self.presence(caller))
