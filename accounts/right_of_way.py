"""A gate at which threads wait briefly for another. Release 1.0.0 offered it; the site does not use it."""

import threading
import time

LONGEST_SECONDS = 0.03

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
