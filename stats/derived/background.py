"""Keeps the figures up to date beside the requests, once in each web process."""

import asyncio
import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection

from accounts.commands import run_command
from games.live import hub
from games.live.background import supervise
from stats.derived.append import Outcome, append

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 3  # for what sends no word: a command's results, or a club that turned public
REST_SECONDS = {Outcome.MORE: 0.05, Outcome.DONE: 0.5, Outcome.BUSY: 0.5}
REST_AFTER_FAILURE_SECONDS = 10

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    if not _tasks:
        _tasks.append(supervise(_keep_up))


async def _keep_up() -> None:
    news = asyncio.Event()
    hub.listen("results", lambda word: news.set())
    loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, thread_name_prefix="stats")
    while True:
        news.clear()
        outcome = await loop.run_in_executor(thread, _append)
        if outcome is Outcome.NEEDS_REPLAY:
            outcome = await _replay()
        await asyncio.sleep(REST_SECONDS[outcome] if outcome else REST_AFTER_FAILURE_SECONDS)
        if outcome is Outcome.DONE:
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), LOOK_EVERY_SECONDS)


def _append() -> Outcome | None:
    try:
        return append()
    except DatabaseError as error:
        logger.warning("The statistics must wait for the database: %s", error)
        with suppress(DatabaseError):
            connection.close()  # the next try opens a new one
    except Exception:
        logger.exception("The statistics could not be brought up to date")
    return None


async def _replay() -> Outcome | None:
    """Python waits for an executor's thread before it exits, which would keep a stopped server alive."""
    outcome: Future[Outcome | None] = Future()
    outcome.set_running_or_notify_cancel()
    threading.Thread(target=lambda: outcome.set_result(_replay_in_subprocess()), daemon=True).start()
    return await asyncio.wrap_future(outcome)


def _replay_in_subprocess() -> Outcome | None:
    try:
        run_command("rebuild_stats", "--pending", "--nice")
    except Exception as error:
        logger.error("The statistics could not be rebuilt: %s", error)
        return None
    return Outcome.MORE
