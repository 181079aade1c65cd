"""Measures the site on one process with SQLite, beside two references. All traffic stays on loopback."""

import argparse
import json
import os
import platform
import resource
from typing import Any

from benchmarks import first_load, pages, scenarios, servers

# Figure -> what it is, the limit, and the goal.
TARGETS = {
    "ratio_to_peer": ("Saturated moves a second, over the peer's", 0.5, 1.0),
    "p95_ms": ("p95 in ms at 250 tables", 50, 15),
    "memory_mb": ("Memory in MB with 1,000 sockets", 200, 120),
    "cpu_500_over_50": ("CPU for each move at 500 tables, over that at 50", 1.3, 1.0),
    "busy_over_quiet": ("p95 beside other visitors, over that without", 3, 1.5),
    "first_load_kb": ("First load of a table in KB", 250, 120),
}


def measure(quick: bool) -> dict[str, Any]:
    seconds = 2 if quick else 6
    servers.prepare()
    saturated = scenarios.saturated(seconds)
    site, peer = saturated["site"], saturated.get("peer")
    large = scenarios.one_load(500, seconds)
    quiet, busy = scenarios.quiet_and_busy(6 if quick else 20)
    sizes = first_load.kilobytes()
    report = {
        "ratio_to_peer": peer and round(site["moves_per_second"] / peer["moves_per_second"], 2),
        "p95_ms": quiet["p95_ms"],
        "memory_mb": quiet["memory_mb"],
        "cpu_500_over_50": round(large["cpu_ms_per_move"] / site["cpu_ms_per_move"], 2),
        "busy_over_quiet": round(busy["p95_ms"] / quiet["p95_ms"], 2),
        "first_load_kb": sizes and max(sizes.values()),
        "machine": {"cores": os.cpu_count(), "kind": platform.machine(), "python": platform.python_version()},
        "saturated_50_tables": saturated,
        "saturated_500_tables": large,
        "paced_50_tables": scenarios.one_load(50, seconds, every=1),
        "paced_250_tables": quiet,
        "paced_250_tables_busy": busy,
        "first_load_kb_by_game": sizes,
    }
    if not quick:
        # The same 125 moves a second from few tables and from many, whose heartbeats then count too.
        few, many = scenarios.one_load(50, seconds, every=0.4), scenarios.one_load(500, seconds, every=4)
        report["equal_rate"] = {"50_tables": few, "500_tables": many}
        report |= {"idle": scenarios.idle(20), "soak": scenarios.soak(2000), "pages": pages.measure()}
    return report


def verdict(figure: float | None, limit: float, goal: float) -> str:
    if figure is None:
        return "not measured"
    sign = 1 if goal > limit else -1
    if sign * figure >= sign * goal:
        return "goal reached"
    return "within the limit" if sign * figure >= sign * limit else "MISSED"


def show(figures: Any, name: str = "") -> None:
    if isinstance(figures, list):
        figures = dict(enumerate(figures, 1))
    if isinstance(figures, dict):
        if plain := [
            f"{key} {value}" for key, value in figures.items() if not isinstance(value, dict | list)
        ]:
            print(f"{name}: {', '.join(plain)}")
        for key, value in figures.items():
            show(value, f"{name} {key}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="shorter runs, and no soak, idle or page times")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()

    # The servers inherit it. 2,000 sockets are more files than a process usually gets.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (max(soft, 4096) if hard < 0 else min(max(soft, 4096), hard), hard)
    )
    report = measure(options.quick)
    if options.json:
        print(json.dumps(report, indent=2))
        return
    for name, figures in report.items():
        show(figures, name)
    print()
    for name, (meaning, limit, goal) in TARGETS.items():
        print(f"{meaning}: {report[name]} (limit {limit}, goal {goal}): {verdict(report[name], limit, goal)}")


if __name__ == "__main__":
    main()
