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
from contextlib import closing, contextmanager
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


def python(*arguments: str, data: Path) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=_environment(data), check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def _environment(data: Path) -> dict[str, str]:
    # Never the caller's own database.
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("MONKEY_", "DATABASE_", "REDIS_"))
    }
    return kept | {
        "MONKEY_DATA_DIR": str(data),
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "MONKEY_WAIT_SCALE": "0",
    }


@contextmanager
def _running(command: list[str], data: Path, **env: str) -> Iterator[tuple[psutil.Process, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [word.replace("PORT", str(port)) for word in command]
    process = psutil.Popen(command, cwd=ROOT, env=_environment(data) | env, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 60
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.05)
        yield process, port
    finally:
        process.kill()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@cache
def _empty_site() -> Path:
    python("manage.py", "prepare", data=SCRATCH / "empty")
    return SCRATCH / "empty"


@cache
def crowded_site() -> tuple[Path, dict[str, Any]]:
    data = shutil.copytree(_empty_site(), SCRATCH / "crowded")
    return data, json.loads(python("-m", "benchmarks.crowd", data=data))


@cache
def _filled_site(tables: int, crowded: bool) -> tuple[Path, list[dict[str, Any]]]:
    data = shutil.copytree(crowded_site()[0] if crowded else _empty_site(), SCRATCH / f"{tables}-{crowded}")
    return data, json.loads(python("-m", "benchmarks.fill", str(tables), data=data))


def prepare() -> None:
    """Fills the larger sites side by side, before anything is measured."""
    _empty_site()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(_filled_site, (250, 500, 50), (True, False, False)))


@contextmanager
def site(tables: int, crowded: bool = False, **table_options: Any) -> Iterator[Target]:
    template, seats = _filled_site(tables, crowded)
    data = shutil.copytree(template, tempfile.mkdtemp(dir=SCRATCH), dirs_exist_ok=True)
    command = [sys.executable, "-c", "from config.server import run; run('127.0.0.1', PORT)"]
    with _running(command, Path(data)) as (process, port):
        played = [SiteTable(port, number, **table, **table_options) for number, table in enumerate(seats)]
        yield Target(process, port, played)
    # The server has just been killed, so this is what it had committed.
    with closing(sqlite3.connect(Path(data) / "db.sqlite3")) as database:
        [stored] = database.execute("SELECT count(*) FROM games_move").fetchone()
    if stored < (counted := sum(table.moves_made for table in played)):
        raise RuntimeError(f"{counted} moves reached the seats, but only {stored} are stored")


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
    with _running(command, SCRATCH) as (process, port):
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
    with _running(command, SCRATCH, NODE_ENV="production") as (process, port):
        yield Target(process, port, [PeerTable(port, number) for number in range(tables)])
