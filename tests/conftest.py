import gc
import hashlib
import os
import shutil

import pytest
from django.core.cache import cache
from django.db import connection

from accounts import site_name
from games.live import clock as server_clock
from tests.support.matches import HandClock
from tests.support.server import ROOT, needs_of, server_for

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# Whole journeys through the pages, and files that start many processes. `scripts/test` leaves them to CI.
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
# CI does not repeat these on PostgreSQL, nor a test without a database. They are not about it, and are slow.
SQLITE_ONLY = (
    "access/test_endings.py",
    "accounts/test_jobs.py",
    "config/test_install.py",
    "config/test_jobs_on_a_server.py",
    "games/rules/",
    "leagues/planning/",
)
# The longest files start first, or one of them would keep a worker busy when the others have ended.
FIRST = (*LONG, "access/test_walk.py", "games/live/test_sockets.py", "leagues/test_corrections.py")


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if _name(item).startswith(LONG):
            item.add_marker(pytest.mark.long)
        uses_database = "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")
        if _name(item).startswith(SQLITE_ONLY) or not uses_database:
            item.add_marker(pytest.mark.sqlite_only)
    items.sort(key=_place)


def _name(item):
    return item.nodeid.removeprefix("tests/")


def _place(item):
    """Tests in a browser stay together, by the server that they need, so that they can share both."""
    if _name(item).startswith("browser/"):
        return 0, needs_of(item.module)
    return (1 if _name(item).startswith(FIRST) else 2), ()


def pytest_collection_finish():
    """Or the collector of garbage would walk through all the code and all the tests, again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session")
def _migrated_file(pytestconfig):
    """Where an empty SQLite database is kept from run to run, until a migration or a requirement changes."""
    sources = sorted([*ROOT.glob("*/migrations/*.py"), ROOT / "requirements.txt"])
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    return pytestconfig.cache.mkdir("databases") / digest.hexdigest()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings, _migrated_file):
    if is_kept := connection.vendor == "sqlite" and _migrated_file.exists():
        shutil.copy(_migrated_file, connection.settings_dict["TEST"]["NAME"])
    return is_kept


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, _migrated_file):
    if connection.vendor == "sqlite" and not _migrated_file.exists():
        draft = _migrated_file.with_suffix(f".{os.getpid()}")
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
        draft.replace(_migrated_file)


@pytest.fixture(autouse=True)
def _fresh_process_state():
    cache.clear()
    site_name._kept = {"name": ""}  # as after a worker's first page, so that counts of queries agree
    server_clock.last_beat = 0


@pytest.fixture
def clock(monkeypatch):
    hand_clock = HandClock()
    monkeypatch.setattr(server_clock, "now_ms", lambda: hand_clock.now)
    return hand_clock


@pytest.fixture(scope="module")
def _module_server(request, django_db_setup):
    with server_for(*needs_of(request.module)) as server:
        yield server


@pytest.fixture
def site(_module_server, transactional_db):
    """A Daphne process on the tests' database. It lives as long as the module, with its WAIT_SCALE and ROLLS.

    Its clock loop plays every due match, so all tests of such a module should use it.
    """
    yield _module_server
    _module_server.assert_no_errors()
