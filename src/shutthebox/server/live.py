"""The WebSocket: a view on connecting and after each change, and heartbeats in between."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from shutthebox.server import limits
from shutthebox.server.guard import Caller
from shutthebox.server.house import House, visit
from shutthebox.server.refusal import Refusal
from shutthebox.server.room import Room, Watcher
from shutthebox.server.view import compact

router = APIRouter()


@router.websocket("/api/tables/{id}/live")
async def live(socket: WebSocket, id: str) -> None:
    house, caller = visit(socket)
    try:
        room = await house.room(id, caller)
        _check_space(house, room, caller)
    except Refusal as refusal:
        await socket.send_denial_response(refusal.response())
        return
    watcher = Watcher(caller)
    watcher.offer(room.viewer)
    room.watchers.add(watcher)
    house.sockets[caller.address] += 1
    tasks: list[asyncio.Task[object]] = []
    try:
        await socket.accept()
        tasks = [
            asyncio.create_task(_send(socket, room, watcher)),
            asyncio.create_task(_listen(socket)),
        ]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        room.watchers.discard(watcher)
        room.greet(caller.device)
        house.sockets[caller.address] -= 1
        if not house.sockets[caller.address]:
            del house.sockets[caller.address]


def _check_space(house: House, room: Room, caller: Caller) -> None:
    own = sum(watcher.caller.device == caller.device for watcher in room.watchers)
    reserved = room.table.seats_of(caller.device) and own < limits.SOCKETS_PER_SEATED_DEVICE
    if len(room.watchers) >= limits.SOCKETS_PER_TABLE and not reserved:
        raise Refusal(429, "Too many are watching this table", {"Retry-After": "30"})
    if house.sockets[caller.address] >= limits.SOCKETS_PER_ADDRESS:
        raise Refusal(429, "Too many sockets are open from this address", {"Retry-After": "30"})


async def _listen(socket: WebSocket) -> None:
    """A client has nothing to say here. A little is ignored, and a flood ends the socket."""
    chatter = limits.Rate("messages", burst=100, per_second=5)
    with suppress(Refusal):
        while (await socket.receive())["type"] != "websocket.disconnect":
            chatter.spend("")


async def _send(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    """Ends if the client stops reading. Nobody waits on this task, so that slows nobody."""
    heartbeat = room.settings.heartbeat
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        while True:
            if not watcher.views:
                watcher.ready.clear()
                timer = asyncio.get_running_loop().call_later(heartbeat, watcher.ready.set)
                await watcher.ready.wait()
                timer.cancel()
            if watcher.views:
                text = room.view(watcher.caller, watcher.views.popleft())
            else:
                text = compact({"heartbeat": True, **room.presence(watcher.caller)})
            async with asyncio.timeout(2 * heartbeat):
                await socket.send_text(text)
