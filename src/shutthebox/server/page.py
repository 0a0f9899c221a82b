"""Routes for the page alone. They are private, and change when it does."""

import asyncio
import io
from typing import Any

import segno
from fastapi import APIRouter, Request, Response

from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.engine import story
from shutthebox.engine.game import WHOLE_TURNS_NEED
from shutthebox.engine.players import MAX_NAME
from shutthebox.engine.presets import PRESETS
from shutthebox.engine.record import DICE_KINDS, GOALS
from shutthebox.engine.rules import OPTIONS, Option, Rules, seats_allowed
from shutthebox.server.house import visit
from shutthebox.server.refusal import Refusal

router = APIRouter(prefix="/page", include_in_schema=False)


def form_field(name: str, option: Option) -> dict[str, Any]:
    values = option.values
    kind = (
        {"min": values[0], "max": values[-1]}
        if isinstance(values, range)
        else {"values": list(values.items())}
    )
    return {
        "name": name,
        "label": option.label,
        "default": option.default,
        "needs": option.needs,
        "needs_rivals": option.needs_rivals,
        **kind,
    }


@router.get("/setup")
async def setup(request: Request) -> dict[str, Any]:
    """All that the set-up form is built from, so that the page need know no rule."""
    house, _ = visit(request)
    seats = {mode: seats_allowed(Rules(mode=str(mode))) for mode in OPTIONS["mode"].values}
    return {
        "options": [form_field(name, option) for name, option in OPTIONS.items()],
        "presets": [preset._asdict() for preset in PRESETS.values()],
        "seats": {mode: [allowed[0], allowed[-1]] for mode, allowed in seats.items()},
        "dice": DICE_KINDS,
        "score_only_needs": WHOLE_TURNS_NEED,
        "goals": GOALS,
        "bots": STRATEGIES,
        "max_name": MAX_NAME,
        "shared": bool(house.settings.shared_address()),
    }


@router.get("/unfinished")
async def unfinished(request: Request) -> list[dict[str, Any]]:
    house, caller = visit(request)
    games = await asyncio.to_thread(house.store.unfinished, caller.device, caller.keeper)
    return [game._asdict() | {"rules": story.summary(game.rules)} for game in games]


@router.post("/tables/{id}/hide")
async def hide(request: Request, id: str) -> dict[str, Any]:
    """Takes a game off this device's lists. The others who sat at it keep theirs."""
    house, caller = visit(request)
    await house.store.hide(caller.device, (await house.table(id)).id)
    return {}


@router.get("/tables/{id}/about")
async def about(request: Request, id: str) -> dict[str, Any]:
    house, _ = visit(request)
    table, address = await house.table(id), house.settings.shared_address()
    return {
        "summary": story.summary(table.rules),
        "how_to_play": story.how_to_play(table.rules, len(table.chairs) if table.record else 2),
        "address": address and f"{address}/t/{table.id}",
        "max_name": MAX_NAME,
        "bots": STRATEGIES,
    }


@router.get("/tables/{id}/code.svg")
async def code(request: Request, id: str) -> Response:
    if not (address := (await about(request, id))["address"]):
        raise Refusal(404, "This server is not shared")
    drawing = io.BytesIO()
    segno.make_qr(address).save(drawing, "svg", omitsize=True, dark="#1d130b", light="#fffaf0")
    return Response(drawing.getvalue(), media_type="image/svg+xml")
