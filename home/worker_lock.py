"""Keeps a second worker off a database unless all have Redis, and all workers off it during a restore.

A worker with Redis holds the lock shared, and one without holds it alone. It ends with the process,
however that ends, so there is never a stale lock to remove.
"""

import logging
import selectors
import sqlite3
import sys
import threading
import time
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

WAIT_SECONDS = 5.0  # for a predecessor that is still on its way out
ADVISORY_KEY = int.from_bytes(b"monkeys")

REASON = (
    "Another worker is serving this database already. Several workers need Redis, or they would not hear of "
    "each other's moves or share their limits. Stop the other one, or give them all the same REDIS_URL."
)


class Taken(Exception):
    pass


@cache
def hold() -> object:
    """Takes the lock for the life of this process, or exits with the reason."""
    shared = bool(settings.REDIS_URL)
    try:
        if connection.vendor == "sqlite":
            return lock_file(_lock_path(), shared)
        return _hold_advisory(connection.get_connection_params(), shared)
    except Taken:
        sys.exit(REASON)


def take_alone() -> Any:
    """For a restore, which closes it when it is done. Raises `Taken` while any worker runs."""
    if connection.vendor == "sqlite":
        return lock_file(_lock_path(), shared=False, wait=1)
    return lock_advisory(connection.get_connection_params(), shared=False, wait=1)


def _lock_path() -> str:
    return f"{connection.settings_dict['NAME']}.lock"


def lock_file(path: str, shared: bool, wait: float = WAIT_SECONDS) -> sqlite3.Connection:
    """An open transaction on an empty SQLite file is a file lock that works on every system."""
    holder = None
    try:
        holder = sqlite3.connect(path, timeout=wait, isolation_level=None)
        holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        holder.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if holder:
            holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Taken from error
        sys.exit(f"Cannot use {path}: {error}.")
    return holder


def lock_advisory(params: dict[str, Any], shared: bool, wait: float = WAIT_SECONDS) -> Any:
    import psycopg

    holder = psycopg.connect(**params)
    holder.autocommit = True
    try:
        holder.execute(f"SET lock_timeout = {round(wait * 1000)}")
        # So that PostgreSQL notices within that wait when a worker's whole machine has gone.
        holder.execute("SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1")
        holder.execute("SET tcp_keepalives_count = 2")
        holder.execute(f"SELECT pg_advisory_lock{'_shared' if shared else ''}({ADVISORY_KEY})")
    except psycopg.errors.LockNotAvailable as error:
        holder.close()
        raise Taken from error
    return holder


def _hold_advisory(params: dict[str, Any], shared: bool) -> threading.Thread:
    from psycopg import OperationalError

    def keep(holder: Any) -> None:
        """A restart of PostgreSQL lets go of the lock."""
        while True:
            if not holder.closed:
                with selectors.DefaultSelector() as selector:  # select() fails from the 1,024th open file
                    selector.register(holder, selectors.EVENT_READ)
                    selector.select()  # nothing arrives on this connection but its end
                holder.close()
            time.sleep(0.5)
            try:
                holder = lock_advisory(params, shared)
            except OperationalError:
                continue
            except Taken:
                logger.error(REASON)

    try:
        thread = threading.Thread(target=keep, args=[lock_advisory(params, shared)], daemon=True)
    except OperationalError as error:
        sys.exit(f"Cannot reach the database of DATABASE_URL: {str(error).splitlines()[0]}")
    thread.start()
    return thread
