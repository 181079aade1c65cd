"""Starts what runs beside the requests, once in each process."""

import asyncio
import contextvars

from games.live import hub, sockets
from games.live.writer import writer

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    if not _tasks:
        # In a fresh context, or they would share the first request's database connection and thread.
        for job in (hub.run(), writer.run(), sockets.send_forever(), sockets.end_revoked_forever()):
            _tasks.append(asyncio.create_task(job, context=contextvars.Context()))
