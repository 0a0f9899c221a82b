"""The host's one entry point, `Host.answer`, and the importing of the requests that it answers."""

from importlib import import_module

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.call import Call
from shutthebox.host.declaring import REQUESTS, Request
from shutthebox.host.messages import Caller, Loaded, Needs, Outcome
from shutthebox.host.state import State
from shutthebox.table.formats.typed_json import Misshapen

# Importing a module declares its requests.
_WITHOUT_NUMPY = (
    "playing seating classes finding challenges adopting history groups sending backups chores"
)
for _module in _WITHOUT_NUMPY.split():
    import_module(f"shutthebox.host.requests.{_module}")


def every_request() -> dict[str, Request]:
    """Gives all requests by name. This imports NumPy, which the coach's requests need."""
    import_module("shutthebox.host.requests.coach")
    return REQUESTS


class Host(State):
    def answer(
        self, name: str, fields: object, caller: Caller, loaded: Loaded, now: float
    ) -> Outcome | Needs:
        """Makes one attempt at a request, whose `fields` are as JSON gives them. It may refuse."""
        if name not in REQUESTS and not loaded.coach:
            return Needs(coach=True)
        request = REQUESTS.get(name) or every_request()[name]
        try:
            given = request.read(fields)
        except Misshapen as error:
            raise ShutTheBoxError(f"The request's {error}") from None
        self.sweep(now)
        call = Call(self, caller, loaded, now)
        try:
            call.outcome.reply = request.handle(call, **given)
        except Needs as needs:
            return needs.with_traceback(None)
        return call.outcome
