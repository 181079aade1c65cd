"""Heavy work gets a process of its own. Beside a busy thread, every move would wait for the interpreter."""

import os
import subprocess
import sys

from django.conf import settings


class CommandFailed(Exception):
    """Holds the command's last words."""


def run_command(*arguments: str) -> None:
    """A management command, on this site's data."""
    paths = os.pathsep.join(filter(None, [str(settings.CODE_DIR), os.environ.get("PYTHONPATH")]))
    try:
        process = subprocess.run(
            [sys.executable, "-P", "-m", "django", *arguments, "--verbosity=0"],
            env={**os.environ, "PYTHONPATH": paths, "MONKEY_DATA_DIR": str(settings.DATA_DIR)},
            capture_output=True,
            text=True,
        )
    except OSError as error:
        raise CommandFailed(error) from error
    if process.returncode:
        raise CommandFailed(process.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: "))
