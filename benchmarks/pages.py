"""The pages of history and statistics, and a rebuild, on a large site and on one of a tenth its size.

Prints JSON. By itself: python -m benchmarks.pages [--quick]
"""

import argparse
import json
import os
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.servers import python

RESULTS, QUICK_RESULTS = 100_000, 10_000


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
        "writer_wait_p95_ms": round(quantiles(waits, n=20, method="inclusive")[-1], 1),
        "writer_wait_max_ms": round(max(waits), 1),
    }


def measure_site(results: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="monkey-pages-") as folder:
        data = Path(folder)
        python("manage.py", "prepare", data=data)
        facts = python("-m", "benchmarks.past", str(results), data=data)
        rebuild = time_rebuild(data)
        pages = json.loads(python("-m", "benchmarks.page_times", facts, data=data))
    return {"results": results, "rebuild": rebuild, **pages}


def measure(quick: bool = False) -> dict[str, Any]:
    results = QUICK_RESULTS if quick else RESULTS
    small, large = measure_site(results // 10), measure_site(results)
    slower = {
        name: round(page["p95_ms"] / small["pages"][name]["p95_ms"], 2)
        for name, page in large["pages"].items()
    }
    return {"large": large, "small": small, "times_slower": slower}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"{QUICK_RESULTS:,} results at most")
    print(json.dumps(measure(parser.parse_args().quick), indent=2))
