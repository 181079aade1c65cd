import os

import pytest
from django.core.cache import cache

from games.live import clock as server_clock
from tests.support.matches import HandClock
from tests.support.server import Server

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# The browser tests that walk through many pages. Those of the two tables are not among them.
JOURNEYS = {
    "accounts",
    "clubs",
    "corrections",
    "cup",
    "evening",
    "files",
    "floor",
    "leagues",
    "lobby",
    "projector",
    "room",
    "station",
    "statistics",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
            if item.path.stem.removeprefix("test_") in JOURNEYS:
                item.add_marker(pytest.mark.journey)


@pytest.fixture(autouse=True)
def _fresh_process_state():
    cache.clear()
    server_clock.last_beat = 0


@pytest.fixture
def clock(monkeypatch):
    hand_clock = HandClock()
    monkeypatch.setattr(server_clock, "now_ms", lambda: hand_clock.now)
    return hand_clock


@pytest.fixture(scope="module")
def _module_server(request, django_db_setup):
    rolls, scale = getattr(request.module, "ROLLS", ()), getattr(request.module, "WAIT_SCALE", 0.05)
    with Server(rolls, MONKEY_WAIT_SCALE=str(scale)) as server:
        yield server


@pytest.fixture
def site(_module_server, transactional_db):
    """A Daphne process on the tests' database. It lives as long as the module, with its WAIT_SCALE and ROLLS.

    Its clock loop plays every due match, so all tests of such a module should use it.
    """
    yield _module_server
    _module_server.assert_no_errors()
