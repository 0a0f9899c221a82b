"""The public routes. Each hands one command to a table."""

import asyncio
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from shutthebox.engine import recordfile
from shutthebox.engine.dice import UNFORESEEABLE
from shutthebox.engine.rules import Rules
from shutthebox.server import codes
from shutthebox.server.routes import bodies
from shutthebox.server.routes.commands import change, enter, next_table, replaying, today, view_of
from shutthebox.server.services import context
from shutthebox.table import corrections, handover, playing, saved, seating, undoing
from shutthebox.table.corrections import Turn
from shutthebox.table.table import new_id
from shutthebox.table.view_shape import View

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


@router.post("", status_code=201, response_model=View)
async def make_table(request: Request, body: bodies.NewTable) -> Response:
    """The caller holds the named seats. The game starts at once, unless the table is open.

    A device has one try at a day's game: asking again gives the same table.
    """
    services, caller = context(request)
    services.rates.tables.spend(caller.address)
    players, rules = [each.player() for each in body.players], Rules.from_dict(body.rules)
    if body.daily is not None:
        table = seating.make_daily(caller.device, players[0], body.daily, today())
        async with services.one_try:
            if tried := await asyncio.to_thread(services.store.days, caller.device, body.daily):
                return view_of(*await enter(request, tried[0][0]), 201)
            await services.store.save((None, table))
        return view_of(services.tables.add(table), caller, 201)
    table = seating.make(
        caller.device,
        players,
        today(),
        rules,
        body.dice,
        body.goal,
        body.open,
        body.hints,
        body.led,
    )
    while (code := codes.code_of(table)) and code in map(codes.code_of, services.tables.in_use()):
        table = replace(table, id=new_id())
    await services.store.save((None, table))
    return view_of(services.tables.add(table), caller, 201)


@router.post("/{id}/actions", response_model=View)
async def act(request: Request, id: str, body: bodies.Act) -> Response:
    """The step must be the seat's present one, so a request cannot apply twice."""
    return await change(
        request,
        id,
        lambda table, device, here: playing.act(
            table, device, body.step, body.move(), UNFORESEEABLE, here["enterable"]
        ),
    )


@router.get("/{id}", response_model=View)
async def look(request: Request, id: str) -> Response:
    """Whoever has the id can watch. The WebSocket at `./live` sends a view after each change."""
    return view_of(*await enter(request, id))


@router.get("/{id}/record", response_model=bodies.RecordBody)
async def record(request: Request, id: str) -> Response:
    """The game so far."""
    live, _ = await enter(request, id)
    text = await asyncio.to_thread(recordfile.dumps, saved.to_record(live.table))
    return Response(text, media_type="application/json")


@router.post("/{id}/seats", response_model=View)
async def take_seat(request: Request, id: str, body: bodies.Player) -> Response:
    """Sits down in the lobby or a game at own pace, or seats a bot. Asking again is harmless."""
    return await change(
        request, id, lambda table, device, _: seating.join(table, device, body.player()), True
    )


@router.post("/{id}/leave", response_model=View)
async def leave(request: Request, id: str, body: bodies.Leave) -> Response:
    """Takes a seat out of the lobby: your own, a bot's, or any if you made the table."""
    return await change(
        request,
        id,
        lambda table, device, here: seating.leave(table, device, body.name, here["replaceable"]),
    )


@router.post("/{id}/start", response_model=View)
async def start(request: Request, id: str) -> Response:
    """For whoever made the table; or, unless it is `led`, any player."""
    return await change(request, id, lambda table, device, _: seating.start(table, device, today()))


@router.post("/{id}/undo", response_model=View)
async def undo(request: Request, id: str, body: bodies.Undo) -> Response:
    """With the app's dice, only your own flip, while it is the latest action. Otherwise any."""
    return await change(
        request, id, lambda table, device, _: undoing.undo(table, device, body.revision), True
    )


@router.post("/{id}/correct", response_model=View)
async def correct(request: Request, id: str, body: bodies.Correct) -> Response:
    """Replaces one turn of a kept score, until the next game starts."""
    live, caller = await enter(request, id)
    given = caller.device, body.revision, Turn(body.round, body.seat), tuple(body.left)
    async with live.held() as table:
        next_id = table.record and table.rematch
        next_live = (await enter(request, next_id))[0] if next_id else None
        async with next_live.held() if next_live else nullcontext() as following:
            work = partial(corrections.correct, table, following, *given)
            after, following = await replaying(request, table, work)
            await live.commit(after, (next_live, following) if following else None)
    return view_of(live, caller)


@router.post("/{id}/seats/{seat}", response_model=View)
async def hand_over(request: Request, id: str, seat: int, body: bodies.HandOver) -> Response:
    """Gives away your seat, a `replaceable` one or, for the table's maker, any; or takes one."""
    return await change(
        request,
        id,
        lambda table, device, here: handover.hand_over(
            table, device, seat, body.to, here["replaceable"]
        ),
    )


@router.post("/{id}/end", response_model=View)
async def end(request: Request, id: str) -> Response:
    """Stops the game with no winners. For the table's maker, or a player who has been held up."""
    return await change(
        request, id, lambda table, device, here: handover.end(table, device, here["replaceable"])
    )


@router.post("/{id}/rematch", response_model=View)
async def rematch(request: Request, id: str, body: bodies.Rematch | None = None) -> Response:
    """The next table, with the same rules, and chips that follow each name. There is only one."""
    return await next_table(request, id, "lobby" if body and body.lobby else "rematch")


@router.get("/{id}/hint", response_model=bodies.AdviceBody)
async def hint(request: Request, id: str, seat: int) -> Response:
    """The coach's ranking of a seat's choices. The first in a large game can take seconds."""
    services, caller = context(request)
    table = (await services.tables.enter(id, caller.device)).table
    playing.check_hint(table, caller.device, seat)
    await services.workers.solved(table.playing())
    advice = await asyncio.to_thread(playing.hint, table, caller.device, seat, caller.catalogue)
    return JSONResponse(advice.to_dict())
