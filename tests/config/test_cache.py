"""tests/cluster/ has the cache with Redis there."""

import socket

from django.core.cache import cache

from accounts import limits


def test_limits_hold_while_redis_is_away(settings, monkeypatch):
    monkeypatch.setattr(limits.time, "time", lambda: 1_800_000_000)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        location = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        settings.CACHES = {"default": {"BACKEND": "config.cache.SharedCache", "LOCATION": location}}
        assert [limits.use("wrong pin", "card") for _ in range(6)] == [True] * 5 + [False]
        assert limits.is_used_up("wrong pin", "card")
        cache.clear()


def test_a_count_that_vanishes_halfway_is_no_error(monkeypatch):
    monkeypatch.setattr(cache, "add", lambda *arguments: True)
    assert limits.use("wrong pin", "card")
