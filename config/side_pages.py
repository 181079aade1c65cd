"""While many tables are in play, heavy views are drawn by a second, low-priority process.

They only read, and each takes as long as dozens of moves. In this process they would hold up those moves.
"""

import asyncio
import contextvars
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import Resolver404, resolve

from accounts import heavy, jobs
from config import interpreter

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# A club's laptop stays below this, and so needs one process only.
FROM_TABLES = 20
# Pages are drawn one at a time. Once one has taken this long, the next gets another process.
PATIENCE_SECONDS = 3
MOST_PROCESSES = 11  # enough for a hung page every PATIENCE_SECONDS, each until its time is up

pool = jobs.Pool(jobs.Limits(seconds=30, megabytes=500, low_priority=True), idle_seconds=60)
_threads = ThreadPoolExecutor(MOST_PROCESSES, "side-pages")
_queue = asyncio.Lock()


def get_ready(tables_in_play: int) -> None:
    if tables_in_play >= FROM_TABLES:
        jobs.warm_up()


async def answer(scope: Message, tables_in_play: int, send: Any) -> bool:
    """Says whether the request is dealt with. If not, this process must answer it."""
    if tables_in_play < FROM_TABLES or scope.get("method") != "GET" or not _is_heavy(scope["path"]):
        return False
    try:
        messages = await _draw_apart(scope)
    except jobs.Abandoned:
        return True
    except jobs.JobFailed as failure:
        logger.warning("%s was not drawn by the second process. %s", scope["path"], failure)
        if isinstance(failure, jobs.OutOfTime | jobs.OutOfMemory):
            scope[heavy.STOPPED] = failure  # so the view says why, and does not try the same here
        return False
    for message in messages:
        await send(message)
    return True


def _is_heavy(path: str) -> bool:
    try:
        return heavy.is_heavy(resolve(path).func)
    except Resolver404:
        return False


async def _draw_apart(scope: Message) -> list[Message]:
    async with _queue:
        if jobs.has_visitor_left():
            raise jobs.Abandoned
        context = contextvars.copy_context()
        drawing = asyncio.wrap_future(_threads.submit(context.run, lambda: pool.run(_draw, scope)))
        await asyncio.wait([drawing], timeout=PATIENCE_SECONDS)
    return await drawing


def _draw(scope: Message) -> list[Message]:
    """Runs in the second process."""
    pages = _pages()
    from accounts import site_name  # which has a model, so only now that Django is set up

    site_name.forget()  # the hub does not reach this process
    return asyncio.run(whole_answer(pages, scope))


async def whole_answer(pages: Any, scope: Message) -> list[Message]:
    """What Django sends for a request without a body."""
    request: asyncio.Queue[Message] = asyncio.Queue()
    request.put_nowait({"type": "http.request"})
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    await pages(scope, request.get, keep)
    return messages


@cache
def _pages() -> Any:
    pages = get_asgi_application()
    interpreter.settle()
    return pages
