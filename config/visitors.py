"""Tells a request's jobs when its visitor has left. Django cannot interrupt the view that waits for them."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from accounts import jobs

Receive = Callable[[], Awaitable[dict[str, Any]]]


async def watch(receive: Receive, respond: Callable[[Receive], Coroutine[Any, Any, None]]) -> None:
    """Reads the request on behalf of `respond`, so as to see the connection close."""
    left = threading.Event()
    messages: asyncio.Queue[dict[str, Any]] = asyncio.Queue(1)

    async def pass_on() -> None:
        while not left.is_set():
            message = await receive()
            if message["type"] == "http.disconnect":
                left.set()
            await messages.put(message)

    jobs.visitor_left.set(left)
    reading, responding = asyncio.create_task(pass_on()), asyncio.create_task(respond(messages.get))
    try:
        await asyncio.shield(responding)
    except asyncio.CancelledError:
        # The server is stopping. Django waits for the view even then, so its jobs must be told first.
        left.set()
        responding.cancel()
        await responding
        raise
    finally:
        reading.cancel()
