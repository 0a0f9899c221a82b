"""What every request passes through: host, origin, rate, size, and the device's cookie."""

import asyncio
import re
import secrets
import socket
from collections.abc import Collection
from datetime import date
from hashlib import sha256
from urllib.parse import urlsplit

from starlette.datastructures import Headers, QueryParams
from starlette.requests import cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shutthebox.engine import recordfile
from shutthebox.host.messages import Caller
from shutthebox.server import limits
from shutthebox.server.errors import HttpError, response_to, too_fast
from shutthebox.server.limits import Rates, household
from shutthebox.server.settings import Settings
from shutthebox.text.catalogue import ENGLISH, Catalogue, catalogue_for
from shutthebox.text.message import Text, t

COOKIE = "shutthebox_device"
_COOKIE_SECONDS = 400 * 24 * 3600
_TOO_LARGE = t("The request is larger than the limit of {size} KiB", size=limits.BODY_BYTES >> 10)
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Guard:
    def __init__(
        self, app: ASGIApp, settings: Settings, rates: Rates, upload_paths: Collection[str]
    ) -> None:
        self.app, self.settings, self.rates = app, settings, rates
        self.upload_paths = upload_paths
        self.uploads = 0
        self.hosts = {*_LOOPBACK, _host_name(urlsplit(settings.url or "").netloc)} - {""}
        if settings.share:
            machine = socket.gethostname().lower()
            self.hosts |= {machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        added = [
            (b"content-security-policy", _POLICY),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
            (b"cache-control", b"private, no-cache"),
        ]

        async def send_with_headers(message: Message) -> None:
            if message["type"].endswith(("response.start", "accept")):
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        try:
            # Another site's request comes without the cookie, and must not get to replace it.
            self._check_source(scope, headers)
            key = (given := _key(headers)) or secrets.token_urlsafe(32)
            scope["has_cookie"] = bool(given)
            added.append((b"set-cookie", self._cookie(key, headers)))
            address = scope["client"][0] if scope.get("client") else ""
            scope["caller"] = self._caller(key, address, scope, headers)
            scope["address"] = household(address)
            if scope["path"].startswith(("/api/", "/page/")):
                self.rates.requests.spend(scope["address"])
            if scope["type"] == "websocket":
                await self.app(scope, receive, send_with_headers)
            elif scope["path"] in self.upload_paths:
                await self._upload(scope, headers, receive, send_with_headers)
            else:
                body = await _read(headers, receive, limits.BODY_BYTES, _TOO_LARGE)
                await self.app(scope, body, send_with_headers)
        except HttpError as error:
            await response_to(error, _reader(scope)[1])(scope, receive, send_with_headers)

    async def _upload(self, scope: Scope, headers: Headers, receive: Receive, send: Send) -> None:
        """The large bodies. Each is held in memory, so only a few are let in at once."""
        self.rates.uploads.spend(scope["address"])
        if self.uploads >= limits.UPLOADS_AT_ONCE:
            raise too_fast(t("Other files are being read: try again"), wait=5)
        self.uploads += 1
        try:
            body = await _read(headers, receive, recordfile.MAX_BYTES, recordfile.TOO_LARGE)
            await self.app(scope, body, send)
        finally:
            self.uploads -= 1

    def _check_source(self, scope: Scope, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        # A name can be pointed at this machine by a stranger's site. A bare address cannot.
        by_address = self.settings.share and re.fullmatch(r"[\d.]+", _host_name(host))
        if _host_name(host) not in self.hosts and not by_address:
            raise HttpError(403, t("This server does not answer to that name: give it with --url"))
        ours = (None, f"http://{host}", self.settings.url)
        followed_link = scope.get("method") == "GET" and headers.get("sec-fetch-mode") == "navigate"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link
        if headers.get("origin") not in ours or foreign:
            raise HttpError(403, t("Requests from another site are refused"))

    def _cookie(self, key: str, headers: Headers) -> bytes:
        secure = "; Secure" * self._came_by_https(headers)
        terms = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
        return f"{COOKIE}={key}; {terms}".encode()

    def _came_by_https(self, headers: Headers) -> bool:
        """A proxy may rewrite `Host`, so any sign of the public address or of a proxy will do."""
        if not (url := self.settings.url or "").startswith("https://"):
            return False
        named = (f"https://{headers['host']}", headers.get("origin"), headers.get("referer"))
        proxied = any("forwarded" in name for name in headers)
        return proxied or any(f"{each}/".startswith(f"{url}/") for each in named)

    def _caller(self, key: str, address: str, scope: Scope, headers: Headers) -> Caller:
        """A device is known by the hash of its key. The key goes no further than this module."""
        # Behind a proxy everyone seems to be on this machine, so nobody is taken to be.
        direct = self.settings.share and not self.settings.url and "x-forwarded-for" not in headers
        at_server = direct and address == "127.0.0.1" and _host_name(headers["host"]) in _LOOPBACK
        return Caller(sha256(key.encode()).hexdigest()[:32], *_reader(scope), at_server)


def _reader(scope: Scope) -> tuple[str, Catalogue]:
    """Gives the caller's date and words. Unless the address says, they are ours, and English."""
    if not scope["query_string"]:
        return str(date.today()), ENGLISH
    query = QueryParams(scope["query_string"])
    today = query.get("today", "")
    today = today if re.fullmatch(r"\d{4}-\d\d-\d\d", today) else str(date.today())
    return today, catalogue_for(query.get("lang", ""), query.get("numbers", ""))


def _host_name(host: str) -> str:
    return re.sub(r":\d+$", "", host)


def _key(headers: Headers) -> str | None:
    key = cookie_parser(headers.get("cookie", "")).get(COOKIE, "")
    return key if re.fullmatch(r"[A-Za-z0-9_-]{43}", key) else None


async def _read(headers: Headers, receive: Receive, most: int, too_large: Text) -> Receive:
    """Reads the whole body, counting as it comes: a chunked one declares no length."""
    body, declared, more = bytearray(), int(headers.get("content-length", 0)), True
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more and max(declared, len(body)) <= most:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        raise HttpError(408, t("The request did not all arrive")) from None
    if max(declared, len(body)) > most:
        raise HttpError(413, too_large)
    unread = [{"type": "http.request", "body": bytes(body)}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
