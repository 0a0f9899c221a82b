"""What every request passes through: host, origin, rate, size, and the device's cookie."""

import asyncio
import re
import secrets
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from datetime import date
from functools import partial
from hashlib import sha256
from urllib.parse import urlsplit

from starlette.datastructures import QueryParams
from starlette.requests import Request, cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shutthebox.engine import recordfile
from shutthebox.host.messages import Caller
from shutthebox.server import limits
from shutthebox.server.errors import HttpError, response_to, too_fast
from shutthebox.server.fairness import Visit
from shutthebox.server.limits import Rates, household, may_be_a_proxy
from shutthebox.server.settings import Settings
from shutthebox.text.catalogue import ENGLISH, Catalogue, catalogue_for
from shutthebox.text.message import Text, t

Headers = dict[str, str]  # Of several with one name, the last counts: a proxy adds its own last.

COOKIE = "shutthebox_device"
HEALTH = "/health"
_COOKIE_SECONDS = 400 * 24 * 3600
_TOO_LARGE = t("The request is larger than the limit of {size} KiB", size=limits.BODY_BYTES >> 10)
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        settings: Settings,
        rates: Rates,
        upload_paths: Collection[str],
        admit_as_large: Callable[[Visit], Awaitable[None]],
    ) -> None:
        self.app, self.settings, self.rates = app, settings, rates
        self.upload_paths, self.admit_as_large = upload_paths, admit_as_large
        self.in_hand: Counter[str] = Counter()
        self.hosts = {*_LOOPBACK, _host_name(urlsplit(settings.url or "").netloc)} - {""}
        if settings.share:
            machine = socket.gethostname().lower()
            self.hosts |= {machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == HEALTH:
            await self.app(scope, receive, send)
            return
        headers = {
            name.decode("latin-1"): text.decode("latin-1") for name, text in scope["headers"]
        }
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
            sent_key = _key(headers)
            key = sent_key or secrets.token_urlsafe(32)
            added.append((b"set-cookie", self._cookie(key, headers)))
            address = self._address(scope, headers)
            caller = self._caller(key, address, scope, headers)
            device = caller.device if sent_key else ""
            visit = scope["visit"] = Visit(caller, household(address), device)
            if asks_the_host := scope["path"].startswith(("/api/", "/page/")):
                self.rates.requests.spend(visit.address)
            if asks_the_host and scope["type"] == "http":
                await self._take_in_hand(visit, scope, headers, receive, send_with_headers)
            else:
                await self.app(scope, receive, send_with_headers)
        except HttpError as error:
            _, catalogue = _date_and_catalogue(scope)
            await response_to(error, catalogue)(scope, receive, send_with_headers)

    async def _take_in_hand(
        self, visit: Visit, scope: Scope, headers: Headers, receive: Receive, send: Send
    ) -> None:
        """Reads a request's body and passes the request on, within its address's limits."""
        if self.in_hand[visit.address] >= limits.REQUESTS_IN_HAND:
            raise too_fast(limits.TOO_MANY_REQUESTS.given(seconds=1), wait=1)
        self.in_hand[visit.address] += 1
        visit.is_waiting = partial(_is_connected, receive)
        try:
            async with visit.places:
                most, too_large = limits.BODY_BYTES, _TOO_LARGE
                if scope["path"] in self.upload_paths:
                    most, too_large = recordfile.MAX_BYTES, recordfile.TOO_LARGE
                    self.rates.uploads.spend(visit.address)
                    if limits.LARGE < int(headers.get("content-length", most)) <= most:
                        await self.admit_as_large(visit)
                await self.app(scope, await _read(headers, receive, most, too_large), send)
        finally:
            del scope["visit"]  # The visit refers back to the scope, and cycles are seldom freed.
            self.in_hand[visit.address] -= 1
            if not self.in_hand[visit.address]:
                del self.in_hand[visit.address]

    def _address(self, scope: Scope, headers: Headers) -> str:
        """Gives the visitor's address: the peer's, or the last in a trusted proxy's header.

        Only the last can be believed, since a proxy replaces the header or adds to its end.
        """
        peer: str = scope["client"][0] if scope.get("client") else ""
        if self.settings.address_header and may_be_a_proxy(peer):
            given = headers.get(self.settings.address_header.lower(), "")
            return given.rpartition(",")[2].strip()[:64] or peer
        return peer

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
        secure = "; Secure" if self._came_by_https(headers) else ""
        terms = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
        return f"{COOKIE}={key}; {terms}".encode()

    def _came_by_https(self, headers: Headers) -> bool:
        """Says whether a request came through the public HTTPS address.

        A proxy may rewrite `Host`, so any sign of that address or of a proxy will do.
        """
        if not (url := self.settings.url or "").startswith("https://"):
            return False
        named = (f"https://{headers['host']}", headers.get("origin"), headers.get("referer"))
        proxied = any("forwarded" in name for name in headers)
        return proxied or any(f"{each}/".startswith(f"{url}/") for each in named)

    def _caller(self, key: str, address: str, scope: Scope, headers: Headers) -> Caller:
        """Says who is calling. A device's id is its key's hash, so the key stays in this module."""
        # Behind a proxy everyone seems to be on this machine, so nobody is taken to be.
        direct = self.settings.share and not self.settings.url and "x-forwarded-for" not in headers
        at_server = direct and address == "127.0.0.1" and _host_name(headers["host"]) in _LOOPBACK
        today, catalogue = _date_and_catalogue(scope)
        return Caller(sha256(key.encode()).hexdigest()[:32], today, catalogue, at_server)


def _date_and_catalogue(scope: Scope) -> tuple[str, Catalogue]:
    """Gives the caller's date and catalogue from the query, or else our own date and English."""
    if not scope["query_string"]:
        return str(date.today()), ENGLISH
    query = QueryParams(scope["query_string"])
    today = query.get("today", "")
    today = today if re.fullmatch(r"\d{4}-\d\d-\d\d", today) else str(date.today())
    return today, catalogue_for(query.get("lang", ""), query.get("numbers", ""))


async def _is_connected(receive: Receive) -> bool:
    return not await Request({"type": "http"}, receive).is_disconnected()


def _host_name(host: str) -> str:
    return re.sub(r":\d+$", "", host)


def _key(headers: Headers) -> str | None:
    key = cookie_parser(headers.get("cookie", "")).get(COOKIE, "")
    return key if re.fullmatch(r"[A-Za-z0-9_-]{43}", key) else None


async def _read(headers: Headers, receive: Receive, most: int, too_large: Text) -> Receive:
    """Reads a whole body, and gives a `receive` that repeats it. Refuses a large or slow one.

    The bytes are counted as they come, since a chunked body declares no length.
    """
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
