"""Passes word to a topic's listeners: at once in this process, and in others by the channel layer.

Each topic is a group, so a worker hears only what it has listeners for. Nothing that matters travels only
this way. Workers send numbered ticks, and one that finds a gap or a silence tells all its listeners to look
for themselves.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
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
OWN_TOPICS = {"results"}  # it is enough that the worker on which they happen hears them

TICK_SECONDS = 0.9  # the layer tries a dead line again after a second, so a break always costs a tick
SILENCE_SECONDS = 5
LOOK_AGAIN_SECONDS = 5  # the least time between two such calls, since each makes all pages fetch

_listeners: dict[str, set[Listener]] = {}
_outgoing: dict[str, list[Word]] = {}
_has_work = asyncio.Event()
_loop: asyncio.AbstractEventLoop | None = None
_sent = 0
_heard: dict[str, tuple[int, float]] = {}  # worker -> the number of its last tick, and when it came
_missed = asyncio.Event()


def listen(topic: str, listener: Listener) -> None:
    if topic not in _listeners:
        _has_work.set()
    _listeners.setdefault(topic, set()).add(listener)


def stop_listening(topic: str, listener: Listener) -> None:
    _listeners.get(topic, set()).discard(listener)
    if not _listeners.get(topic):
        _listeners.pop(topic, None)
        _has_work.set()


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
        for topic in set(topics) - OWN_TOPICS:
            words = _outgoing.setdefault(topic, [])
            if word not in words[-1:]:
                words.append(word)
        _has_work.set()


async def run() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_relay_forever())
            tasks.create_task(_make_up_for_missed_words())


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
            channel = await _in_time(layer.new_channel())
            await _in_time(layer.group_add(GROUP, channel))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_tick(layer))
                tasks.create_task(_send(layer, channel))
                tasks.create_task(_receive(layer, channel))
        except* Exception as errors:
            logger.warning("Cannot reach the other workers through Redis: %r", errors.exceptions[0])
        with suppress(Exception):
            await layer.flush()  # closes this process's connections, and touches nothing in Redis
        _outgoing.clear()
        _sent += 1  # the gap tells the others that words were lost
        _missed.set()
        await asyncio.sleep(TICK_SECONDS)


async def _in_time(call: Awaitable[Any]) -> Any:
    async with asyncio.timeout(SILENCE_SECONDS):
        return await call


async def _tick(layer: Any) -> None:
    global _sent
    while True:
        _sent += 1
        await _in_time(layer.group_send(GROUP, {"type": "tick", "from": WORKER, "n": _sent}))
        await asyncio.sleep(TICK_SECONDS)


async def _send(layer: Any, channel: str) -> None:
    """Joins a topic before speaking on it, so that the answer to a question is heard."""
    joined: set[str] = set()
    while True:
        _has_work.clear()
        wanted, outgoing = _listeners.keys() - OWN_TOPICS, _outgoing.copy()
        _outgoing.clear()
        for topic in wanted - joined:
            await _in_time(layer.group_add(topic, channel))
            _tell_listeners(topic, CHANGED)  # for what was said elsewhere since they began to listen
        for topic in joined - wanted:
            await _in_time(layer.group_discard(topic, channel))
        joined = wanted
        for topic, words in outgoing.items():
            message = {"type": "words", "from": WORKER, "topic": topic, "words": words}
            await _in_time(layer.group_send(topic, message))
        await _has_work.wait()


async def _receive(layer: Any, channel: str) -> None:
    while True:
        # A worker hears its own ticks, so silence means a dead line.
        message = await _in_time(layer.receive(channel))
        if message["type"] == "tick":
            _count(message["from"], message["n"])
        elif message["from"] != WORKER:
            for word in message["words"]:
                _tell_listeners(message["topic"], word)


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
