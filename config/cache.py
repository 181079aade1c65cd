"""The cache that workers share. While Redis is away, each worker keeps its own, so limits still hold."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

from accounts.turns import stepping_aside

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
RETRY_SECONDS = 2  # so that a Redis that hangs does not cost every request its time-out
PATIENCE_SECONDS = 0.05

_threads = ThreadPoolExecutor(32, "redis")
_own = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 20_000}})
_retry_at = 0.0


@cache
def _client(url: str) -> RedisCacheClient:
    """Under ASGI Django makes a cache object for each request, and each would open a connection."""
    return RedisCacheClient([url], socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS)


def _ask(question: Callable[[], Any]) -> Any:
    """Steps aside only for a slow Redis. Else a burst would pass a limit before any of it was counted."""
    answer = _threads.submit(question)
    if not wait([answer], PATIENCE_SECONDS).done:
        with stepping_aside():
            wait([answer])
    return answer.result()


def _shared_or_own(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        global _retry_at
        if time.monotonic() >= _retry_at:
            try:
                return _ask(partial(getattr(RedisCache, name), self, *args, **kwargs))
            except RedisError as error:
                _retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Without Redis, this worker counts its limits alone: %s", error)
        return getattr(_own, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache = _client(server)

    add = _shared_or_own("add")
    get = _shared_or_own("get")
    set = _shared_or_own("set")
    touch = _shared_or_own("touch")
    incr = _shared_or_own("incr")
    has_key = _shared_or_own("has_key")
    delete = _shared_or_own("delete")
    get_many = _shared_or_own("get_many")
    set_many = _shared_or_own("set_many")
    delete_many = _shared_or_own("delete_many")
    clear = _shared_or_own("clear")
