"""Requests take turns. Together they would be no faster, and each move would queue behind them all."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.http import HttpRequest, HttpResponse

LONGEST_WAIT_SECONDS = 3  # after that a request goes ahead, so one that hangs cannot stop the site

# On PostgreSQL a request spends part of its turn waiting.
_turns = threading.Semaphore(1 if connection.vendor == "sqlite" else 3)
_this_thread = threading.local()


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_turn(request: HttpRequest) -> HttpResponse:
        _take()
        try:
            return get_response(request)
        finally:
            give_up()

    return in_turn


@contextmanager
def stepping_aside() -> Iterator[None]:
    """Lets the next request go on while this one waits: for a job, a hash, a mail server or Redis."""
    had_turn = give_up()
    if connection.vendor == "postgresql" and connection.connection and not connection.in_atomic_block:
        connection.close()  # back to the pool, which a queue for the hash would drain
    try:
        yield
    finally:
        # The request whose turn it is may be waiting for this one's transaction.
        if had_turn and not connection.in_atomic_block:
            _take()


def _take() -> None:
    _this_thread.has_turn = _turns.acquire(timeout=LONGEST_WAIT_SECONDS)


def give_up() -> bool:
    """For the rest of this thread's request. Says whether that had a turn."""
    had_turn = vars(_this_thread).pop("has_turn", False)
    if had_turn:
        _turns.release()
    return bool(had_turn)
