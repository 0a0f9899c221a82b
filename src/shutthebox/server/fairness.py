"""Taking turns, so that nobody who asks for a great deal keeps the others waiting."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from shutthebox.host.messages import Caller


async def _always() -> bool:
    return True


@dataclass
class Visit:
    """One request or socket, and whose it is. A bot's move belongs to whoever woke the bot."""

    caller: Caller
    address: str = ""
    device: str = ""  # empty if it sent no cookie, so that dropping the cookie jumps no queue
    is_waiting: Callable[[], Awaitable[bool]] = _always
    places: AsyncExitStack = field(default_factory=AsyncExitStack)  # in queues, held until it ends
    large: bool = False  # it has a place among the few that may use much memory


class Queue:
    """Lets `width` jobs run at once, but only one for each device and a few for each address."""

    def __init__(self, width: int, for_an_address: int) -> None:
        self._everyone, self._for_an_address = asyncio.Semaphore(width), for_an_address
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def place(self, visit: Visit) -> AsyncIterator[None]:
        device = self._shares.setdefault(f"{visit.address} {visit.device}", asyncio.Semaphore())
        address = self._shares.setdefault(visit.address, asyncio.Semaphore(self._for_an_address))
        async with device, address, self._everyone:
            yield


class Turns:
    """Gives each address one piece of work in each pass of the event loop."""

    def __init__(self) -> None:
        # For each address that has had its turn in this pass, the work that is still waiting.
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    async def wait(self, address: str) -> None:
        if address in self._waiting:
            self._waiting[address].append(turn := asyncio.get_running_loop().create_future())
            await turn
            return
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._next_pass)
        self._waiting[address] = deque()

    def _next_pass(self) -> None:
        self._waiting = {address: queue for address, queue in self._waiting.items() if queue}
        for queue in self._waiting.values():
            if not (turn := queue.popleft()).cancelled():
                turn.set_result(None)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._next_pass)
