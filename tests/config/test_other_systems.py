"""The double-click, the install, and what else differs on Windows and macOS: as far as Linux can show it."""

import importlib.util
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.contrib.staticfiles.utils import matches_patterns

from accounts import shell
from config import environment, serve
from config.storage import StaticStorage
from tests.support.server import ROOT, free_port


@pytest.fixture
def workbench(tmp_path):
    """A copy, so that it works on a .venv of its own."""
    (tmp_path / "scripts").mkdir()
    (tmp_path / "requirements.txt").touch()
    copy = shutil.copy(ROOT / "scripts/workbench.py", tmp_path / "scripts")
    spec = importlib.util.spec_from_file_location("workbench", copy)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def double_click_on_a_mac(tmp_path, **programs):
    """The file's own two fixed folders are moved into the test's, and so is Apple's python3."""
    folder = tmp_path / "Olga's club (2)"
    text = (ROOT / "Start on Mac.command").read_text().replace("/usr/", f"{tmp_path}/usr/")
    program(folder / "start", text.replace("/opt/", f"{tmp_path}/opt/"))
    program(folder / "scripts/serve", "")
    system = {"uname": "echo Darwin", "open": 'echo "opened $1"', "python3": "echo asks for developer tools"}
    for name, script in system.items():
        program(tmp_path / "usr/bin" / name, script)
    (tmp_path / "usr/bin/dirname").symlink_to(shutil.which("dirname"))
    for name, script in programs.items():
        program(tmp_path / "usr/local/bin" / name, script)
    env = {"PATH": f"{tmp_path}/usr/bin"}
    return subprocess.run([folder / "start"], env=env, capture_output=True, text=True)


def test_a_mac_without_python_is_told_where_to_get_it(tmp_path):
    done = double_click_on_a_mac(tmp_path, **{"python3.11": "exit 1"})
    assert done.returncode == 1
    assert "opened https://www.python.org/downloads/" in done.stdout
    assert "developer tools" not in done.stdout


def test_a_mac_starts_the_python_that_works(tmp_path):
    pythons = {"python3.14": "exit 1", "python3.12": '[ "$1" = -c ] || printf "%s|" "$@"'}
    assert double_click_on_a_mac(tmp_path, **pythons).stdout.endswith("Olga's club (2)/scripts/serve|--open|")


def test_the_start_files_have_their_systems_line_endings():
    batch, command = ROOT / "Start on Windows.bat", ROOT / "Start on Mac.command"
    assert batch.read_bytes().count(b"\r\n") == batch.read_bytes().count(b"\n")
    assert batch.read_bytes().isascii()
    assert b"\r" not in command.read_bytes()
    assert command.stat().st_mode & 0o100


NO_VERSION = "\nERROR: No matching distribution found for "


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (f"{NO_VERSION}psutil==7.2.2", "not published for Python"),
        ("ERROR: ResolutionImpossible: for help visit", "not published for Python"),
        (f"broken by 'NewConnectionError('...'){NO_VERSION}daphne", "cannot be reached"),
        (f"{NO_VERSION}{(ROOT / 'requirements.txt').read_text().split()[0]}", "cannot be reached"),
        (f"SSLError([SSL: CERTIFICATE_VERIFY_FAILED]){NO_VERSION}anyio", "not trusted"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Access is denied", "could not be written"),
        ("HINT: this system does not have Windows Long Path support enabled", "too long"),
        ("Something new", "lines above"),
    ],
)
def test_a_failed_install_names_its_cause(workbench, output, cause):
    assert cause in workbench.cause_of_failure(output)


def test_a_venv_whose_python_is_gone_is_made_again_from_wheels(workbench, monkeypatch, tmp_path):
    def create(folder, clear, **options):
        assert clear
        program(workbench.PYTHON, f'echo "$@" >> {tmp_path}/calls')

    monkeypatch.setattr(workbench.venv, "create", create)
    workbench._install_alone("requirements.txt")
    assert workbench._is_installed("requirements.txt")
    workbench.PYTHON.unlink()
    assert not workbench._is_installed("requirements.txt")
    workbench._install_alone("requirements.txt")
    assert (tmp_path / "calls").read_text().count("--only-binary=:all:") == 2


def test_a_failed_first_install_leaves_nothing_behind(workbench, monkeypatch):
    fails = "echo '[Errno 28] No space'; exit 1"
    monkeypatch.setattr(workbench.venv, "create", lambda *_, **__: program(workbench.PYTHON, fails))
    with pytest.raises(SystemExit, match="disk is full"):
        workbench._install_alone("requirements.txt")
    assert not workbench.VENV.exists()


def test_a_double_click_passes_over_a_busy_port(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(serve, "USUAL_PORTS", [taken.getsockname()[1], free := free_port()])
        assert serve._free_port() == free


def test_printed_commands_are_quoted_for_windows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert shell.join([r"C:\py.exe", r"C:\my club", "A&B"]) == r'C:\py.exe "C:\my club" "A&B"'
        assert shell.join(['say "hi"', "D:\\a b\\"]) == r'"say ""hi""" "D:\a b\\"'
        assert shell.setting("NAME", r"C:\a b") == r'set "NAME=C:\a b" &&'


@pytest.mark.parametrize("path", ["js/table/stage.js", r"js\table\stage.js"])
def test_the_modules_imports_are_hashed_with_either_separator(path):
    assert matches_patterns(path, [StaticStorage.patterns[-1][0]])


def test_sqlite_asks_a_macs_drive_to_empty_its_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(environment.database(tmp_path)["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
