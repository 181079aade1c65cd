"""Makes .venv and keeps it in step with the requirements. Runs on a bare Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(requirements: list[str], *arguments: str) -> None:
    """Installs what is missing, then becomes the environment's Python with these arguments."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Monkey League needs Python 3.11 or newer. This is " + sys.version.split()[0] + ".")
    for name in requirements:
        _install(name)
    # Relative paths in the environment mean the caller's folder.
    if os.environ.get("MONKEY_DATA_DIR"):
        os.environ["MONKEY_DATA_DIR"] = str(Path(os.environ["MONKEY_DATA_DIR"]).expanduser().resolve())
    os.chdir(ROOT)
    if os.name == "nt":  # where exec would leave the console behind
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def _install(name: str) -> None:
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt"))))
    stamp = VENV / f"installed-{name}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print(f"Installing {name} into .venv. This happens once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        try:
            venv.create(VENV, with_pip=True)
        except (SystemExit, subprocess.CalledProcessError):
            sys.exit(
                "Python cannot make a virtual environment. On Debian or Ubuntu: apt install python3-venv"
            )
    pip = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-r",
        str(ROOT / name),
    ]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the connection, and run this again.")
    stamp.write_text(wanted.hexdigest())
