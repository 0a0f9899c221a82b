"""The public routes."""

import asyncio
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from shutthebox.analysis.coach import advise
from shutthebox.engine import recordfile
from shutthebox.engine.players import check_count
from shutthebox.engine.record import rules_for
from shutthebox.engine.rules import Rules
from shutthebox.server import bodies
from shutthebox.server.guard import Caller
from shutthebox.server.house import visit
from shutthebox.server.refusal import Refusal
from shutthebox.server.room import Room
from shutthebox.server.table import Table
from shutthebox.server.view import View

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": bodies.Problem, "description": meaning}
    for status, meaning in {
        403: "Not your seat, or a foreign host or origin",
        404: "No such table",
        409: "A stale step or revision, no seat to be had, or not now",
        413: "Too large",
        422: "Malformed or illegal",
        429: "Too fast: see Retry-After",
        503: "Could not be stored; nothing has changed",
    }.items()
}

router = APIRouter(prefix="/api/tables", responses=_PROBLEMS)


async def _enter(request: Request, table_id: str) -> tuple[Room, Caller]:
    house, caller = visit(request)
    return await house.room(table_id, caller), caller


def _view(room: Room, caller: Caller, status: int = 200) -> Response:
    room.greet(caller.device)
    return Response(room.view(caller), status, media_type="application/json")


@router.post("", status_code=201, response_model=View)
async def make_table(request: Request, body: bodies.NewTable) -> Response:
    """The caller holds the named seats. The game starts at once, unless the table is open."""
    house, caller = visit(request)
    house.rates.tables.spend(caller.address)
    rules = rules_for(body.dice, Rules.from_dict(body.rules))
    if not body.open:
        check_count(rules, len(body.players))
    hints = not body.open if body.hints is None else body.hints
    table = Table(rules, body.dice, body.goal, hints, body.open, maker=caller.device)
    for player in body.players:
        table = table.join(caller.device, player.name, player.bot)
    if not body.open:
        table = table.start(caller.device)
    await house.store.save((None, table))
    return _view(house.open_room(table), caller, 201)


@router.post("/{id}/actions", response_model=View)
async def act(request: Request, id: str, body: bodies.Act) -> Response:
    """The step must be the seat's present one, so a request cannot apply twice."""
    room, caller = await _enter(request, id)
    async with room.held() as table:
        table.check_turn(caller.device, body.seat, body.step)
        await room.commit(table.play(body.action(table.dice, table.whole_turn(body.seat))))
    return _view(room, caller)


@router.get("/{id}", response_model=View)
async def look(request: Request, id: str) -> Response:
    """Whoever has the id can watch. The WebSocket at `./live` sends a view after each change."""
    return _view(*await _enter(request, id))


@router.get("/{id}/record", response_model=bodies.RecordBody)
async def record(request: Request, id: str) -> Response:
    """The game so far."""
    room, _ = await _enter(request, id)
    text = await asyncio.to_thread(recordfile.dumps, room.table.playing())
    return Response(text, media_type="application/json")


@router.post("/{id}/seats", response_model=View)
async def take_seat(request: Request, id: str, body: bodies.Player) -> Response:
    """Sits down in the lobby, or seats a bot. The same device asking again changes nothing."""
    room, caller = await _enter(request, id)
    async with room.held() as table:
        own = [table.chairs[seat].name for seat in table.seats_of(caller.device)]
        if table.record or body.bot or body.name not in own:
            await room.commit(table.join(caller.device, body.name, body.bot))
    return _view(room, caller)


@router.post("/{id}/leave", response_model=View)
async def leave(request: Request, id: str, body: bodies.Leave) -> Response:
    """Takes a seat out of the lobby: your own, a bot's, or any if you made the table."""
    room, caller = await _enter(request, id)
    async with room.held() as table:
        await room.commit(table.leave(caller.device, body.name))
    return _view(room, caller)


@router.post("/{id}/start", response_model=View)
async def start(request: Request, id: str) -> Response:
    """For any player, or whoever made the table."""
    room, caller = await _enter(request, id)
    async with room.held() as table:
        await room.commit(table.start(caller.device))
    return _view(room, caller)


@router.post("/{id}/undo", response_model=View)
async def undo(request: Request, id: str, body: bodies.Undo) -> Response:
    """With the app's dice, only your own flip, while it is the latest action. Otherwise any."""
    room, caller = await _enter(request, id)
    async with room.held() as table:
        await room.commit(await asyncio.to_thread(table.undo, caller.device, body.revision))
    return _view(room, caller)


@router.post("/{id}/seats/{seat}", response_model=View)
async def hand_over(request: Request, id: str, seat: int, body: bodies.HandOver) -> Response:
    """Hands your seat, or a `replaceable` one, to a bot or frees it; or takes one (back)."""
    room, caller = await _enter(request, id)
    async with room.held() as table:
        replaceable = room.presence(caller)["replaceable"]
        await room.commit(table.hand_over(caller.device, seat, body.to, replaceable))
    return _view(room, caller)


@router.post("/{id}/rematch", response_model=View)
async def rematch(request: Request, id: str) -> Response:
    """The next table, with the same players, rules and chips. There is only ever one."""
    house, caller = visit(request)
    room = await house.room(id, caller)
    async with room.held() as table:
        table.check_say(caller.device)
        if not (following := table.rematch):
            house.rates.tables.spend(caller.address)
            new = table.next_game(caller.device)
            await room.commit(replace(table, rematch=(following := new.id)), new)
            house.open_room(new)
    return _view(await house.room(following, caller), caller)


@router.get("/{id}/hint", response_model=bodies.AdviceBody)
async def hint(request: Request, id: str, seat: int) -> Response:
    """The coach's ranking of a seat's choices. The first in a large game can take seconds."""
    room, caller = await _enter(request, id)
    room.table.check_own(caller.device, seat)
    if not room.table.hints:
        raise Refusal(403, "Hints are off at this table")
    played = room.table.playing()
    await room.thinking.solved(played)
    advice = await asyncio.to_thread(advise, played.game, seat, goal=played.goal)
    return JSONResponse(advice.to_dict())
