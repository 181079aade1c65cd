"""Long loops in a request's thread, beside live matches."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

WORK_SECONDS = 0.0005
REST_SECONDS = 0.0001


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Rests often. Python lets a busy thread run 5 ms at a time, and a move waits that long at each query."""
    rested_at = time.perf_counter()
    for item in items:
        if time.perf_counter() - rested_at > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            rested_at = time.perf_counter()
        yield item
