"""Keeps a server's tables moving, and measures a stretch of that."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from statistics import mean, median

from benchmarks.servers import Target
from benchmarks.tables import Table
from benchmarks.wire import Socket

Figures = dict[str, float]

WARM_UP_SECONDS = 1
LAST_MOVE_SECONDS = 30
MOST_CLIENT_CORES = 0.7  # beyond this, a run may be measuring its client


class Load:
    """Tables that each move once in `every` seconds, or else as soon as all four seats have the last move."""

    def __init__(self, target: Target, every: float | None = None, tables: Sequence[Table] = ()) -> None:
        self.target, self.every, self.tables = target, every, tables or target.tables
        self.times: list[float] = []

    @asynccontextmanager
    async def moving(self) -> AsyncIterator["Load"]:
        """At the end each table finishes its move, so that the load can be taken up again."""
        stop = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            plays = {group.create_task(self._play(table, stop)): table.number for table in self.tables}
            await asyncio.sleep(self.every or WARM_UP_SECONDS)  # until each table has moved
            yield self
            stop.set()
            if stalled := (await asyncio.wait(plays, timeout=LAST_MOVE_SECONDS))[1]:
                raise RuntimeError(f"These tables stalled: {sorted(plays[task] for task in stalled)}")

    async def _play(self, table: Table, stop: asyncio.Event) -> None:
        due = time.perf_counter() + random.Random(table.number).uniform(0, self.every or 0)
        while not stop.is_set():
            if self.every:
                await asyncio.sleep(due - time.perf_counter())
                due += self.every
            await table.get_ready()
            sent = time.perf_counter()
            await table.move()
            self.times.append(1000 * (time.perf_counter() - sent))

    async def measure(self, during: Awaitable[object]) -> Figures:
        self.times, Socket.bytes_read = [], 0
        began, server_began, client_began = time.perf_counter(), self.target.cpu(), time.process_time()
        await during
        seconds, server_cpu = time.perf_counter() - began, self.target.cpu() - server_began
        times, client_cores = sorted(self.times), (time.process_time() - client_began) / seconds
        if client_cores > MOST_CLIENT_CORES:
            raise RuntimeError(f"The load client may be the bottleneck: it took {client_cores:.2f} cores")
        return {
            "moves_per_second": round(len(times) / seconds),
            **{f"p{p}_ms": round(times[math.ceil(len(times) * p / 100) - 1], 1) for p in (50, 95, 99)},
            "cpu_ms_per_move": round(1000 * server_cpu / len(times), 2),
            "bytes_per_move": round(Socket.bytes_read / len(times)),
            "memory_mb": self.target.memory_mb(),
            "server_cores": round(server_cpu / seconds, 2),
            "client_cores": round(client_cores, 2),
        }

    async def run_for(self, seconds: float) -> Figures:
        async with self.moving():
            return await self.measure(asyncio.sleep(seconds))


@asynccontextmanager
async def connected(*targets: Target) -> AsyncIterator[None]:
    tables = [table for target in targets for table in target.tables]
    waiting = iter(tables)

    async def seat_them() -> None:
        for table in waiting:
            await table.connect()

    try:
        async with asyncio.timeout(180):
            await asyncio.gather(*(seat_them() for _ in range(10)))
            await asyncio.gather(*(table.play_to(table.head_start) for table in tables))
        yield
    finally:
        for table in tables:
            table.close()


async def steady(target: Target, seconds: float, every: float | None = None) -> Figures:
    async with connected(target):
        return await Load(target, every).run_for(seconds)


async def in_turns(loads: dict[str, Load], seconds: float, turns: int) -> dict[str, Figures]:
    """A machine's speed drifts by more than most differences. In short turns, it drifts for all alike."""

    async def whole_turn(load: Load) -> None:
        """From rest to rest: 500 moves can share a commit, and a window would cut through such batches."""
        async with load.moving():
            await asyncio.sleep(seconds)

    runs: dict[str, list[Figures]] = {name: [] for name in loads}
    for _ in range(turns):
        for name, load in loads.items():
            runs[name].append(await load.measure(whole_turn(load)))
    # The mean, since a median would hide a cost that comes only now and then, such as collecting garbage.
    cpu = {name: round(mean(run["cpu_ms_per_move"] for run in each), 2) for name, each in runs.items()}
    return {name: medians(figures) | {"cpu_ms_per_move": cpu[name]} for name, figures in runs.items()}


def cpu_ratio(pair: dict[str, Figures]) -> float:
    """The second load's CPU for each move, over the first's."""
    first, second = (figures["cpu_ms_per_move"] for figures in pair.values())
    return round(second / first, 2)


def medians(runs: Sequence[Figures]) -> Figures:
    return {name: median(run[name] for run in runs) for name in runs[0]}
