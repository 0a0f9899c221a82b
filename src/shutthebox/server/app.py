"""The application: routes, files, and the turning of errors into sentences."""

import mimetypes
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from shutthebox import __version__
from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server import datafile, page
from shutthebox.server.errors import HttpError, response_to
from shutthebox.server.guard import Guard
from shutthebox.server.routes import (
    alone,
    analysis,
    backups,
    evening,
    lessons,
    setup,
    sockets,
    tables,
)
from shutthebox.server.services import Services, context
from shutthebox.text.message import t

SCREENS = (
    "/",
    "/new",
    "/t/{id}",
    "/t/{id}/review",
    "/t/{id}/results",
    "/t/{id}/board",
    "/review",
    "/history",
    "/practice",
    "/odds",
)


def make_app(services: Services) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.start()
        yield
        services.close()

    app = FastAPI(
        title="Shut the Box",
        version=__version__,
        description="A device is known by the cookie that its first response sets.",
        lifespan=lifespan,
        docs_url=None,  # Those pages load from a CDN.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    for part in (tables, sockets, alone, evening, lessons, setup, analysis, backups):
        app.include_router(part.router)

    html, styles = page.assemble()

    async def screen(request: Request) -> Response:
        return HTMLResponse(html)

    async def stylesheet(request: Request) -> Response:
        return Response(styles, media_type="text/css")

    for path in SCREENS:
        app.add_route(path, screen, include_in_schema=False)
    app.routes.append(Route(page.STYLES, stylesheet, middleware=[Middleware(GZipMiddleware)]))
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise.
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app.mount("/static", GZipMiddleware(StaticFiles(directory=page.WEB)))

    for kind in (ShutTheBoxError, RequestValidationError, HTTPException, sqlite3.Error):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, settings=services.settings, rates=services.rates)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            error = HttpError(422, _malformed(error))
        case HTTPException(status_code=400):
            error = HttpError(422, "The request is not valid JSON")
        case HTTPException():
            error = HttpError(error.status_code, error.detail, error.headers)
        case sqlite3.Error():
            cause = datafile.cause(context(request)[0].store.database.path, error)
            error = HttpError(503, t("The database could not be read ({cause})", cause=cause))
    assert isinstance(error, ShutTheBoxError)
    return response_to(error, context(request)[1].catalogue)


def _malformed(error: RequestValidationError) -> str:
    """Only a programmer sees these, so they are in English, like pydantic's own."""
    first = error.errors()[0]
    if first["type"] == "json_invalid" or isinstance(first["input"], bytes):
        return "The request must be valid JSON, sent as application/json"
    where = ".".join(map(str, first["loc"][1:]))[:60] or "body"
    return f"The request's {where} is wrong: {first['msg'].removeprefix('Value error, ').lower()}"
