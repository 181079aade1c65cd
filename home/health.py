"""/healthz: 200 when matches can be played, and else 503 with the part that has failed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import turns
from games.live import background, clock, door
from games.live.writer import writer
from games.models import Heartbeat

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3
LONGEST_ROUND_MS = 10_000
LONGEST_QUEUE_SECONDS = 10
FAILURE_COUNTS_SECONDS = 10


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    await sync_to_async(turns.give_up)()  # the checks do nothing but wait
    checks = {
        "database": _database,
        "channel layer": _channel_layer,
        "clock loop": _clock_loop,
        "queue of sockets": _queue_of_sockets,
        "background work": _background_work,
    }
    passed = await asyncio.gather(*(_passes(name, check) for name, check in checks.items()))
    lines = [f"{name}: {'ok' if ok else 'failed'}\n" for name, ok in zip(checks, passed, strict=True)]
    return HttpResponse("".join(lines), content_type="text/plain", status=200 if all(passed) else 503)


async def _passes(name: str, check: Callable[[], Awaitable[None]]) -> bool:
    try:
        await asyncio.wait_for(check(), PATIENCE_SECONDS)
    except Exception as error:
        logger.error("The %s failed its check: %r", name, error)
        return False
    return True


async def _database() -> None:
    await Heartbeat.objects.aexists()


async def _channel_layer() -> None:
    await get_channel_layer().group_send("health", {"type": "check"})


async def _clock_loop() -> None:
    # It waits, since the loop starts with a worker's first request, which may be this one.
    while abs(clock.now_ms() - writer.last_round_at) > LONGEST_ROUND_MS:  # noqa: ASYNC110
        await asyncio.sleep(0.02)


async def _queue_of_sockets() -> None:
    if (seconds := door.longest_wait_seconds()) > LONGEST_QUEUE_SECONDS:
        raise TimeoutError(f"one has waited for {seconds:.0f} s")


async def _background_work() -> None:
    lately = time.monotonic() - FAILURE_COUNTS_SECONDS
    if failed := [name for name, at in background.failed_at.items() if at > lately]:
        raise RuntimeError(f"started again just now: {', '.join(failed)}")
