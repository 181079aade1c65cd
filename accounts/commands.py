"""Heavy work gets a process of its own. Beside a busy thread, every move would wait for the interpreter."""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TypeVar

import django
from django.conf import settings
from django.utils.translation import get_language, override

from accounts.turns import stepping_aside

Answer = TypeVar("Answer")


class CommandFailed(Exception):
    """Holds the command's last words."""


def run_command(*arguments: str) -> None:
    """A management command, on this site's data."""
    _run(["django", *arguments, "--verbosity=0"])


def call_apart(function: Callable[..., Answer], *arguments: Any) -> Answer:
    """Returns or raises what the function does. All of it travels by pickle, so keep the answer small.

    The other process sees only what is committed, and its announcements reach no page.
    """
    call = pickle.dumps((get_language(), function, arguments))
    answer: Answer
    answer, error = pickle.loads(_run([__name__], call))
    if error:
        raise error
    return answer


def start_module(*module_and_arguments: str, stderr: int | None = None) -> subprocess.Popen[bytes]:
    """One of the site's modules as a program, with pipes to and from it."""
    paths = os.pathsep.join(filter(None, [str(settings.CODE_DIR), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *module_and_arguments],
        env={**os.environ, "PYTHONPATH": paths, "MONKEY_DATA_DIR": str(settings.DATA_DIR)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
    )


@stepping_aside()
def _run(module_and_arguments: list[str], given: bytes = b"") -> bytes:
    try:
        with start_module(*module_and_arguments, stderr=subprocess.PIPE) as process:
            output, complaints = process.communicate(given)
    except OSError as error:
        raise CommandFailed(error) from error
    if process.returncode:
        last_words = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise CommandFailed(last_words.removeprefix("CommandError: "))
    return output


def _answer_call() -> None:
    django.setup()
    language, function, arguments = pickle.load(sys.stdin.buffer)
    outcome: tuple[Any, Exception | None]
    try:
        with override(language), redirect_stdout(sys.stderr):
            outcome = function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback cannot be pickled
        outcome = None, error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _answer_call()
