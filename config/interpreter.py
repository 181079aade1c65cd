"""Settings of the interpreter that pages and moves share."""

import gc
import sys

from django.urls import get_resolver


def favour_moves() -> None:
    # A move gives up the interpreter at each query and each write to a socket. By default it then waits
    # 5 ms, each time, for a thread that is drawing a page.
    sys.setswitchinterval(0.0002)
    settle()


def settle() -> None:
    """Loads all the code now, and spares each later collection of garbage the walk through it."""
    get_resolver().url_patterns  # noqa: B018
    gc.collect()
    gc.freeze()
