"""Tells a request's jobs when its visitor has left. Django cannot interrupt the view that waits for them."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from accounts import jobs

Receive = Callable[[], Awaitable[dict[str, Any]]]


@contextmanager
def watching(receive: Receive) -> Iterator[Receive]:
    """Yields what the request must be read from instead."""
    left = threading.Event()
    messages: asyncio.Queue[dict[str, Any]] = asyncio.Queue(1)

    async def pass_on() -> None:
        while not left.is_set():
            message = await receive()
            if message["type"] == "http.disconnect":
                left.set()
            await messages.put(message)

    task, token = asyncio.create_task(pass_on()), jobs.visitor_left.set(left)
    try:
        yield messages.get
    finally:
        left.set()  # a server that stops cancels its requests, and must not wait for their jobs
        task.cancel()
        jobs.visitor_left.reset(token)
