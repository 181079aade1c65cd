"""Keeps a restore and a running server apart.

The lock is an empty SQLite file: it works on every system, and ends with its process, however that ends.
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection

from home.backups.archive import BackupError

_held: list[sqlite3.Connection] = []


def mark_as_serving() -> None:
    """For as long as this process lives."""
    lock = _lock()
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        sys.exit("A backup is being restored. Start the site when that is done.")
    _held.append(lock)


@contextmanager
def kept_out() -> Iterator[None]:
    running = BackupError("The site is running, and nothing was changed. Stop it, then restore.")
    with closing(_lock()) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise running from error
        if connection.vendor == "postgresql" and _is_served_from_elsewhere():
            raise running
        yield


def _lock() -> sqlite3.Connection:
    path = settings.DATA_DIR / "serving.lock"
    return sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)


def _is_served_from_elsewhere() -> bool:
    """By another machine or data folder. Each process connects under a name of its own."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND starts_with(application_name, 'monkey-league') "
            "AND application_name <> current_setting('application_name')"
        )
        return cursor.fetchone() is not None
