"""How often something may be done. The counts live in the cache, so workers share them."""

import time
from contextlib import suppress
from ipaddress import IPv6Address

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# What -> (times, seconds). Each is far above what a whole class behind one address does.
RATES = {
    "new guest": (120, 60),
    "dance room": (120, 60),
    "api": (600, 60),
    "wrong code": (60, 60),
    "wrong password of a namesake": (5, 300),
    "new club": (20, 24 * 3600),
    "data download": (20, 3600),  # of one person's data
    # These three count for one child's card, from wherever it is tried.
    "wrong card password": (20, 3600),
    "wrong pin": (5, 300),
    "wrong pin all day": (15, 24 * 3600),
}


def _key(what: str, who: str) -> str:
    return f"limit:{what.replace(' ', '-')}:{who}:{int(time.time()) // RATES[what][1]}"


def address_of(request: HttpRequest) -> str:
    return household(str(request.META.get("REMOTE_ADDR", "")))


def household(address: str) -> str:
    """One IPv6 line has a whole /64 of addresses, so they count as one."""
    with suppress(ValueError):
        full = IPv6Address(address)
        return str(full.ipv4_mapped or IPv6Address(int(full) >> 64 << 64))
    return address


def is_used_up(what: str, who: str) -> bool:
    return bool(cache.get(_key(what, who), 0) >= RATES[what][0])


def use(what: str, who: str) -> bool:
    """Counts one use, and says whether it was within the limit."""
    return _count(_key(what, who), *RATES[what])


class Guess:
    """A try at a secret. It is counted before it is checked, or a burst would pass the limits together."""

    def __init__(self, who: str, *limits: str) -> None:
        self._counted: list[str] = []
        self.is_allowed = True
        for what in limits:
            self._counted.append(_key(what, who))
            if not _count(self._counted[-1], *RATES[what]):
                self.is_allowed = False
                self.take_back()
                break

    def take_back(self) -> None:
        """For a right one: only wrong guesses use up a limit."""
        for key in self._counted:
            with suppress(ValueError):  # its period is over
                cache.decr(key)


def _count(key: str, times: int, seconds: int) -> bool:
    cache.add(key, 0, seconds + 1)
    try:
        return cache.incr(key) <= times
    except ValueError:  # Redis went or came back between the two calls
        cache.add(key, 1, seconds + 1)
        return True


def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)
