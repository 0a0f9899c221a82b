"""How a server is run, and where others can reach it."""

from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from shutthebox.engine.errors import ShutTheBoxError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


@dataclass(frozen=True)
class Settings:
    data: Path
    port: int
    share: bool = False
    url: str | None = None  # the public origin, behind a reverse proxy

    # Times, in seconds.
    bot_pause: float = 0.9
    heartbeat: float = 4  # the page gives up on a socket after three are missed
    patience: float = 60  # with a seat that is away
    idle: float = 600  # before a table that nobody is at leaves memory
    lobby_life: float = 24 * 3600

    @property
    def local_address(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def shared_address(self) -> str | None:
        """Looked up afresh each time: a laptop may have changed network."""
        if self.url or not self.share:
            return self.url
        return next((f"http://{ip}:{self.port}" for ip in network_addresses()), None)


def network_addresses() -> list[IPv4Address]:
    """This machine's own addresses, with the likeliest home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def public_origin(url: str) -> str:
    """An address as a browser would send it in `Origin`."""
    try:
        parts = urlsplit(url.strip().lower())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            host = parts.netloc.removesuffix(f":{usual_port}" if parts.port else "")
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    except (KeyError, ValueError):
        pass
    raise ShutTheBoxError(f"--url must be like https://box.example.org, with no path, not {url}")
