"""Learns the visitor's address and scheme from a proxy that MONKEY_PROXY names, and from nobody else.

Daphne's own --proxy-headers believes anyone, and takes the first address, which the visitor can write.
"""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address
from typing import Any

Networks = Sequence[IPv4Network | IPv6Network]


def as_the_visitor_sent_it(scope: dict[str, Any], proxies: Networks) -> dict[str, Any]:
    if not proxies or not scope.get("client") or not _is_proxy(scope["client"][0], proxies):
        return scope
    # Each proxy adds the address that it was called from, so the list is true only from its end.
    address = scope["client"][0]
    for earlier in reversed(_values(scope, b"x-forwarded-for")):
        if not (_is_proxy(address, proxies) and _is_address(earlier)):
            break
        address = earlier
    scheme = "http" if scope["type"] == "http" else "ws"
    is_secure = _values(scope, b"x-forwarded-proto")[-1:] == ["https"]
    return {**scope, "client": [address, 0], "scheme": f"{scheme}s" if is_secure else scheme}


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [value.strip() for line in lines for value in line.split(",")]


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_proxy(address: str, proxies: Networks) -> bool:
    return any(ip_address(address) in network for network in proxies)
