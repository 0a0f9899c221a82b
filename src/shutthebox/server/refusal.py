"""Saying no, with an HTTP status and a sentence for people."""

from collections.abc import Mapping

from fastapi.responses import JSONResponse

from shutthebox.engine.words import printable, sentence


class Refusal(Exception):
    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers

    def response(self) -> JSONResponse:
        return JSONResponse({"detail": printable(sentence(self))}, self.status, self.headers)
