import io
import os
import subprocess
import sys

from django.core.management import call_command

from tests.support.server import ROOT


def plain_environment(**settings):
    ours = ("DJANGO_", "MONKEY_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHONPATH")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in settings.items()}


def manage(folder, *arguments, **settings):
    """A command in a process of its own, with the real settings and this data folder."""
    env = plain_environment(**{"MONKEY_DATA_DIR": folder, **settings})
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def output_of(*arguments):
    """A command in this process, on the tests' database."""
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()
