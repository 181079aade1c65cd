"""Puts a backup in the site's place. Until its last row is in, the old site stays as it was."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection, transaction

from home import worker_lock
from home.backups import archive, database, saving
from home.backups.archive import BackupError, Manifest


def restore(path: Path, replace: bool, say: Callable[[str], object]) -> Manifest:
    manifest = archive.checked_manifest(path)
    try:
        lock = worker_lock.take_alone()
    except worker_lock.Taken as error:
        raise BackupError("The site is running, and nothing was changed. Stop it, then restore.") from error
    with closing(lock):
        if kept := _keep_what_is_here(path, replace):
            say(f"What was here is kept in {kept}.")
        with _new_sqlite_file() if connection.vendor == "sqlite" else _emptied_postgresql():
            database.create_tables(manifest.migrations)
            _load(path, manifest)
        with saving.written_whole(settings.DATA_DIR / "secret-key") as file:
            file.write(archive.secret_key_in(path))
        call_command("migrate", verbosity=0)
    return manifest


def _keep_what_is_here(source: Path, replace: bool) -> Path | None:
    refusal = BackupError(
        "This site has data, and nothing was changed. To put the backup in its place, add --replace."
    )
    try:
        if not database.has_data():
            return None
        if not replace:
            raise refusal
        return saving.back_up_before_restore(source)
    except DatabaseError as error:
        if connection.vendor != "sqlite" or isinstance(error, OperationalError):
            raise
        if not replace:
            raise refusal from error
        # A damaged file is the usual reason to restore, so it is kept as it is.
        connection.close()
        return Path(shutil.copy(connection.settings_dict["NAME"], saving.new_place("damaged", ".sqlite3")))


@contextmanager
def _new_sqlite_file() -> Iterator[None]:
    place = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=place.parent, prefix=".restoring-") as folder:
        draft = Path(folder) / place.name
        connection.close()
        connection.settings_dict["NAME"] = draft
        try:
            yield
        finally:
            connection.close()  # which also empties the write-ahead log into the file
            connection.settings_dict["NAME"] = place
        for ending in ("-wal", "-shm"):
            Path(f"{place}{ending}").unlink(missing_ok=True)
        draft.replace(place)


@contextmanager
def _emptied_postgresql() -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        names = ", ".join(map(database.quoted, [*database.tables(), "django_migrations"]))
        cursor.execute(f"DROP TABLE IF EXISTS {names} CASCADE")
        yield


def _load(path: Path, manifest: Manifest) -> None:
    made = {table: sorted(database.columns_of(table)) for table in database.tables()}
    if made != {table: sorted(entry.columns) for table, entry in manifest.tables.items()}:
        raise BackupError(f"The tables in {path} are not those of its version, and nothing was changed.")
    with transaction.atomic():  # foreign keys are checked at its end, so the order does not matter
        if connection.vendor == "postgresql":  # where a migration has made some of them immediate
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
        for table, entry in manifest.tables.items():
            database.write_rows(table, entry.columns, archive.rows_in(path, table))
            if entry.last_id:
                database.set_last_id(table, entry.last_id)
