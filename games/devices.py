"""Which shared device is asking. Its cookie is the grant for every seat that was taken on it."""

from collections.abc import Mapping
from hashlib import sha256

COOKIE = "device"


def device_in(cookies: Mapping[str, str]) -> str:
    """What `Seat.device` holds: a digest, so that a stored match gives nobody the cookie."""
    key = cookies.get(COOKIE, "")
    return sha256(key.encode(errors="replace")).hexdigest()[:32] if key else ""
