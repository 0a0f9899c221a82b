"""The page's routes for looking back and learning: review, history and the odds explorer."""

from fastapi import APIRouter, Request, Response

from shutthebox.analysis.review import review
from shutthebox.engine import recordfile
from shutthebox.server.routes.answers import worked_out
from shutthebox.server.services import context
from shutthebox.server.workers import REPLAY, REVIEW
from shutthebox.table.explorer import explore
from shutthebox.table.history.careers import rivals
from shutthebox.table.history.overview import overview
from shutthebox.table.history.spreadsheet import spreadsheet
from shutthebox.table.report import report
from shutthebox.table.saved import you_in

router = APIRouter(prefix="/page", include_in_schema=False)

_BYTES_AN_ACTION = 25


@router.get("/tables/{id}/review")
async def review_table(request: Request, id: str) -> Response:
    services, caller = context(request)
    table = await services.tables.read(id)
    record = table.reviewable()

    async def encoded() -> bytes:
        judged, seconds = await services.workers.review(table), REPLAY * len(record.actions)
        response = await worked_out(
            request, lambda: report(record, judged, table.you, table.led), seconds
        )
        return bytes(response.body)

    key = "report", id, table.revision, caller.catalogue
    return Response(await services.workers.shared(key, encoded), media_type="application/json")


@router.post("/review")
async def review_file(request: Request) -> Response:
    services, data = context(request)[0], await request.body()
    async with services.room_for(data):
        reading = REPLAY * len(data) / _BYTES_AN_ACTION
        record = await services.workers.run(lambda: recordfile.loads_upload(data), reading)
        await services.workers.solved(record.first(0))
        seconds = REVIEW * len(record.actions)
        return await worked_out(
            request, lambda: report(record, review(record), you_in(record)), seconds
        )


@router.get("/history")
async def history(request: Request, page: int = 1, night: float = 0, month: float = 0) -> Response:
    services, caller = context(request)
    games, unreadable = await services.summaries.past(caller.device)
    return await worked_out(request, lambda: overview(games, page, unreadable, (night, month, 0)))


@router.get("/history/rivals")
async def head_to_head(request: Request, name: str) -> Response:
    services, caller = context(request)
    games, _ = await services.summaries.past(caller.device)
    return await worked_out(request, lambda: rivals(games, name))


@router.get("/history/spreadsheet")
async def export(request: Request) -> Response:
    services, caller = context(request)
    games, _ = await services.summaries.past(caller.device)
    return await worked_out(request, lambda: spreadsheet(games))


@router.get("/odds")
async def odds(request: Request) -> Response:
    return await worked_out(
        request, lambda: explore(request.query_params, context(request)[1].catalogue)
    )
