"""Starts what runs beside the requests, once in each process, and again whenever it fails."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable

from games.live import clock, hub, sockets
from games.live.writer import writer

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

REST_SECONDS = 1

_tasks: list[asyncio.Task[None]] = []
failed_at: dict[str, float] = {}  # each job's last failure, by `time.monotonic`


def start() -> None:
    if not _tasks:
        clock.expect_pages()
        for job in (hub.run, writer.run, sockets.send_forever, sockets.end_revoked_forever):
            _tasks.append(supervise(job))


def supervise(job: Job) -> asyncio.Task[None]:
    # In a fresh context, or it would share the first request's database connection and thread.
    return asyncio.create_task(_keep_running(job), context=contextvars.Context())


async def _keep_running(job: Job) -> None:
    name, task = f"{job.__module__}.{job.__name__}", asyncio.current_task()
    while True:
        try:
            return await job()
        except (Exception, asyncio.CancelledError):
            if task and task.cancelling():  # the server is stopping
                raise
            failed_at[name] = time.monotonic()
            logger.exception("%s failed, and starts again", name)
        await asyncio.sleep(REST_SECONDS)
