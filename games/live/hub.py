"""Passes word to a topic's listeners: at once in this process, and in others by the channel layer.

Nothing that matters travels only this way. Workers number what they send, and one that finds a gap or a
silence tells all its listeners to look for themselves.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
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

TICK_SECONDS = 1  # a worker with nothing to say says so this often
SILENCE_SECONDS = 5
LOOK_AGAIN_SECONDS = 5  # the least time between two such calls, since each makes all pages fetch

_listeners: dict[str, set[Listener]] = {}
_outgoing: list[tuple[str, Word]] = []
_has_outgoing = asyncio.Event()
_loop: asyncio.AbstractEventLoop | None = None
_sent = 0
_heard: dict[str, tuple[int, float]] = {}  # worker -> the number of its last message, and when it came
_missed = asyncio.Event()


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
        await asyncio.gather(_relay_forever(), _make_up_for_missed_words())


def _tell_listeners(topic: str, word: Word) -> None:
    for listener in list(_listeners.get(topic, ())):
        try:
            listener(word)
        except Exception:
            logger.exception("A listener to %s failed", topic)


async def _relay_forever() -> None:
    global _sent
    layer = get_channel_layer()
    while True:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_send(layer))
                tasks.create_task(_receive(layer, channel))
        except* Exception as errors:
            logger.warning("Cannot reach the other workers through Redis: %r", errors.exceptions[0])
        with suppress(Exception):
            await layer.flush()  # closes this process's connections, and touches nothing in Redis
        _outgoing.clear()
        _sent += 1  # the gap tells the others that words were lost
        _missed.set()
        await asyncio.sleep(TICK_SECONDS)


async def _send(layer: Any) -> None:
    global _sent
    while True:
        _has_outgoing.clear()
        _sent += 1
        message = {"type": "words", "from": WORKER, "n": _sent, "words": _outgoing.copy()}
        _outgoing.clear()
        async with asyncio.timeout(SILENCE_SECONDS):
            await layer.group_send(GROUP, message)
        tick = asyncio.get_running_loop().call_later(TICK_SECONDS, _has_outgoing.set)
        await _has_outgoing.wait()
        tick.cancel()


async def _receive(layer: Any, channel: str) -> None:
    while True:
        # A worker hears its own ticks, so silence means a dead line.
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await layer.receive(channel)
        _count(message["from"], message["n"])
        for topic, word in message["words"] if message["from"] != WORKER else ():
            _tell_listeners(topic, word)


def _count(sender: str, number: int) -> None:
    now = time.monotonic()
    if number != _heard.get(sender, (0, now))[0] + 1:
        _missed.set()
    _heard[sender] = number, now
    for worker, (_, heard_at) in list(_heard.items()):
        if now - heard_at > SILENCE_SECONDS:  # it may have died between a commit and the word of it
            del _heard[worker]
            _missed.set()


async def _make_up_for_missed_words() -> None:
    while await _missed.wait():
        _missed.clear()
        for topic in list(_listeners):
            _tell_listeners(topic, CHANGED)
        await asyncio.sleep(LOOK_AGAIN_SECONDS)
