"""Keeps a server's tables moving, and measures a stretch of that."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress

import psutil

from benchmarks.servers import Target
from benchmarks.tables import Table
from benchmarks.wire import Socket

Figures = dict[str, float]

WARM_UP_SECONDS = 1


class Load:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.times: list[float] = []

    async def play(self, table: Table, every: float | None) -> None:
        due = time.perf_counter() + random.Random(table.number).uniform(0, every or 0)
        while True:
            if every:
                await asyncio.sleep(due - time.perf_counter())
                due += every
            await table.get_ready()
            sent = time.perf_counter()
            await table.move()
            self.times.append(1000 * (time.perf_counter() - sent))

    def server_cpu(self) -> float:
        return float(sum(self.target.process.cpu_times()[:2]))

    def memory_mb(self) -> int:
        """With the processes that the server has started."""
        total = 0
        for process in (self.target.process, *self.target.process.children()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return round(total / 1e6)

    async def measure(self, during: Awaitable[object]) -> Figures:
        self.times, Socket.bytes_read = [], 0
        began, server_began, client_began = time.perf_counter(), self.server_cpu(), time.process_time()
        await during
        seconds, server_cpu = time.perf_counter() - began, self.server_cpu() - server_began
        times = sorted(self.times)
        return {
            "moves_per_second": round(len(times) / seconds),
            **{f"p{p}_ms": round(times[math.ceil(len(times) * p / 100) - 1], 1) for p in (50, 95, 99)},
            "cpu_ms_per_move": round(1000 * server_cpu / len(times), 2),
            "bytes_per_move": round(Socket.bytes_read / len(times)),
            "memory_mb": self.memory_mb(),
            "server_cores": round(server_cpu / seconds, 2),
            "client_cores": round((time.process_time() - client_began) / seconds, 2),
        }


@asynccontextmanager
async def playing(target: Target, every: float | None = None) -> AsyncIterator[Load]:
    """Each table moves once in `every` seconds, or else as soon as all four seats have the last move."""
    load = Load(target)
    try:
        async with asyncio.timeout(120):
            for first in range(0, len(target.tables), 10):
                await asyncio.gather(*(table.connect() for table in target.tables[first : first + 10]))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(load.play(table, every)) for table in target.tables]
            await asyncio.sleep(every or WARM_UP_SECONDS)  # until each table has moved
            yield load
            for task in tasks:
                task.cancel()
    finally:
        for table in target.tables:
            table.close()


async def steady(target: Target, seconds: float, every: float | None = None) -> Figures:
    async with playing(target, every) as load:
        return await load.measure(asyncio.sleep(seconds))
