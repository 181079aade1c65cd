"""Measures the site on one process with SQLite, beside two references. All traffic stays on loopback."""

import argparse
import json
import os
import platform
import resource
import time
from collections.abc import Sequence
from statistics import median
from typing import Any

from benchmarks import (
    arrival,
    first_load,
    frames,
    old_club,
    over_time,
    pages,
    restart,
    scenarios,
    servers,
    uploads,
    workers,
)
from benchmarks.load import cpu_ratio

Report = dict[str, Any]

# Figure -> what it is, the limit, and the goal.
TARGETS = {
    "ratio_to_peer": ("Saturated moves a second, over the peer's", 1.0, 2.0),
    "p95_ms": ("p95 in ms at 250 tables", 50, 15),
    "memory_mb": ("Memory in MB with 1,000 sockets", 200, 120),
    "cpu_500_over_50": ("CPU for each move at 500 saturated tables, over that at 50", 1.3, 1.0),
    "cpu_500_over_50_equal_rate": ("The same at 125 moves a second", 1.3, 1.0),
    "busy_over_quiet": ("p95 beside other visitors, over that without", 3, 1.5),
    "first_load_kb": ("First load of a table in KB", 250, 120),
    "long_frames_percent": ("Per cent of frames over 33 ms in a swap, a turn or a drag, at worst", 10, 1),
    "slowest_page_p95_ms": ("p95 in ms of the slowest page of statistics", 100, None),
    "page_times_slower": ("A page at 100,000 results, over that at 10,000, at worst", 3, None),
    "rebuild_seconds": ("Seconds for a rebuild of 100,000 results", 60, None),
    **arrival.TARGETS,
    **old_club.TARGETS,
    **restart.TARGETS,
    **uploads.TARGETS,
    **workers.TARGETS,
}


def beside_peer(quick: bool) -> Report:
    figures = scenarios.saturated(2 if quick else 6)
    site, peer = figures["site"], figures.get("peer")
    ratio = peer and round(site["moves_per_second"] / peer["moves_per_second"], 2)
    return {"ratio_to_peer": ratio, "saturated_50_tables": figures}


def many_tables(quick: bool) -> Report:
    figures = scenarios.few_and_many(1, turns=15)
    names = {"saturated": "cpu_500_over_50", "equal_rate": "cpu_500_over_50_equal_rate"}
    return {names[load]: cpu_ratio(pair) for load, pair in figures.items()} | {"few_and_many_tables": figures}


def paced(quick: bool) -> Report:
    figures = scenarios.quiet_and_busy(6 if quick else 20, runs=1 if quick else 3)
    return {
        "p95_ms": figures["quiet"]["p95_ms"],
        "memory_mb": figures["quiet"]["memory_mb"],
        "busy_over_quiet": median(figures["p95_ratios"]),
        "paced_250_tables": figures,
    }


def phone(quick: bool) -> Report:
    sizes = first_load.kilobytes()
    return {"first_load_kb": sizes and max(sizes.values()), "first_load_kb_by_game": sizes}


def animations(quick: bool) -> Report:
    figures = frames.long_frames()
    worst = figures and max(each["percent_long"] for each in figures.values())
    return {"long_frames_percent": worst, "frames": figures}


def small_site(quick: bool) -> Report:
    return {"paced_50_tables": scenarios.club_night(10), "idle": over_time.idle(20)}


def growth(quick: bool) -> Report:
    return {"match_length": over_time.match_length(), "database_size": over_time.database_size()}


def soak(quick: bool) -> Report:
    return {"soak": over_time.soak(2000)}


def statistics(quick: bool) -> Report:
    figures = pages.measure()
    return {
        "slowest_page_p95_ms": max(page["p95_ms"] for page in figures["large"]["pages"].values()),
        "page_times_slower": max(figures["times_slower"].values()),
        "rebuild_seconds": figures["large"]["rebuild"]["seconds"],
        "pages": figures,
    }


QUICK_PARTS = {"peer": beside_peer, "paced": paced, "first-load": phone}
PARTS = QUICK_PARTS | {
    "tables": many_tables,
    "small": small_site,
    "growth": growth,
    "soak": soak,
    "frames": animations,
    "pages": statistics,
    "class": arrival.part,
    "old_club": old_club.measure,
    "restart": restart.measure,
    "uploads": uploads.measure,
    "workers": workers.measure,
}


def measure(quick: bool, names: Sequence[str] = ()) -> Report:
    began = time.monotonic()
    report: Report = {
        "machine": {"cores": os.cpu_count(), "kind": platform.machine(), "python": platform.python_version()}
    }
    if not names:
        servers.prepare()
    for name in names or (QUICK_PARTS if quick else PARTS):
        report |= PARTS[name](quick)
    return report | {"seconds": round(time.monotonic() - began)}


def verdict(figure: float | None, limit: float, goal: float | None) -> str:
    if figure is None:
        return "not measured"
    sign = 1 if goal and goal > limit else -1
    if goal and sign * figure >= sign * goal:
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
    parser.add_argument("--quick", action="store_true", help=f"shorter runs of: {', '.join(QUICK_PARTS)}")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=(), help="these parts alone")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    if options.quick and (slow := [name for name in options.only if name not in QUICK_PARTS]):
        parser.error(f"there is no quick run of: {', '.join(slow)}")

    # The servers inherit it. 2,000 sockets are more files than a process usually gets.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (max(soft, 4096) if hard < 0 else min(max(soft, 4096), hard), hard)
    )
    report = measure(options.quick, options.only)
    if options.json:
        print(json.dumps(report, indent=2))
        return
    for name, figures in report.items():
        show(figures, name)
    print()
    for name, (meaning, limit, goal) in TARGETS.items():
        if name in report:
            aims = f"limit {limit}, goal {goal}" if goal else f"limit {limit}"
            print(f"{meaning}: {report[name]} ({aims}): {verdict(report[name], limit, goal)}")
    print(f"The benchmark took {report['seconds']} s.")


if __name__ == "__main__":
    main()
