"""The pages of history and statistics, and a rebuild, on a large site and on one of a tenth its size.

Prints JSON. By itself: python -m benchmarks.pages [--quick]
"""

import argparse
import asyncio
import json
import os
import sqlite3
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.scenarios import say
from benchmarks.servers import copy_of, filled, python, serving
from benchmarks.wire import request

RESULTS, QUICK_RESULTS = 100_000, 10_000
REQUESTS, WARM_UP_REQUESTS = 100, 1


def time_rebuild(data: Path) -> dict[str, float]:
    """From nothing. Meanwhile the write lock is asked for 50 times a second, as moves would."""
    began, cpu_began, waits = time.perf_counter(), os.times(), []
    database = sqlite3.connect(data / "db.sqlite3", timeout=60, isolation_level=None)
    with closing(database), ThreadPoolExecutor(1) as pool:
        rebuild = pool.submit(python, "manage.py", "rebuild_stats", data=data)
        while not rebuild.done():
            asked = time.perf_counter()
            database.execute("BEGIN IMMEDIATE")
            waits.append(1000 * (time.perf_counter() - asked))
            database.execute("COMMIT")
            time.sleep(0.02)
        rebuild.result()
    cpu = os.times()
    cpu_seconds = (
        cpu.children_user + cpu.children_system - cpu_began.children_user - cpu_began.children_system
    )
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "cpu_seconds": round(cpu_seconds, 1),
        "writer_wait_p95_ms": _p95(waits),
        "writer_wait_max_ms": round(max(waits), 1),
    }


async def time_pages(sites: dict[str, tuple[int, dict[str, Any]]]) -> dict[str, Any]:
    """Every page of both sites in turn, so that a slow moment of the machine hits all alike."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(WARM_UP_REQUESTS + REQUESTS):
        for size, (port, visit) in sites.items():
            for name, page in visit["pages"].items():
                began = time.perf_counter()
                if await request(port, page["path"], page["cookie"]):
                    raise RuntimeError(f"{page['path']} leads elsewhere")
                times[size, name].append(1000 * (time.perf_counter() - began))
    report: dict[str, Any] = {size: {} for size in sites}
    for (size, name), taken in times.items():
        counted, queries = taken[WARM_UP_REQUESTS:], sites[size][1]["pages"][name]["queries"]
        report[size][name] = {
            "queries": queries,
            "p50_ms": round(median(counted), 1),
            "p95_ms": _p95(counted),
        }
    return report


def _p95(values: list[float]) -> float:
    return round(quantiles(values, n=20, method="inclusive")[-1], 1)


def measure(quick: bool = False) -> dict[str, Any]:
    most = QUICK_RESULTS if quick else RESULTS
    report: dict[str, Any] = {}
    sites = {}
    with ExitStack() as running:
        for size, results in {"large": most, "small": most // 10}.items():
            say(f"Pages: a site with {results:,} results")
            template, facts = filled(f"past {results}")
            data = copy_of(template)
            report[size] = {"results": results, "players": facts["players"], "rebuild": time_rebuild(data)}
            visit = json.loads(python("-m", "benchmarks.page_list", json.dumps(facts), data=data))
            sites[size] = running.enter_context(serving(data))[1], visit
        for size, pages in asyncio.run(time_pages(sites)).items():
            report[size]["pages"] = pages
    report["times_slower"] = {
        name: round(page["p95_ms"] / report["small"]["pages"][name]["p95_ms"], 2)
        for name, page in report["large"]["pages"].items()
    }
    return report


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"{QUICK_RESULTS:,} results at most")
    print(json.dumps(measure(parser.parse_args().quick), indent=2))
