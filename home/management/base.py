from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from home.backups import database
from home.backups.archive import BackupError


class UpkeepCommand(BaseCommand):
    """A command for whoever runs the site: a failure is one line, and never a traceback."""

    requires_system_checks: list[str] = []  # they would import every page, which doubles the time to start

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if connection.vendor == "postgresql":
                _try_postgresql()
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            where = f": {error.filename}" if error.filename else ""
            raise CommandError(
                f"{error.strerror}{where}. Check the path, and the room on its disk."
            ) from error
        except DatabaseError as error:
            raise CommandError(
                f"The database failed ({_first_line(error)}). "
                "Check that its disk has room. If it is damaged, restore a backup."
            ) from error


def refuse_newer_database() -> None:
    if database.unknown_migrations(database.applied_migrations()):
        raise CommandError(
            "The database belongs to a newer version of Monkey League. Upgrade again, or go back by "
            "restoring the before-upgrade file in the data folder's backups."
        )


def _try_postgresql() -> None:
    """Past the pool, which would only say that it waited in vain."""
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        driver.connect(**{"connect_timeout": 5, **connection.get_connection_params()}).close()
    except driver.Error as error:
        raise CommandError(
            f"PostgreSQL does not let the site in ({_first_line(error)}). Start it, or correct DATABASE_URL."
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
