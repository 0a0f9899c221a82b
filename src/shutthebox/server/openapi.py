"""The API's OpenAPI description, made from the host's declarations."""

from collections.abc import Iterable
from inspect import Parameter, Signature, getdoc
from typing import Any, Literal

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import ConfigDict, create_model
from typing_extensions import TypedDict

from shutthebox import __version__
from shutthebox.host.declaring import Request
from shutthebox.server.routes import method_and_path, status_of

_PROBLEMS = {
    403: "Not your seat, or a foreign host or origin",
    404: "No such table",
    409: "A stale step or revision, no seat to be had, or not now",
    413: "Too large",
    422: "Malformed or illegal",
    429: "Too fast: see Retry-After",
    503: "Could not be stored; nothing has changed",
}


class Problem(TypedDict):
    detail: str


class RecordFile(TypedDict):
    format: Literal["shutthebox"]
    version: int
    rules: dict[str, Any]
    players: list[dict[str, Any]]
    actions: list[dict[str, int | bool | list[int]]]


def describe(requests: Iterable[Request]) -> dict[str, Any]:
    return get_openapi(
        title="Shut the Box",
        version=__version__,
        description="A device is known by the cookie that its first response sets.",
        routes=[_route(each) for each in requests if each.route],
    )


def _route(request: Request) -> APIRoute:
    """Makes a route that is never called, with the signature that FastAPI would want for it."""
    method, path = method_and_path(request)
    in_address = {
        name: e for name, e in request.fields.items() if method == "GET" or f"{{{name}}}" in path
    }
    in_body: dict[str, Any] = {
        name: (each.annotation, ... if each.default is each.empty else each.default)
        for name, each in request.fields.items()
        if name not in in_address
    }
    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in in_address.values()]
    if in_body:
        title = request.name.title().replace("_", "")
        model = create_model(title, __config__=ConfigDict(extra="forbid"), **in_body)
        needed = any(default is ... for _, default in in_body.values())
        default = Parameter.empty if needed else None
        parameters.append(
            Parameter("body", Parameter.KEYWORD_ONLY, default=default, annotation=model)
        )

    def endpoint() -> None: ...

    endpoint.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return APIRoute(
        path,
        endpoint,
        methods=[method],
        name=request.name,
        description=getdoc(request.handle),
        status_code=status_of(request),
        response_model=RecordFile if request.reply is str else request.reply,
        responses={
            status: {"model": Problem, "description": why} for status, why in _PROBLEMS.items()
        },
    )
