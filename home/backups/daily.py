"""The backup that the site makes by itself, once on each day on which it runs.

It goes by the files that are there, and not by an hour of the night, when a laptop is off.
"""

import logging
import shutil
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.commands import CommandFailed, run_command
from home import worker_lock
from home.backups import database, saving

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 60
REST_AFTER_FAILURE_SECONDS = 15 * 60
SPARE_BYTES = 200_000_000  # a backup must not take the room that moves need
PATTERN = "automatic-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].zip"

# Why this worker's last try failed. It is not stored, since the cause may be a full disk.
failure = ""


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    size: int


def kept() -> list[Backup]:
    """The newest first."""
    found = []
    for path in sorted(saving.folder_path().glob(PATTERN), reverse=True):
        with suppress(FileNotFoundError, ValueError):  # pruned just now, or named for no day
            facts, day = path.stat(), date.fromisoformat(path.stem.removeprefix("automatic-"))
            # Copying the data folder gives its files a new time.
            day_ends = datetime.combine(day, datetime.max.time(), timezone.get_default_timezone())
            found.append(
                Backup(path, min(datetime.fromtimestamp(facts.st_mtime, UTC), day_ends), facts.st_size)
            )
    return found


def is_done_today() -> bool:
    return _path_for(_today()).exists()


def has_room() -> bool:
    last_size = next((backup.size for backup in kept()), 0)
    return shutil.disk_usage(settings.DATA_DIR).free >= SPARE_BYTES + 2 * last_size


def start() -> None:
    if settings.DAILY_BACKUPS:
        threading.Thread(target=_keep_backing_up, name="daily-backup", daemon=True).start()


def _keep_backing_up() -> None:
    while True:
        time.sleep(REST_AFTER_FAILURE_SECONDS if failure else LOOK_EVERY_SECONDS)
        back_up_if_due()


def back_up_if_due() -> None:
    global failure
    try:
        if not is_done_today() and _has_data():
            _back_up()
    except worker_lock.Taken:  # another worker is at it
        return
    except (Exception, SystemExit) as error:  # the lock exits if it cannot use its file
        failure = str(error) or repr(error)
        logger.error("The daily backup could not be made. %s", failure)
    else:
        failure = ""


def _has_data() -> bool:
    """An empty site's backups must not push out those from before its database was lost."""
    try:
        return database.has_data()
    finally:
        connection.close()


def _back_up() -> None:
    _check_room()
    folder, path = saving.folder(), _path_for(_today())
    with closing(worker_lock.lock_file(str(folder / ".automatic.lock"), shared=False, wait=0)):
        if path.exists():
            return
        try:
            run_command("backup", str(path), low_priority=True)
        finally:
            for draft in folder.glob(f".{PATTERN}.*"):  # of a job that was ended, now or earlier
                draft.unlink()
        # Today's is set apart: after a wrong clock, it may not have the latest date.
        others = [backup.path for backup in kept() if backup.path != path]
        for old in others[settings.DAILY_BACKUPS - 1 :]:
            old.unlink()


def _check_room() -> None:
    if not has_room():
        raise CommandFailed(_("The disk is nearly full."))


def _today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def _path_for(day: date) -> Path:
    return saving.folder_path() / f"automatic-{day}.zip"
