"""The application: routes, files, and the turning of errors into sentences."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server import datafile
from shutthebox.server.driver import Driver
from shutthebox.server.errors import HttpError, response_to
from shutthebox.server.files import Files
from shutthebox.server.guard import HEALTH, Guard
from shutthebox.server.limits import Rates
from shutthebox.server.routes import API, Routes
from shutthebox.server.sockets import Sockets
from shutthebox.text.catalogue import ENGLISH
from shutthebox.text.message import t

SCREENS = (
    "/",
    "/new",
    "/challenge",
    "/t/{id}",
    "/t/{id}/review",
    "/t/{id}/results",
    "/t/{id}/board",
    "/review",
    "/history",
    "/g/{id}",
    "/play-well",
    "/t/{id}/play-well",
    "/practice",
    "/odds",
)


def make_app(driver: Driver, rates: Rates) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        driver.start()
        yield
        driver.close()

    @cache
    def description() -> bytes:
        from shutthebox.server.openapi import describe  # It is slow to import, and seldom wanted.

        return to_json(describe(driver.requests.values()))

    async def refuse(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            error = HttpError(error.status_code, error.detail, error.headers)
        elif isinstance(error, sqlite3.Error):
            cause = datafile.cause(driver.store.database.path, error)
            error = HttpError(503, t("The database could not be read ({cause})", cause=cause))
        assert isinstance(error, ShutTheBoxError)
        visit = request.scope.get("visit")
        return response_to(error, visit.caller.catalogue if visit else ENGLISH)

    checking = asyncio.Lock()  # No rate applies, so that a platform's own check is never refused.

    async def health(_: Request) -> Response:
        async with checking:
            await asyncio.to_thread(driver.store.database.read, "SELECT key FROM rows LIMIT 1")
        return JSONResponse({"status": "ok"})

    files = Files()
    uploads = {f"/page/{name}" for name, each in driver.requests.items() if each.takes_file}
    return Starlette(
        routes=[
            *Routes(driver, rates).all(),
            WebSocketRoute(f"{API}/{{id}}/live", Sockets(driver).watch),
            Route(
                "/openapi.json", lambda _: Response(description(), media_type="application/json")
            ),
            Route(HEALTH, health),
            Route("/static/{path:path}", files.file),
            *(Route(path, files.screen) for path in SCREENS),
        ],
        middleware=[Middleware(Guard, driver.settings, rates, uploads, driver.admit_as_large)],
        exception_handlers=dict.fromkeys((ShutTheBoxError, HTTPException, sqlite3.Error), refuse),
        lifespan=lifespan,
    )
