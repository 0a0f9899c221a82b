"""HTTP routes, made from the host's declarations.

The page makes every request at `POST /page/NAME`. Those that the manual shows to programs also have
a route of their own under `/api/tables`.
"""

import asyncio
import json
import re
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic_core import to_json
from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from shutthebox.host.declaring import Request
from shutthebox.server.driver import Driver
from shutthebox.server.errors import HttpError
from shutthebox.server.fairness import Visit
from shutthebox.server.limits import LARGE, LARGE_REPLY_SECONDS, Rates

API = "/api/tables"
_PIECE = 64 * 1024


class _Reply(Response):
    """A JSON reply. A large one is sent only as fast as the client reads, and has a time limit."""

    media_type = "application/json"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if len(self.body) <= LARGE:
            await super().__call__(scope, receive, send)
            return
        start = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **start})
        with suppress(TimeoutError):
            async with asyncio.timeout(LARGE_REPLY_SECONDS):
                for at in range(0, len(self.body), _PIECE):
                    piece = {"body": self.body[at : at + _PIECE], "more_body": True}
                    await send({"type": "http.response.body", **piece})
                await send({"type": "http.response.body"})


def method_and_path(request: Request) -> tuple[str, str]:
    method, _, path = str(request.route).partition(" ")
    return method, API + path


def status_of(request: Request) -> int:
    return 201 if request.route == "POST " else 200


class Routes:
    def __init__(self, driver: Driver, rates: Rates) -> None:
        self._driver, self._rates = driver, rates

    def all(self) -> list[Route]:
        routes = []
        for request in self._driver.requests.values():
            if request.route:
                method, path = method_and_path(request)
                routes.append(Route(path, partial(self._for_a_program, request), methods=[method]))
        return [Route("/page/{name}", self._for_the_page, methods=["POST"]), *routes]

    async def _for_the_page(self, http: HttpRequest) -> Response:
        request = self._driver.requests.get(http.path_params["name"])
        if not request or request.internal:
            raise HttpError(404, "There is no such request")
        if not request.takes_file:
            return _Reply(await self._ask(http, request, await _body(http)))
        return _Reply(await self._ask(http, request, {}, await http.body()))

    async def _for_a_program(self, request: Request, http: HttpRequest) -> Response:
        fields = await _body(http)
        in_address = {**http.query_params} if http.method != "POST" else {}
        for name, text in (in_address | http.path_params).items():
            if isinstance(fields, dict) and (field := request.fields.get(name)):
                whole_number = field.annotation is int and re.fullmatch(r"-?[0-9]{1,15}", text)
                fields[name] = int(text) if whole_number else text
        reply = await self._ask(http, request, fields)
        is_file = request.reply is str
        return _Reply(json.loads(reply) if is_file else reply, status_of(request))

    async def _ask(
        self, http: HttpRequest, request: Request, fields: Any, file: bytes = b""
    ) -> bytes:
        visit: Visit = http.scope["visit"]
        rates = self._rates.spent_by(request.rate, visit.address, visit.device)
        for rate, whose in rates:
            rate.spend(whose)
        encode = partial(to_json, fallback=lambda text: text.words(visit.caller.catalogue))
        outcome = await self._driver.ask(request, fields, visit, file, encode)
        if not outcome.writes:
            for rate, whose in rates:
                rate.refund(whose)
        reply: bytes = outcome.reply
        return reply


async def _body(http: HttpRequest) -> Any:
    if not (body := await http.body()):
        return {}
    try:
        if "json" in http.headers.get("content-type", "json"):
            return {} if (fields := json.loads(body)) is None else fields
    except (RecursionError, ValueError):
        pass
    raise HttpError(422, "The request must be valid JSON, sent as application/json")
