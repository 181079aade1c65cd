"""What runs inside a process of `accounts.jobs`."""

import atexit
import faulthandler
import io
import os
import shutil
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

LOOK_FOR_PARENT_SECONDS = 0.25
PARENT_IS_LATE_SECONDS = 5

_log = io.StringIO()


def prepare(parent_id: int, temporary_folder: str, low_priority: bool) -> int:
    """Returns this process's id."""
    sys.stderr = _log  # anyio would discard it
    tempfile.tempdir = temporary_folder  # so that a job that is killed leaves no files
    atexit.register(shutil.rmtree, temporary_folder, ignore_errors=True)
    if low_priority and sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    elif low_priority:
        os.nice(10)
    threading.Thread(
        target=_end_with, args=[psutil.Process(parent_id), temporary_folder], daemon=True
    ).start()
    return os.getpid()


def work(
    seconds: float, function: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Any, BaseException | None, str]:
    """The function's answer or its error, and what it logged."""
    answer, failure = None, None
    # For when the parent is dead, and `_end_with` cannot run since one long call holds the interpreter.
    faulthandler.dump_traceback_later(seconds + PARENT_IS_LATE_SECONDS, exit=True, file=sys.stdout)
    try:
        answer = function(*arguments)
    except BaseException as error:
        error.add_note(traceback.format_exc())  # a traceback cannot be pickled
        failure = error
    faulthandler.cancel_dump_traceback_later()
    log = _log.getvalue()
    _log.seek(0)
    _log.truncate()
    return answer, failure, log


def _end_with(parent: psutil.Process, temporary_folder: str) -> None:
    with suppress(psutil.NoSuchProcess):
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(LOOK_FOR_PARENT_SECONDS)
    shutil.rmtree(temporary_folder, ignore_errors=True)
    os._exit(1)
