"""Requests take turns. Together they would be no faster, and each move would queue behind them all."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

from accounts import right_of_way

LONGEST_WAIT_SECONDS = 3  # after that a request goes ahead, so one that hangs cannot stop the site

# On PostgreSQL a request spends part of its turn waiting.
_turns = threading.Semaphore(1 if connection.vendor == "sqlite" else 3)
_this_thread = threading.local()


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_turn(request: HttpRequest) -> HttpResponse:
        _take()
        try:
            with connection.execute_wrapper(_after_moves):
                return get_response(request)
        finally:
            _give_up()

    return in_turn


@contextmanager
def stepping_aside() -> Iterator[None]:
    """Lets the next request go on while this one waits for work that needs no interpreter."""
    had_turn = _give_up()
    try:
        yield
    finally:
        if had_turn:
            _take()


def _after_moves(execute: Callable[..., Any], *query: Any) -> Any:
    if not connection.in_atomic_block:  # the moves may be waiting for this transaction
        right_of_way.give()
    return execute(*query)


def _take() -> None:
    _this_thread.has_turn = _turns.acquire(timeout=LONGEST_WAIT_SECONDS)
    right_of_way.give()


def _give_up() -> bool:
    had_turn = vars(_this_thread).pop("has_turn", False)
    if had_turn:
        _turns.release()
    return bool(had_turn)
