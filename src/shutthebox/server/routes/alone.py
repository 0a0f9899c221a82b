"""The page's routes for a player on their own: the result card, the day's game, and practice."""

from fastapi import APIRouter, Request, Response

from shutthebox.server.routes.answers import worked_out
from shutthebox.server.services import context
from shutthebox.server.workers import REPLAY
from shutthebox.table import daily, practice
from shutthebox.table.card import card

router = APIRouter(prefix="/page", include_in_schema=False)


@router.get("/daily")
async def todays_game(request: Request, today: str) -> Response:
    services, caller = context(request)
    return await worked_out(
        request, lambda: daily.progress(services.store.days(caller.device), today)
    )


@router.get("/tables/{id}/card")
async def result_card(request: Request, id: str) -> Response:
    services, caller = context(request)
    table = await services.tables.read(id)
    table.reviewable()
    judged = await services.workers.review(table)
    games, _ = await services.summaries.past(caller.device)
    return await worked_out(
        request, lambda: card(table, judged, games, services.store.days(caller.device))
    )


@router.get("/practice")
async def syllabus(request: Request) -> Response:
    services, caller = context(request)
    games, _ = await services.summaries.past(caller.device)
    return await worked_out(
        request, lambda: practice.syllabus(games, services.store.seats_held(caller.device))
    )


@router.get("/practice/{number}")
async def stock_puzzle(request: Request, number: int) -> Response:
    return await worked_out(request, lambda: practice.from_stock(number))


@router.get("/tables/{id}/practice/{action}")
async def own_puzzle(request: Request, id: str, action: int) -> Response:
    services, _ = context(request)
    record = (await services.tables.read(id)).reviewable()
    await services.workers.solved(record.first(0))
    seconds = REPLAY * len(record.actions)
    return await worked_out(request, lambda: practice.from_game(record, action), seconds)
