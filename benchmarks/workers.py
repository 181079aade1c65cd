"""What more workers cost, on PostgreSQL and Redis.

A site with one worker and a site with four, each with its own database server and Redis, take turns at 50
moves a second. The CPU is that of all their processes. Each table's seats go to one worker, as the shipped
proxy sends them. Then all tables play on one of the four, and another is measured with and without them.
"""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from statistics import mean
from typing import Any

import psutil

from benchmarks import servers
from benchmarks.load import Load, connected, cpu_ratio, in_turns
from benchmarks.scenarios import say
from benchmarks.tables import SiteTable
from benchmarks.wire import request
from tests.cluster.services import PostgreSQL, Redis, program

TABLES = 50
TARGETS = {
    "cpu_4_workers_over_1": ("CPU for a move with four workers, over one", 1.4, 1.1),
    "bystander_over_idle": ("CPU of a worker with no sockets beside 50 moves a second, over idle", 1.5, 1.0),
}


@dataclass
class Cluster(servers.Target):
    workers: Sequence[tuple[psutil.Process, int]] = ()
    services: Sequence[psutil.Process] = ()

    def cpu(self) -> float:
        everyone = [process for process, _ in self.workers]
        everyone += [each for service in self.services for each in (service, *service.children())]
        return sum(map(_cpu_of, everyone))


def _cpu_of(process: psutil.Process) -> float:
    """With that of its children that have ended, such as PostgreSQL's closed connections."""
    with suppress(psutil.NoSuchProcess):
        return float(sum(process.cpu_times()[:4]))
    return 0


@contextmanager
def _cluster(count: int) -> Iterator[Cluster]:
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        postgres.start()
        redis.start()
        env = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}
        data = servers.copy_of(servers.filled()[0])
        servers.python("manage.py", "prepare", data=data, **env)
        seats = json.loads(servers.python("-m", "benchmarks.fill", str(TABLES), data=data, **env))
        workers = [stack.enter_context(servers.serving(data, **env)) for _ in range(count)]
        tables = [SiteTable(workers[number % count][1], number, **each) for number, each in enumerate(seats)]
        services = [psutil.Process(each.process.pid) for each in (postgres, redis)]
        yield Cluster(*workers[0], tables, workers, services)


async def _bystander(four: Cluster) -> dict[str, float]:
    """In percent of a core."""
    process, _ = four.workers[-1]

    async def share() -> float:
        began, cpu_began = time.perf_counter(), _cpu_of(process)
        await asyncio.sleep(6)
        return 100 * (_cpu_of(process) - cpu_began) / (time.perf_counter() - began)

    for table in four.tables:
        table.port = four.port
    idle, beside = [], []
    async with connected(four):
        for _ in range(3):
            idle.append(await share())
            async with Load(four, every=1).moving():
                beside.append(await share())
    return {"idle": round(mean(idle), 2), "beside": round(mean(beside), 2)}


async def _run(one: Cluster, four: Cluster) -> dict[str, Any]:
    for _, port in (*one.workers, *four.workers):
        await request(port, "/")  # a worker starts its tasks at its first request
    async with connected(one, four):
        loads = {"1_worker": Load(one, every=1), "4_workers": Load(four, every=1)}
        await in_turns(loads, 5, turns=1)  # four workers have four caches to fill
        moves = await in_turns(loads, 2, turns=5)
    shares = await _bystander(four)
    return {
        "cpu_4_workers_over_1": cpu_ratio(moves),
        "bystander_over_idle": round(shares["beside"] / shares["idle"], 2),
        "workers": moves | {"bystander_percent": shares},
    }


def measure(quick: bool) -> dict[str, Any]:
    if not (program("initdb") and program("redis-server")):
        say("The workers are left out: they need PostgreSQL and Redis.")
        return dict.fromkeys(TARGETS)
    say("One worker and four, in turns")
    with _cluster(1) as one, _cluster(4) as four:
        return asyncio.run(_run(one, four))
