"""Where other devices reach this machine: whether it listens for them, and which address to give them."""

import ctypes
import json
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import ifaddr
from django.conf import settings

from accounts import jobs

THIS_MACHINE, EVERYWHERE = "127.0.0.1", "0.0.0.0"
FRESH_SECONDS = 5

# A VPN often holds the default route, but no phone in the room is on it.
VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet", re.I
)
VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|vnic)|virtualbox|vmware|hyper-v", re.I)
LINUX_ROUTES = Path("/proc/net/route")


@dataclass
class Listener:
    host: str
    port: int
    # Listens on another host from then on, or raises OSError. None where a flag or a setting has decided.
    move: Callable[[str], None] | None = None


listener: Listener | None = None  # set by `serve`


@dataclass(frozen=True)
class Choices:
    """The owner's. They are in a file, since they belong to this machine and must not travel in a backup."""

    phones: bool | None = None  # None until asked
    adapter: str = ""
    address: str = ""


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def choices() -> Choices:
    try:
        return Choices(**json.loads(_choices_file().read_bytes()))
    except (OSError, ValueError, TypeError):
        return Choices()


def choose(**changes: Any) -> None:
    draft = _choices_file().with_suffix(".new")
    draft.write_text(json.dumps(asdict(replace(choices(), **changes))), encoding="ascii")
    draft.replace(_choices_file())


def _choices_file() -> Path:
    return Path(settings.DATA_DIR) / "network.json"


def url_for_phones() -> str:
    """Empty while no other device can reach the site."""
    if settings.LAN_URL or not listener:
        return str(settings.LAN_URL)
    if listener.host == EVERYWHERE:
        address = picked_address() or next(iter(addresses()), None)
        return f"http://{address.ip}:{listener.port}" if address else ""
    return ""


def picked_address() -> Address | None:
    """The owner's pick while it is there. It follows its adapter to a new address."""
    picked = choices()
    on_adapter = [address for address in addresses() if address.adapter == picked.adapter]
    return min(on_adapter, key=lambda address: address.ip != picked.address, default=None)


def addresses() -> list[Address]:
    """This machine's, with the likeliest to be the room's wifi first."""
    return _addresses(period=int(time.monotonic() // FRESH_SECONDS))


@lru_cache(maxsize=1)
def _addresses(period: int) -> list[Address]:
    found = [
        (ip.ip, adapter)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254.", "0."))
    ]
    default = default_route() if len(found) > 1 else None

    def rank(ip: str, adapter: ifaddr.Adapter) -> tuple[bool, ...]:
        return (
            bool(VPN.search(adapter.nice_name)),
            default is None or default not in (adapter.name, adapter.index),
            bool(VIRTUAL.search(adapter.nice_name)),
            not ip.startswith("192.168."),
            ip.startswith("172."),
        )

    return [Address(ip, adapter.nice_name) for ip, adapter in sorted(found, key=lambda pair: rank(*pair))]


def default_route() -> str | int | None:
    """The name or the index of its adapter, from the system's routing table. Nothing is sent anywhere."""
    with suppress(OSError):
        if sys.platform == "win32":
            index = ctypes.c_ulong()
            return None if ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index)) else index.value
        if sys.platform == "linux":
            rows = [line.split() for line in LINUX_ROUTES.read_text(errors="replace").splitlines()[1:]]
            # Name, destination, gateway, flags, references, uses, metric, mask.
            defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
            return min(defaults)[1] if defaults else None
        if found := re.search(r"interface: (\S+)", jobs.output_of("/sbin/route", "-n", "get", "default")):
            return found[1]
    return None
