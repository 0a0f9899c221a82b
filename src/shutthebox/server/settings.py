"""How a server is run, and where others can reach it."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.host.state import Timing

# An adapter's name is short on Linux and macOS, and on Windows is its driver's description.
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|vnic|lx[cd]br|podman)|virtual")
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|zt|feth)|tailscale|zerotier|tunnel|vpn")


@dataclass(frozen=True)
class Settings(Timing):
    data: Path
    port: int
    share: bool = False
    url: str | None = None  # the public origin, behind a reverse proxy
    address_header: str | None = None  # in which that proxy gives each visitor's address

    @property
    def local_address(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def is_shared(self) -> bool:
        """Says whether other devices are meant to reach the server, directly or through a proxy."""
        return self.share or bool(self.url)

    def shared_address(self) -> str | None:
        """Gives the address at which other devices can reach the server, if they can.

        It is looked up each time, since a laptop may have changed network.
        """
        if self.url or not self.share:
            return self.url
        return next((f"http://{ip}:{self.port}" for ip in network_addresses()), None)


def network_addresses() -> list[IPv4Address]:
    """Lists this machine's own addresses, with the likeliest home network first."""
    found = [
        (_doubts(adapter.nice_name.lower(), address), address.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (address := IPv4Interface((ip.ip, ip.network_prefix))).ip.is_loopback
        and not address.is_link_local
    ]
    return [address for _, address in sorted(found)]


def _doubts(name: str, address: IPv4Interface) -> tuple[bool, ...]:
    """Gives the signs that phones cannot reach an address, strongest first, as a key to sort by.

    The adapter's name is not enough, since Hyper-V may move the Wi-Fi's address to a virtual
    adapter. So another sign is having a network's first address: a machine takes that in a network
    that it has made itself, while at home the router has it.
    """
    tunnel = bool(_TUNNEL.search(name))
    own_network = int(address.ip) == int(address.network.network_address) + 1
    unusual = not str(address).startswith("192.168.")
    return tunnel or bool(_VIRTUAL.search(name)), own_network, tunnel, unusual


def public_origin(url: str) -> str:
    """Gives the `--url` as a browser would send it in `Origin`, or refuses a malformed one."""
    try:
        parts = urlsplit(url.strip().lower())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            host = parts.netloc.removesuffix(f":{usual_port}" if parts.port else "")
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    except (KeyError, ValueError):
        pass
    raise ShutTheBoxError(f"--url must be like https://box.example.org, with no path, not {url}")
