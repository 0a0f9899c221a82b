"""Limits, set well above real play. They count by address, which dropping a cookie leaves alone."""

from collections import OrderedDict
from ipaddress import ip_address
from math import ceil
from time import monotonic

from shutthebox.server.errors import too_fast
from shutthebox.text.message import Message, t

BODY_BYTES = 64 * 1024
BODY_SECONDS = 60
UPLOADS_AT_ONCE = 8
LARGE_UPLOAD = 256 * 1024
MESSAGE_BYTES = 1024
SOCKETS_PER_TABLE = 200
SOCKETS_PER_SEATED_DEVICE = 4  # beyond a table's limit, so that watchers cannot shut players out
SOCKETS_PER_ADDRESS = 1000
_ADDRESSES_KEPT = 50_000

TOO_MANY_REQUESTS = t("Too many requests from this address: try again in {seconds} s")
_TOO_MANY_TABLES = t("Too many new tables from this address: try again in {seconds} s")
_TOO_MANY_UPLOADS = t("Too many files from this address: try again in {seconds} s")
_TOO_MANY_GUESSES = t("Too many wrong codes from this address: try again in {seconds} s")
_TOO_MANY_OWN_GUESSES = t("Too many wrong codes: try again in {seconds} s, or scan the QR code")


class Rate:
    """A token bucket for each address."""

    def __init__(self, refusal: Message, burst: int, per_second: float) -> None:
        self.refusal, self.burst, self.per_second = refusal, burst, per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, address: str) -> None:
        now = monotonic()
        tokens, then = self._buckets.pop(address, (self.burst, now))
        tokens = min(self.burst, tokens + (now - then) * self.per_second)
        self._buckets[address] = tokens - (tokens >= 1), now
        if len(self._buckets) > _ADDRESSES_KEPT:
            self._buckets.popitem(last=False)
        if tokens < 1:
            wait = ceil((1 - tokens) / self.per_second)
            raise too_fast(self.refusal.given(seconds=wait), wait)

    def refund(self, address: str) -> None:
        tokens, then = self._buckets[address]
        self._buckets[address] = tokens + 1, then


class Rates:
    def __init__(self) -> None:
        self.requests = Rate(TOO_MANY_REQUESTS, burst=1000, per_second=200)
        self.tables = Rate(_TOO_MANY_TABLES, burst=200, per_second=1)
        self.uploads = Rate(_TOO_MANY_UPLOADS, burst=60, per_second=0.5)
        self.restores = Rate(_TOO_MANY_UPLOADS, burst=40, per_second=1 / 60)
        self.guesses = Rate(_TOO_MANY_GUESSES, burst=60, per_second=1 / 10)
        # A class shares an address. So each device has a smaller allowance of its own, and once
        # that has run out, it spends no more of the address's.
        self.own_guesses = Rate(_TOO_MANY_OWN_GUESSES, burst=5, per_second=1 / 60)

    def spent_by(self, kind: str | None, address: str, device: str) -> list[tuple[Rate, str]]:
        """Gives the allowances that one kind of request draws on, each with whose it is."""
        own = [(self.own_guesses, f"{address} {device}")] if kind == "guesses" else []
        return [*own, (getattr(self, kind), address)] if kind else []


def household(address: str) -> str:
    """One IPv6 user has a whole /64 to choose from."""
    try:
        ip = ip_address(address)
    except ValueError:
        return address
    if ip.version == 4:
        return address
    return str(ip.ipv4_mapped or ip.packed[:8].hex())
