"""Makes .venv and keeps it in step with the requirements. Runs on a bare Python."""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import platform
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

NOT_WRITABLE = "This folder cannot be written to. Move it into your own home folder, and start again."
# What pip prints, and what it means. The first that fits counts: after any of these but the last, pip also
# says that it found no version.
CAUSES = {
    r"Errno 28|WinError 112": "The disk is full. Make room for 300 MB, and start again.",
    r"Long Path|WinError 206": "This folder's path is too long. Move it nearer the top of the disk.",
    r"Errno (13|30)\]|WinError (5|32)\]": (
        "A file could not be written. A virus scanner may have held it, so start again. "
        "If that fails too, move this folder into your own home folder."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The connection to pypi.org is not trusted. Check this computer's date. "
        "A school's filter does this too: then start once on another network."
    ),
    # anyio is asked for first, and is the same for every system.
    r"ProxyError|ConnectionError|Timeout|timed out|Connection broken|HTTP error|found for anyio": (
        "pypi.org cannot be reached. The first start needs the internet: check the connection, "
        "or try another network, and start again."
    ),
    r"No matching distribution|ResolutionImpossible": (
        "One of them is not published for Python {python} on {system}. The connection is fine. "
        "Install Python 3.14 (64-bit) from https://www.python.org/downloads/, and start again."
    ),
}


def run(requirements: list[str], *arguments: str) -> None:
    """Installs what is missing, then becomes the environment's Python with these arguments."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"Monkey League needs Python 3.11 or newer. This is {platform.python_version()}. "
            "Get it from https://www.python.org/downloads/"
        )
    os.environ.setdefault("PYTHONUTF8", "1")  # Windows' own encodings lack most letters of most names
    for name in requirements:
        if not _is_installed(name):
            _install_alone(name)
    # Relative paths in the environment mean the caller's folder.
    if os.environ.get("MONKEY_DATA_DIR"):
        os.environ["MONKEY_DATA_DIR"] = str(Path(os.environ["MONKEY_DATA_DIR"]).expanduser().resolve())
    os.chdir(ROOT)
    if os.name == "nt":  # where exec would leave the console behind
        signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl+C too, and needs time to stop
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def cause_of_failure(pip_output: str) -> str:
    for pattern, cause in CAUSES.items():
        if re.search(pattern, pip_output):
            return cause.format(python=platform.python_version(), system=platform.platform())
    return "The lines above say why."


def _wanted() -> str:
    lists = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    return hashlib.sha256(lists).hexdigest()


def _is_installed(name: str) -> bool:
    stamp = VENV / f"installed-{name}"
    return stamp.exists() and stamp.read_text() == _wanted() and _python_runs()


def _python_runs() -> bool:
    """Not once the Python that made .venv is gone, or the folder has come from another computer."""
    try:
        return subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode == 0
    except OSError:
        return False


def _install_alone(name: str) -> None:
    """A second double-click waits for the first. SQLite has a file lock that works on every system."""
    try:
        with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600, isolation_level=None)) as lock:
            _say(f"Installing {name} into .venv. This happens once, and can take a few minutes.")
            lock.execute("BEGIN EXCLUSIVE")
            if not _is_installed(name):
                _install(name)
    except (sqlite3.OperationalError, PermissionError):
        sys.exit(NOT_WRITABLE)
    except OSError as error:
        sys.exit(f"The packages could not be installed: {error}")


def _install(name: str) -> None:
    is_new = not _python_runs()
    if is_new or not any(PYTHON.parent.glob("pip*")):
        try:
            venv.create(VENV, clear=is_new, symlinks=os.name != "nt", with_pip=True)
        except (SystemExit, subprocess.CalledProcessError):
            debian = " On Debian or Ubuntu: apt install python3-venv" * (sys.platform == "linux")
            sys.exit(f"Python cannot make a virtual environment.{debian or ' Install Python again.'}")
    # Left to itself, pip takes the newest version even where that needs a compiler.
    wheels = "--prefer-binary" if name == "requirements-dev.txt" else "--only-binary=:all:"
    options = ["--quiet", "--disable-pip-version-check", "--no-input", wheels]
    done = subprocess.run(
        [PYTHON, "-m", "pip", "install", *options, "-r", ROOT / name],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        if is_new:  # so that the next try can be with another Python
            shutil.rmtree(VENV, ignore_errors=True)
        _say(done.stdout)
        sys.exit(f"The packages could not be installed. {cause_of_failure(done.stdout)}")
    (VENV / f"installed-{name}").write_text(_wanted())


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
