"""The page's files. Each is read and compressed once, so asking for them costs next to nothing."""

import gzip
import mimetypes
from collections.abc import Callable
from functools import cache
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response

from shutthebox.server import page
from shutthebox.server.errors import HttpError


class Files:
    def __init__(self) -> None:
        mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise.
        mimetypes.add_type("application/manifest+json", ".webmanifest")
        html, styles = page.assemble()
        self._sources: dict[str, Callable[[], bytes]] = {
            f"/static/{path.relative_to(page.WEB).as_posix()}": path.read_bytes
            for path in page.WEB.rglob("*.*")
        }
        self._sources |= {"/index.html": html.encode, page.STYLES: lambda: styles}
        self._forms = cache(self._prepare)

    def _prepare(self, path: str) -> tuple[bytes, bytes, str]:
        content = self._sources[path]()
        return content, gzip.compress(content), f'W/"{sha256(content).hexdigest()[:20]}"'

    async def screen(self, request: Request) -> Response:
        return self._response(request, "/index.html")

    async def file(self, request: Request) -> Response:
        if (path := request.scope["path"]) not in self._sources:
            raise HttpError(404, "Not Found")
        return self._response(request, path)

    def _response(self, request: Request, path: str) -> Response:
        content, compressed, tag = self._forms(path)
        headers = {"ETag": tag, "Vary": "Accept-Encoding", "Service-Worker-Allowed": "/"}
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", "") and len(compressed) < len(content):
            content, headers["Content-Encoding"] = compressed, "gzip"
        return Response(content, headers=headers, media_type=mimetypes.guess_type(path)[0])
