"""The page's routes for looking back and learning: review, history and the odds explorer."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from pydantic_core import from_json

from shutthebox.analysis.explore import explore
from shutthebox.analysis.moves import TURN_OPTIONS
from shutthebox.engine import recordfile
from shutthebox.engine.box import full_box
from shutthebox.engine.record import GOALS, Record, check_goal
from shutthebox.engine.rules import OPTIONS, Rules
from shutthebox.engine.words import quoted
from shutthebox.server.history.careers import careers
from shutthebox.server.history.fairness import fairness
from shutthebox.server.history.spreadsheet import spreadsheet
from shutthebox.server.history.summary import Past, Summary
from shutthebox.server.house import House, visit
from shutthebox.server.page import form_field
from shutthebox.server.refusal import Refusal
from shutthebox.server.report import report
from shutthebox.server.thinking import Lane
from shutthebox.server.view import compact

router = APIRouter(prefix="/page", include_in_schema=False)

GAMES_A_PAGE = 10


async def _answer(lane: Lane, work: Callable[[], object]) -> Response:
    text = await lane.run(lambda: compact(work()))
    return Response(text, media_type="application/json")


# Review


@router.get("/tables/{id}/review")
async def review_table(request: Request, id: str) -> Response:
    house, _ = visit(request)
    table = await house.table(id)
    if not table.hints and table.status != "over":
        raise Refusal(403, "Hints are off at this table, so the review waits for the end")
    return await _review(house, house.thinking.studies, table.playing())


@router.post("/review")
async def review_file(request: Request) -> Response:
    house, _ = visit(request)
    data, lane = await request.body(), house.thinking.uploads
    return await _review(house, lane, await lane.run(lambda: recordfile.loads(data)))


async def _review(house: House, lane: Lane, record: Record) -> Response:
    await house.thinking.solved(record)
    return await _answer(lane, lambda: report(record))


# History


async def _past(request: Request) -> list[Past]:
    """A summary is made soon after a game ends. Any that is still missing is made now."""
    house, caller = visit(request)
    rows = await house.thinking.studies.run(lambda: house.store.finished(caller.device))
    made = {id: new for id, _, stored in rows if not stored and (new := await house.summarise(id))}
    return await house.thinking.studies.run(
        lambda: [
            Past(id, played, Summary(*from_json(summary)) if summary else made[id])
            for id, played, summary in rows
            if summary or id in made
        ]
    )


@router.get("/history")
async def past_games(request: Request, page: int = 1) -> Response:
    games = await _past(request)
    pages = max(1, -(-len(games) // GAMES_A_PAGE))
    page = min(max(page, 1), pages)
    listed = [
        {
            "id": id,
            "played": played,
            "rules": summary.title,
            "ending": summary.ending,
            "names": [line[0] for line in summary.lines],
        }
        for id, played, summary in games[::-1][(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]
    ]
    paged = {"page": page, "pages": pages, "games": listed}
    return await _answer(
        visit(request)[0].thinking.studies,
        lambda: paged | {"players": careers(games), "fairness": fairness(games)},
    )


@router.get("/history.csv")
async def export(request: Request) -> Response:
    games = await _past(request)
    data = await visit(request)[0].thinking.studies.run(lambda: spreadsheet(games))
    named = {"Content-Disposition": 'attachment; filename="shutthebox-history.csv"'}
    return Response(data, media_type="text/csv", headers=named)


# The odds explorer


@router.get("/odds")
async def odds(
    request: Request, open: str | None = None, roll: str = "", goal: str = "score"
) -> Response:
    check_goal(goal)
    given = request.query_params
    rules = Rules.from_dict({key: _value(given[key]) for key in TURN_OPTIONS if key in given})
    left = full_box(rules) if open is None else _numbers(open)
    form = {
        "options": [form_field(name, OPTIONS[name]) for name in TURN_OPTIONS],
        "rules": rules.to_dict(),
        "goals": GOALS,
    }
    return await _answer(
        visit(request)[0].thinking.studies,
        lambda: form | explore(rules, left, _numbers(roll), goal),
    )


def _value(text: str) -> object:
    words: dict[str, object] = {"true": True, "false": False}
    return int(text) if text.isdecimal() and len(text) < 9 else words.get(text, text)


def _numbers(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not all(part.isdecimal() and len(part) < 9 for part in parts):
        raise Refusal(422, f"Tiles and dice are numbers with commas between, not {quoted(text)}")
    return tuple(map(int, parts))
