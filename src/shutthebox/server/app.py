"""The application: routes, files, and the turning of errors into sentences."""

import mimetypes
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server import datafile, page
from shutthebox.server.driver import Driver
from shutthebox.server.errors import HttpError, response_to
from shutthebox.server.guard import Guard
from shutthebox.server.limits import Rates
from shutthebox.server.routes import API, Routes
from shutthebox.server.sockets import Sockets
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
    def description() -> object:
        from shutthebox.server.openapi import describe  # It is slow to import, and seldom wanted.

        return describe(driver.requests.values())

    async def refuse(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            error = HttpError(error.status_code, error.detail, error.headers)
        elif isinstance(error, sqlite3.Error):
            cause = datafile.cause(driver.store.database.path, error)
            error = HttpError(503, t("The database could not be read ({cause})", cause=cause))
        assert isinstance(error, ShutTheBoxError)
        return response_to(error, request.scope["caller"].catalogue)

    html, styles = page.assemble()

    async def screen(_: Request) -> Response:
        return HTMLResponse(html)

    async def stylesheet(_: Request) -> Response:
        return Response(styles, media_type="text/css")

    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise.
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    uploads = {f"/page/{name}" for name, each in driver.requests.items() if each.takes_file}
    return Starlette(
        routes=[
            *Routes(driver, rates).all(),
            WebSocketRoute(f"{API}/{{id}}/live", Sockets(driver).watch),
            Route("/openapi.json", lambda _: JSONResponse(description())),
            *(Route(path, screen) for path in SCREENS),
            Route(page.STYLES, stylesheet, middleware=[Middleware(GZipMiddleware)]),
            Mount("/static", GZipMiddleware(StaticFiles(directory=page.WEB))),
        ],
        middleware=[Middleware(Guard, driver.settings, rates, uploads)],
        exception_handlers=dict.fromkeys((ShutTheBoxError, HTTPException, sqlite3.Error), refuse),
        lifespan=lifespan,
    )
