import time

import pytest

from games.live import background, clock, door
from games.live.writer import writer
from games.models import Heartbeat
from home import health
from tests.support.server import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _a_loop_that_has_just_run(monkeypatch):
    monkeypatch.setattr(writer, "last_round_at", clock.now_ms())


def failed(client):
    response = client.get("/healthz")
    parts = [line.removesuffix(": failed") for line in response.text.splitlines() if "failed" in line]
    assert response.status_code == (503 if parts else 200)
    return parts


def test_all_is_well(client):
    assert failed(client) == []


def test_a_database_that_cannot_be_read(client, monkeypatch):
    monkeypatch.setattr(
        health, "Heartbeat", type("Gone", (), {"objects": Heartbeat.objects.extra(where=["?!"])})
    )
    assert failed(client) == ["database"]


def test_a_channel_layer_that_is_down(client, settings):
    hosts = [f"redis://127.0.0.1:{free_port()}"]
    settings.CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": hosts}}
    }
    assert failed(client) == ["channel layer"]


@pytest.mark.parametrize(
    "ago_ms", [health.LONGEST_ROUND_MS + 1, -3_600_000], ids=["long ago", "clock set back"]
)
def test_a_clock_loop_that_stands_still(client, monkeypatch, ago_ms):
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 1)
    writer.last_round_at -= ago_ms
    assert failed(client) == ["clock loop"]


def test_sockets_that_do_not_get_in(client, monkeypatch):
    monkeypatch.setattr(door, "_waiting", {object(): time.monotonic() - health.LONGEST_QUEUE_SECONDS - 1})
    assert failed(client) == ["queue of sockets"]


@pytest.mark.parametrize(("ago", "parts"), [(0, ["background work"]), (3_600, [])])
def test_a_task_that_has_just_failed(client, monkeypatch, ago, parts):
    monkeypatch.setattr(health, "FAILURE_COUNTS_SECONDS", 3_600)
    monkeypatch.setattr(background, "failed_at", {"a task": time.monotonic() - ago})
    assert failed(client) == parts
