"""No request holds its turn while it waits on the outside world."""

import threading

import pytest
from django.core.cache import cache
from django.core.cache.backends.redis import RedisCache
from django.core.mail import EmailMessage
from django.urls import reverse

from accounts import commands, jobs, turns
from accounts.models import User
from config import cache as shared_cache
from home import health
from tests.support.people import person
from tests.support.server import wait_until


@pytest.fixture
def turn_was_free(monkeypatch, settings):
    """Stands in for a wait, and notes whether another request could have gone ahead."""
    monkeypatch.setattr(turns, "_turns", threading.Semaphore(1))
    settings.MIDDLEWARE = ["accounts.turns.middleware", *settings.MIDDLEWARE]

    def wait(*arguments, **options):
        wait.seen.append(turns._turns.acquire(blocking=False))
        if wait.seen[-1]:
            turns._turns.release()

    wait.seen = []
    return wait


def test_mail(turn_was_free, client, settings, monkeypatch, db):
    settings.EMAIL_URL = "smtp://localhost"
    person("Mira")
    User.objects.update(email="mira@example.org")
    monkeypatch.setattr(EmailMessage, "send", turn_was_free)
    client.post(reverse("account_reset_password"), {"email": "mira@example.org"})
    assert turn_was_free.seen == [True]


@pytest.fixture
def ask_redis(settings, monkeypatch):
    settings.CACHES = {"default": {"BACKEND": "config.cache.SharedCache", "LOCATION": "redis://127.0.0.1"}}
    monkeypatch.setattr(shared_cache, "_retry_at", 0)

    def ask(answer):
        monkeypatch.setattr(RedisCache, "get", answer)
        turns.middleware(lambda request: cache.get("key"))(None)

    return ask


def test_a_silent_redis(turn_was_free, ask_redis):
    ask_redis(lambda *arguments: wait_until(lambda: turn_was_free() or turn_was_free.seen[-1]))
    assert turn_was_free.seen[-1]


def test_a_redis_that_answers_lets_no_request_in_between_checking_a_limit_and_counting(
    turn_was_free, ask_redis, monkeypatch
):
    monkeypatch.setattr(shared_cache, "PATIENCE_SECONDS", 60)
    ask_redis(turn_was_free)
    assert turn_was_free.seen == [False]


def test_the_health_check(turn_was_free, client, monkeypatch):
    async def passes(name, check):
        turn_was_free()
        return True

    monkeypatch.setattr(health, "_passes", passes)
    assert client.get("/healthz").status_code == 200
    assert turn_was_free.seen == [True] * 5


def test_a_job(turn_was_free, monkeypatch):
    monkeypatch.setattr(jobs, "run", turn_was_free)
    turns.middleware(lambda request: commands.call_apart(abs, -1))(None)
    assert turn_was_free.seen == [True]
