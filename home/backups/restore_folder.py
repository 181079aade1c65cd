"""A restore without a terminal: the site starts from a backup that was put into this folder."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils import timezone


def path() -> Path:
    return Path(settings.DATA_DIR) / "restore"


@contextmanager
def waiting_backup() -> Iterator[Path | None]:
    """Once it is restored it moves to backups/, so that the next start does not go back to it again."""
    path().mkdir(mode=0o700, exist_ok=True)
    # Safari unpacks what it downloads, so a backup can be a folder.
    found = [*path().glob("[!.]*.zip"), *(each.parent for each in path().glob("*/manifest.json"))]
    if not found:
        yield None
        return
    if len(found) > 1:
        sys.exit(f"{path()} holds {len(found)} backups. Leave only the one to bring back, and start again.")
    [backup] = found
    try:
        with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as folder:
            yield backup if backup.is_file() else Path(shutil.make_archive(f"{folder}/backup", "zip", backup))
    except SystemExit:
        sys.exit(f"To start the site as it was, take {backup.name} out of {path()}.")
    kept = path().with_name("backups")
    kept.mkdir(mode=0o700, exist_ok=True)
    backup.rename(kept / f"restored-{timezone.now():%Y%m%d-%H%M%S}-{backup.name}")
