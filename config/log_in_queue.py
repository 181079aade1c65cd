"""While many tables are in play, log-ins come in a few at a time, and leave a core to the moves.

A class's log-ins wait for the hash in any case. Here they wait before Django has given each a thread.
"""

import asyncio
import os
from collections.abc import Callable, Coroutine
from typing import Any

from django.urls import reverse

from accounts import jobs
from config.side_pages import FROM_TABLES

# After this the next one comes in all the same, so that a log-in which waits for Redis holds up no other.
PATIENCE_SECONDS = 1

_places = asyncio.Semaphore(max(1, (os.cpu_count() or 1) - 1))


async def admit(
    scope: dict[str, Any], tables_in_play: int, respond: Callable[[], Coroutine[Any, Any, None]]
) -> None:
    """Any other request, and any on a quiet site, goes straight through."""
    if (
        tables_in_play < FROM_TABLES
        or scope.get("method") != "POST"
        or scope["path"] != reverse("account_login")
    ):
        await respond()
        return
    async with asyncio.TaskGroup() as group, _places:
        if jobs.has_visitor_left():  # as after a second tap on the button
            return
        await asyncio.wait([group.create_task(respond())], timeout=PATIENCE_SECONDS)
