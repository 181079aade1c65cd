"""Making backups: when asked, and by itself before anything is replaced."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone

from home.backups import archive, database

KEPT_OF_EACH_KIND = 5
# Only what the site itself has named is ever deleted, and no copy or backup that someone has put beside it.
_STAMP = "-".join("[0-9]" * digits for digits in (8, 6, 6))


def back_up(path: Path) -> None:
    with written_whole(path) as file:
        archive.write(file)


def back_up_before_upgrade() -> Path:
    # A failed upgrade that is tried again and again must not push the last good backup out.
    stage = f"-m{len(database.applied_migrations())}.zip"
    path = _back_up_by_itself("before-upgrade", stage)
    for earlier in set(path.parent.glob(f"before-upgrade-{_STAMP}{stage}")) - {path}:
        earlier.unlink()
    _prune("before-upgrade")
    return path


def back_up_before_restore(source: Path) -> Path:
    path = _back_up_by_itself("before-restore", ".zip")
    _prune("before-restore", spare=source)
    return path


def new_place(kind: str, ending: str) -> Path:
    return folder() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}{ending}"


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """The file appears complete or not at all, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            _sync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def folder_path() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def folder() -> Path:
    folder_path().mkdir(mode=0o700, exist_ok=True)
    return folder_path()


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # where that stops at the drive's cache
        import fcntl

        with suppress(OSError):  # which not every disk offers
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _back_up_by_itself(kind: str, ending: str) -> Path:
    path = new_place(kind, ending)
    back_up(path)
    return path


def _prune(kind: str, spare: Path | None = None) -> None:
    name = re.compile(rf"{kind}-{_STAMP}(-m[0-9]+)?\.zip")
    for old in sorted(path for path in folder().iterdir() if name.fullmatch(path.name))[:-KEPT_OF_EACH_KIND]:
        if not (spare and old.samefile(spare)):
            old.unlink()
