import os

import pytest
from django.core.cache import cache

from games.live import clock as server_clock
from tests.support.matches import HandClock
from tests.support.server import Server

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# Whole journeys through the pages, and files that start many processes. CI runs them in a step of their own.
LONG = (
    *(f"browser/test_{name}.py" for name in ("accounts", "clubs", "corrections", "files", "floor", "lobby")),
    *(f"browser/test_{name}.py" for name in ("cup", "evening", "leagues", "projector", "room", "station")),
    "browser/test_replay.py",
    "browser/test_statistics.py",
    "access/test_any_input.py",
    "access/test_endings.py",
    "config/test_install.py",
    "config/test_jobs_on_a_server.py",
    "config/test_side_pages.py",
    "config/test_serve.py",
    "home/backups/test_printed_command.py",
    "home/backups/test_restore.py",
)
# CI does not repeat these on PostgreSQL: they take long, and are not about the database.
SQLITE_ONLY = (
    "access/test_endings.py",
    "accounts/test_jobs.py",
    "config/test_install.py",
    "config/test_jobs_on_a_server.py",
    "games/rules/",
    "leagues/planning/",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        name = item.nodeid.removeprefix("tests/")
        if name.startswith(LONG):
            item.add_marker(pytest.mark.long)
        if name.startswith(SQLITE_ONLY):
            item.add_marker(pytest.mark.sqlite_only)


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
