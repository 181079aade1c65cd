"""Settings of the interpreter that pages and moves share."""

import gc
import sys
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver

View = Callable[[HttpRequest], HttpResponse]


def favour_moves() -> None:
    # A move gives up the interpreter at each query and each write to a socket. By default it then waits
    # 5 ms, each time, for a thread that is drawing a page.
    sys.setswitchinterval(0.0002)
    # Moves in flight are thousands of objects and no garbage. By default they would set off collection after
    # collection. Real garbage still gets a full one about as often: after 110,000 objects. Those of the
    # middle generation find little and hold every table, so only one comes between two full ones.
    gc.set_threshold(10_000, 8, 0)
    settle()


def settle() -> None:
    """Loads all the code and routes now, and spares each later collection of garbage the walk through it."""
    get_resolver().reverse_dict  # noqa: B018
    gc.collect()
    gc.freeze()


def roomy_stack(get_response: View) -> View:
    """Middleware against python/cpython#142183, on the Pythons that have that bug.

    Frames live in chunks of 16 KB, and each call across a chunk's end maps and unmaps memory: a thousand
    times in a template's loop. A frame of just over 128 KB gets 256 KB, and all its calls fit in the rest.

    On all others it stays as a synchronous layer: see `MIDDLEWARE`.
    """

    def respond(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    if has_stack_bug(sys.version_info[:3]):
        respond.__code__ = respond.__code__.replace(co_stacksize=128 * 1024 // 8)
    return respond


def has_stack_bug(version: tuple[int, int, int]) -> bool:
    return version < (3, 13, 13) or (3, 14, 0) <= version < (3, 14, 4)
