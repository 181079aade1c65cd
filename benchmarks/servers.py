"""Starts each server afresh on loopback, with its tables."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from benchmarks.tables import ChannelsTable, PeerTable, SiteTable, Table

ROOT = Path(__file__).resolve().parent.parent
_scratch = tempfile.TemporaryDirectory(prefix="monkey-benchmark-")
SCRATCH = Path(_scratch.name)


@dataclass
class Target:
    process: psutil.Process
    port: int
    tables: Sequence[Table]

    def cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def memory_mb(self) -> int:
        """Resident, with the processes that the server has started."""
        total = 0
        for process in (self.process, *self.process.children()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return round(total / 1e6)


def python(*arguments: str, data: Path, checkout: Path = ROOT, **env: str) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=checkout, env=_environment(data) | env, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def _environment(data: Path) -> dict[str, str]:
    # Never the caller's own database, and with compiled code kept, as on an installed site.
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("MONKEY_", "DATABASE_", "REDIS_", "PYTHONDONTWRITEBYTECODE"))
    }
    return kept | {
        "MONKEY_DATA_DIR": str(data),
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "MONKEY_WAIT_SCALE": "0",
        "MONKEY_DAILY_BACKUPS": "0",  # or one would begin in the middle of a run
    }


@contextmanager
def running(
    command: list[str], data: Path, checkout: Path = ROOT, **env: str
) -> Iterator[tuple[psutil.Process, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [word.replace("PORT", str(port)) for word in command]
    process = psutil.Popen(command, cwd=checkout, env=_environment(data) | env, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 60
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.05)
        yield process, port
    finally:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serving(
    data: Path, checkout: Path = ROOT, **env: str
) -> AbstractContextManager[tuple[psutil.Process, int]]:
    command = [sys.executable, "-c", "from config.server import run; run('127.0.0.1', PORT)"]
    return running(command, data, checkout, **env)


def copy_of(data: Path) -> Path:
    return Path(shutil.copytree(data, tempfile.mkdtemp(dir=SCRATCH), dirs_exist_ok=True))


@cache
def filled(*steps: str) -> tuple[Path, Any]:
    """A data folder after each step has added to it, and what the last one printed.

    A step is a module of this package with its arguments, such as "fill 50".
    """
    if not steps:
        python("manage.py", "prepare", data=SCRATCH / "empty")
        return SCRATCH / "empty", None
    data = copy_of(filled(*steps[:-1])[0])
    return data, json.loads(python("-m", *f"benchmarks.{steps[-1]}".split(), data=data))


def prepare() -> None:
    """Fills the first sites side by side, before anything is measured."""
    filled()
    with ThreadPoolExecutor(2) as pool:
        jobs = [("crowd", "fill 250"), ("fill 50",)]
        list(pool.map(lambda steps: filled(*steps), jobs))


@contextmanager
def site(tables: int, *before: str, **table_options: Any) -> Iterator[Target]:
    template, seats = filled(*before, f"fill {tables}")
    data = copy_of(template)
    stored_before = _moves_in(data)
    with serving(data) as (process, port):
        played = [SiteTable(port, number, **table, **table_options) for number, table in enumerate(seats)]
        yield Target(process, port, played)
    # The server has just been killed, so this is what it had committed.
    stored = _moves_in(data) - stored_before
    if stored < (counted := sum(table.moves_made for table in played)):
        raise RuntimeError(f"{counted} moves reached the seats, but only {stored} are stored")
    shutil.rmtree(data)


def _moves_in(data: Path) -> int:
    with closing(sqlite3.connect(data / "db.sqlite3")) as database:
        return int(database.execute("SELECT count(*) FROM games_move").fetchone()[0])


@contextmanager
def channels_alone(tables: int) -> Iterator[Target]:
    command = [
        sys.executable,
        "-m",
        "daphne",
        "-v",
        "0",
        "-p",
        "PORT",
        "benchmarks.channels_alone:application",
    ]
    with running(command, SCRATCH) as (process, port):
        yield Target(process, port, [ChannelsTable(port, number) for number in range(tables)])


@cache
def peer_is_installed() -> bool:
    folder, npm = ROOT / "benchmarks" / "peer", shutil.which("npm")
    if (folder / "node_modules" / "boardgame.io").exists():
        return shutil.which("node") is not None
    install = ["install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
    return npm is not None and subprocess.call([npm, *install], cwd=folder, stdout=sys.stderr) == 0


@contextmanager
def peer(tables: int) -> Iterator[Target]:
    command = ["node", "benchmarks/peer/server.js", "PORT", tempfile.mkdtemp(dir=SCRATCH)]
    with running(command, SCRATCH, NODE_ENV="production") as (process, port):
        yield Target(process, port, [PeerTable(port, number) for number in range(tables)])
