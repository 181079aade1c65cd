"""Tables as plain rows that SQLite and PostgreSQL both take.

This goes by what the database holds and not by the models, since a backup is made before an upgrade has
migrated it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

BATCH_ROWS = 2000
# A site that was only started and looked at has rows in these.
HOUSEKEEPING = {"auth_permission", "django_content_type", "django_session", "games_heartbeat", "stats_ledger"}

quoted = connection.ops.quote_name


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer has to wait."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock
            try:
                yield
            finally:
                connection.connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def applied_migrations() -> list[str]:
    return sorted(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())


def unknown_migrations(names: Iterable[str]) -> list[str]:
    """Those that only a later release has."""
    return sorted(set(names) - {f"{app}.{name}" for app, name in MigrationLoader(None).disk_migrations})


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def create_tables(migrations: Sequence[str]) -> None:
    """Takes an empty database as far as these migrations, and no further."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [step for step in plan if str(step[0]) in migrations])


def tables() -> list[str]:
    """The site's own, without the list of migrations."""
    prefixes = tuple({"django_", *(f"{name.partition('.')[0]}_" for name in applied_migrations())})
    names = connection.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) and name != "django_migrations"]


def has_data() -> bool:
    return any(_first(f"SELECT 1 FROM {quoted(table)} LIMIT 1") for table in set(tables()) - HOUSEKEEPING)


def columns_of(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {quoted(table)} LIMIT 0")
        return [column[0] for column in cursor.description]


def read_rows(table: str) -> Iterator[list[Sequence[Any]]]:
    """In batches."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT * FROM {quoted(table)}")
        while batch := cursor.fetchmany(BATCH_ROWS):
            yield batch


def as_text(value: object) -> str:
    """For values that JSON lacks: as Django stores them in SQLite, which PostgreSQL reads too."""
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, date | time | Decimal):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__} yet.")


def write_rows(table: str, columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    names, blanks = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quoted(table)}")  # what a migration has put there
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(f"INSERT INTO {quoted(table)} ({names}) VALUES ({blanks})", batch)


def last_id(table: str) -> int | None:
    """The highest id ever given. A deleted row's id must not come back: sessions and links still name it."""
    if connection.vendor == "sqlite":
        return _first("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    if "id" not in columns_of(table):
        return None
    return _first("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id')::regclass)", table)


def set_last_id(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


def _first(sql: str, *parameters: str) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        row = cursor.fetchone()
    return row[0] if row else None
