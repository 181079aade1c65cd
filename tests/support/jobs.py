"""Jobs that misbehave, and ways to watch their processes."""

import os
import re
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.server import wait_until


def data_folder():
    from django.conf import settings

    return settings.DATA_DIR


def hang(note=None):
    if note:
        Path(tempfile.mkdtemp()).joinpath("draft").touch()
        Path(note).write_text(f"{os.getpid()} {tempfile.gettempdir()}")
    time.sleep(120)


def hold_the_interpreter(note):
    Path(note).write_text(f"{os.getpid()} {tempfile.gettempdir()}")
    re.match(r"(a+)+b", "a" * 60)


def hog():
    """Stops by itself at 1 GB."""
    held = []
    for _ in range(100):
        held.append(b"x" * 10_000_000)
        time.sleep(0.005)


def store_until_the_placings(*arguments):
    """An import that runs out of memory with its results written, and its placings not."""
    from games.bulk import Insert
    from leagues.files import previews

    insert = Insert.run
    Insert.run = lambda self, **late: hog() if "games_placing" in self.sql else insert(self, **late)
    previews.store(*arguments)


def noted(note):
    """The process and the temporary folder of the job that has written this note."""
    pid, folder = wait_until(lambda: note.exists() and note.read_text()).split(" ", 1)
    return psutil.Process(int(pid)), Path(folder)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
