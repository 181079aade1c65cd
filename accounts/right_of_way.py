"""While moves are in hand, a request stands still before its next query, and leaves them the interpreter."""

import threading
import time

LONGEST_SECONDS = 0.03  # of moves without a break, or a saturated site would never draw a page

_is_clear = threading.Event()
_is_clear.set()
_ends_at = 0.0


def claim() -> None:
    global _ends_at
    if _is_clear.is_set():
        _ends_at = time.monotonic() + LONGEST_SECONDS
        _is_clear.clear()


def release() -> None:
    _is_clear.set()


def give() -> None:
    _is_clear.wait(max(0, _ends_at - time.monotonic()))
