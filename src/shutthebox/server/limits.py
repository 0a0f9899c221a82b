"""Limits, set well above real play. They count by address, so a new cookie does not reset them."""

from collections import OrderedDict
from functools import lru_cache
from ipaddress import ip_address
from math import ceil
from time import monotonic

from shutthebox.server.errors import too_fast
from shutthebox.text.message import Message, t

BODY_BYTES = 64 * 1024
BODY_SECONDS = 60
HEAD_BYTES = 64 * 1024
PIPELINED = 8  # requests that a connection may send ahead of its answers
LARGE = 256 * 1024  # bytes of a file, of the rows that a request loads, or of its reply
LARGE_AT_ONCE = 3  # large requests at a time, of which an address may have one
LARGE_REPLY_SECONDS = 300
REQUESTS_IN_HAND = 200  # that one address may have unanswered
CONNECTIONS_PER_ADDRESS = 2000
MESSAGE_BYTES = 1024
SOCKETS_PER_TABLE = 200
SOCKETS_PER_SEATED_DEVICE = 4  # beyond a table's limit, so that watchers cannot shut players out
SOCKETS_PER_ADDRESS = 1000
_ADDRESSES_KEPT = 50_000

MB = 1_000_000
STORED_AT_ONCE, STORED_A_DAY = 50 * MB, 5 * MB  # by an address
STORED_BY_PLAY_ALONE = 10 * MB  # the end of that allowance, which no new table or restore may use
RESTORED_BY_A_DEVICE = 40 * MB
DISK_KEPT_FOR_PLAY = 100 * MB  # or a fifth of a small disk

TOO_MANY_REQUESTS = t("Too many requests from this address: try again in {seconds} s")
_TOO_MANY_TABLES = t("Too many new tables from this address: try again in {seconds} s")
_TOO_MANY_UPLOADS = t("Too many files from this address: try again in {seconds} s")
_TOO_MUCH_STORED = t("This address has stored all that it may for now: try again tomorrow")
_TOO_MANY_GUESSES = t("Too many wrong codes from this address: try again in {seconds} s")
_TOO_MANY_OWN_GUESSES = t("Too many wrong codes: try again in {seconds} s, or scan the QR code")


class Rate:
    """A token bucket for each address."""

    def __init__(self, refusal: Message, burst: int, per_second: float) -> None:
        self.refusal, self.burst, self.per_second = refusal, burst, per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, address: str, cost: int = 1, leaving: int = 0) -> None:
        """Takes `cost` tokens, or refuses if fewer than `leaving` would then be left."""
        now = monotonic()
        tokens, then = self._buckets.pop(address, (self.burst, now))
        tokens = min(self.burst, tokens + (now - then) * self.per_second)
        lacking = cost + leaving - tokens
        self._buckets[address] = tokens if lacking > 0 else tokens - cost, now
        if len(self._buckets) > _ADDRESSES_KEPT:
            self._buckets.popitem(last=False)
        if lacking > 0:
            wait = ceil(lacking / self.per_second)
            raise too_fast(self.refusal.given(seconds=wait), wait)

    def refund(self, address: str, cost: int = 1) -> None:
        if address in self._buckets:
            tokens, then = self._buckets[address]
            self._buckets[address] = tokens + cost, then


class Rates:
    def __init__(self) -> None:
        self.requests = Rate(TOO_MANY_REQUESTS, burst=1000, per_second=200)
        self.tables = Rate(_TOO_MANY_TABLES, burst=200, per_second=1)
        self.uploads = Rate(_TOO_MANY_UPLOADS, burst=60, per_second=0.5)
        self.restores = Rate(_TOO_MANY_UPLOADS, burst=40, per_second=1 / 60)
        self.storage = Rate(_TOO_MUCH_STORED, STORED_AT_ONCE, per_second=STORED_A_DAY / 86_400)
        self.guesses = Rate(_TOO_MANY_GUESSES, burst=60, per_second=1 / 10)
        # A class shares an address. So each device has a smaller allowance of its own, and once
        # that has run out, it spends no more of the address's.
        self.own_guesses = Rate(_TOO_MANY_OWN_GUESSES, burst=5, per_second=1 / 60)

    def spent_by(self, kind: str | None, address: str, device: str) -> list[tuple[Rate, str]]:
        """Lists the allowances that one kind of request draws on, each with its bucket's key."""
        if kind == "guesses":
            return [(self.own_guesses, f"{address} {device}"), (self.guesses, address)]
        return [(getattr(self, kind), address)] if kind else []


@lru_cache(maxsize=4096)
def household(address: str) -> str:
    """Gives the key that an address is limited by. For IPv6 that is its /64, which one user has."""
    try:
        ip = ip_address(address)
    except ValueError:
        return address
    if ip.version == 4:
        return address
    return str(ip.ipv4_mapped or ip.packed[:8].hex())


@lru_cache(maxsize=4096)
def may_be_a_proxy(address: str) -> bool:
    """Says whether an address is on this machine or a private network, where a proxy would be."""
    try:
        return not ip_address(address).is_global
    except ValueError:
        return False
