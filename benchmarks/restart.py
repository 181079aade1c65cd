"""Everyone comes back at once after a restart.

The tables play their first moves, and the server is killed. Each page then tries again as static/js/line.js
does, while a new server starts at the usual speed of play. The time runs from when that one listens until the
last page has its table. What the clocks were charged meanwhile is read from the database. Then every table
must make a move.
"""

import asyncio
import json
import random
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from benchmarks import servers
from benchmarks.load import Figures, connected
from benchmarks.scenarios import say
from benchmarks.servers import Target
from benchmarks.tables import SEATS, SiteTable
from benchmarks.wire import Socket

SILENCE_SECONDS, LONGEST_WAIT_SECONDS = 9, 3  # as in line.js
PATIENCE_SECONDS = 90

TARGETS = {
    "restart_seconds": ("Seconds until 1,000 sockets are back after a restart", 15, None),
    "restart_sockets_left_out": ("Sockets that never come back, of 1,000 and of 2,000", 0, None),
    "restart_charged_ms": ("The most ms that a match's clock was charged meanwhile", 0, None),
}


class Page:
    """One seat's line, until it has its table again."""

    def __init__(self, table: SiteTable, seat: int) -> None:
        self.table, self.seat = table, seat
        self.luck = random.Random(4 * table.number + seat)
        self.failures = self.sockets_opened = 0
        self.is_back = self.is_lost = False
        self._news = asyncio.Event()

    async def come_back(self) -> Socket:
        while True:
            await asyncio.sleep(min(LONGEST_WAIT_SECONDS, 0.2 * 2**self.failures) * self.luck.uniform(0.5, 1))
            self.failures += 1
            with suppress(OSError):  # which takes in a time-out
                return await self._try()

    async def _try(self) -> Socket:
        path, cookie = self.table.address(self.seat)
        path += f"?seen={self.table.counts[self.seat]}"
        self.is_lost = False
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            socket = await Socket.open(self.table.port, path, cookie, self._hear, self._lose)
            self.sockets_opened += 1
            try:
                while not self.is_back:
                    self._news.clear()
                    await self._news.wait()
                    if self.is_lost:
                        raise ConnectionResetError
                    silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
            finally:
                if not self.is_back:
                    socket.close()
        return socket

    def _hear(self, socket: Socket, text: bytes) -> None:
        self.failures = 0
        self.is_back |= json.loads(text)["type"] == "table"
        self.table.read(self.seat, socket, text)
        self._news.set()

    def _lose(self) -> None:
        self.is_lost = True
        self._news.set()
        if self.is_back:
            self.table.fail("a socket was closed")


def measure(quick: bool) -> dict[str, Any]:
    thousand, two_thousand = restart(250), restart(500)
    return {
        "restart_seconds": thousand["seconds"],
        "restart_sockets_left_out": thousand["left_out"] + two_thousand["left_out"],
        "restart_charged_ms": max(thousand["charged_ms"], two_thousand["charged_ms"]),
        "restart": {"1000_sockets": thousand, "2000_sockets": two_thousand},
    }


def restart(count: int) -> Figures:
    say(f"A restart under {count} tables")
    template, seats = servers.filled(f"fill {count}")
    data = servers.copy_of(template)

    async def run() -> Figures:
        with servers.serving(data) as (process, port):
            tables = [SiteTable(port, number, **table) for number, table in enumerate(seats)]
            async with connected(Target(process, port, tables)):
                process.kill()
        return await _come_back(tables, data)

    figures = asyncio.run(run())
    shutil.rmtree(data)
    return figures


async def _come_back(tables: list[SiteTable], data: Path) -> Figures:
    before = _match_times(data)
    pages = [Page(table, seat) for table in tables for seat in SEATS]
    returns = [asyncio.create_task(page.come_back()) for page in pages]
    with ExitStack() as stack:
        starting = servers.serving(data, MONKEY_WAIT_SCALE="1")
        process, port = await asyncio.to_thread(stack.enter_context, starting)
        for table in tables:
            table.port = port
        server = Target(process, port, tables)
        began, cpu_began = time.perf_counter(), server.cpu()
        left_out = (await asyncio.wait(returns, timeout=PATIENCE_SECONDS))[1]
        figures = {
            "seconds": round(time.perf_counter() - began, 1),
            "left_out": len(left_out),
            "charged_ms": max(at - before[pk] for pk, at in _match_times(data).items()),
            "sockets_opened": sum(page.sockets_opened for page in pages),
            "cpu_ms_per_socket": round(1000 * (server.cpu() - cpu_began) / len(pages), 1),
            "memory_mb": server.memory_mb(),
        }
        if not left_out:
            for page, done in zip(pages, returns, strict=True):
                page.table.sockets.append(done.result())
                stack.callback(page.table.close)
            async with asyncio.timeout(PATIENCE_SECONDS):
                await asyncio.gather(*(table.play_to(table.moves_made + 1) for table in tables))
    return figures


def _match_times(data: Path) -> dict[int, int]:
    """How long each running match had run at the last heartbeat."""
    with closing(sqlite3.connect(data / "db.sqlite3")) as database:
        query = "SELECT m.id, h.at - m.epoch FROM games_match m, games_heartbeat h WHERE m.due_at IS NOT NULL"
        return dict(database.execute(query))
