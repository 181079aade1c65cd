"""Passes word to a topic's listeners: at once in this process, and in others by the channel layer.

Nothing that matters travels only this way. A lost word costs a moment, since tables are checked against
the database anyway.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

Word = dict[str, Any]
Listener = Callable[[Word], None]

CHANGED: Word = {"type": "changed"}
GROUP = "workers"
WORKER = secrets.token_hex(8)

_listeners: dict[str, set[Listener]] = {}
_outgoing: list[tuple[str, Word]] = []
_has_outgoing = asyncio.Event()
_loop: asyncio.AbstractEventLoop | None = None


def listen(topic: str, listener: Listener) -> None:
    _listeners.setdefault(topic, set()).add(listener)


def stop_listening(topic: str, listener: Listener) -> None:
    _listeners.get(topic, set()).discard(listener)
    if not _listeners.get(topic):
        _listeners.pop(topic, None)


def publish(topic: str, word: Word = CHANGED) -> None:
    """For code on the event loop."""
    _tell_listeners(topic, word)
    _pass_on([topic], word)


def announce(*topics: str) -> None:
    """For code in a thread, such as a view: says that these topics changed, once the transaction commits."""

    def after_commit() -> None:
        for topic in topics:
            if _loop:
                _loop.call_soon_threadsafe(publish, topic)

    transaction.on_commit(after_commit)


def tell_other_workers(topics: Iterable[str]) -> None:
    """For the writer's thread, which has told this process itself."""
    if settings.REDIS_URL and _loop:
        _loop.call_soon_threadsafe(_pass_on, topics, CHANGED)


def _pass_on(topics: Iterable[str], word: Word) -> None:
    if settings.REDIS_URL:
        _outgoing.extend((topic, word) for topic in topics)
        _has_outgoing.set()


async def run() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        await asyncio.gather(_send_forever(), _receive_forever())


def _tell_listeners(topic: str, word: Word) -> None:
    for listener in list(_listeners.get(topic, ())):
        listener(word)


async def _send_forever() -> None:
    while await _has_outgoing.wait():
        _has_outgoing.clear()
        words = _outgoing.copy()
        _outgoing.clear()
        try:
            if words:
                await get_channel_layer().group_send(GROUP, {"type": "words", "from": WORKER, "words": words})
        except Exception as error:
            logger.warning("Cannot reach the other workers: %s", error)
            await asyncio.sleep(1)


async def _receive_forever() -> None:
    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            while message := await layer.receive(channel):
                for topic, word in message["words"] if message["from"] != WORKER else ():
                    _tell_listeners(topic, word)
        except Exception as error:
            logger.warning("Cannot hear the other workers: %s", error)
            await asyncio.sleep(1)
