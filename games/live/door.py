"""Sockets are let in a few at a time, so that moves go on meanwhile, and one that leaves has cost nothing."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 16

_places = asyncio.Semaphore(AT_ONCE)
_waiting: dict[object, float] = {}  # since when, in order of arrival


@asynccontextmanager
async def turn() -> AsyncIterator[None]:
    ticket = object()
    _waiting[ticket] = time.monotonic()
    try:
        async with _places:
            yield
    finally:
        del _waiting[ticket]


def has_queue() -> bool:
    return len(_waiting) > AT_ONCE


def longest_wait_seconds() -> float:
    now = time.monotonic()
    return now - next(iter(_waiting.values()), now)
