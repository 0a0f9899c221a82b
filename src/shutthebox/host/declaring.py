"""How a request is declared: as one function, whose annotated parameters are the request's fields.

Its checks, its route, its OpenAPI description and the page's types all come from that.
"""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, Literal, NamedTuple, TypeVar

from shutthebox.table.formats import typed_json

F = TypeVar("F", bound=Callable[..., Any])
Rate = Literal["tables", "restores", "guesses"]


class Request(NamedTuple):
    name: str
    handle: Callable[..., Any]  # takes a `Call`, and then the fields
    fields: dict[str, Parameter]
    read: Callable[[object], dict[str, Any]]  # checks the fields, as JSON gives them
    reply: Any  # its type
    writes: bool  # a server takes a table's writes one at a time
    takes_file: bool  # it has no fields, and `Call.file` instead
    route: str | None  # its method, and its path after /api/tables, if the manual shows it
    rate: Rate | None  # the allowance that it spends, unless it succeeds and changes nothing
    internal: bool  # only the host and its driver may make it


REQUESTS: dict[str, Request] = {}


def request(
    route: str | None = None,
    *,
    writes: bool = False,
    takes_file: bool = False,
    rate: Rate | None = None,
    internal: bool = False,
) -> Callable[[F], F]:
    def declare(handle: F) -> F:
        declared = signature(handle)
        fields = dict(list(declared.parameters.items())[1:])
        shapes = {name: each.annotation for name, each in fields.items()}
        optional = {name: each for name, each in fields.items() if each.default is not each.empty}
        read: Callable[[object], dict[str, Any]] = typed_json.object_reader(dict, shapes, optional)
        name, reply = handle.__name__, declared.return_annotation
        assert name not in REQUESTS
        REQUESTS[name] = Request(
            name, handle, fields, read, reply, writes, takes_file, route, rate, internal
        )
        return handle

    return declare
