"""Each thing that the benchmark measures."""

import asyncio
import sys
import time
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks import servers
from benchmarks.load import Figures, Load, playing, steady
from benchmarks.servers import Target
from benchmarks.wire import request

PAGES_A_SECOND = 4


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def medians(runs: list[Figures]) -> Figures:
    return {name: median(run[name] for run in runs) for name in runs[0]}


def saturated(seconds: float) -> dict[str, Figures]:
    """Fifty tables that move as fast as they can. Interleaved, so that a slow minute hits all three alike."""
    starters = {"site": servers.site, "channels_alone": servers.channels_alone}
    if servers.peer_is_installed():
        starters["peer"] = servers.peer
    else:
        say("The peer is left out: it needs Node.js and npm.")
    runs: dict[str, list[Figures]] = {name: [] for name in starters}
    for number in (1, 2, 3):
        for name, start in starters.items():
            say(f"Saturated, run {number} of 3: {name}")
            with start(50) as target:
                runs[name].append(asyncio.run(steady(target, seconds)))
    return {name: medians(figures) for name, figures in runs.items()}


def one_load(tables: int, seconds: float, every: float | None = None) -> Figures:
    say(f"{tables} tables, " + (f"a move every {every} s" if every else "saturated"))
    with servers.site(tables) as target:
        return asyncio.run(steady(target, seconds, every))


def quiet_and_busy(seconds: float) -> tuple[Figures, Figures]:
    """250 tables that each move every 2 s: by themselves, and then beside other visitors."""
    say("250 tables, a move every 2 s, alone and beside other visitors")

    async def both(target: Target, crowd: dict[str, Any]) -> tuple[Figures, Figures]:
        async with playing(target, every=2) as load:
            quiet = await load.measure(asyncio.sleep(seconds))
            visitors: Figures = {}
            return quiet, await load.measure(_visit(target.port, crowd, visitors)) | visitors

    with servers.site(250, crowded=True) as target:
        return asyncio.run(both(target, servers.crowded_site()[1]))


async def _visit(port: int, crowd: dict[str, Any], figures: Figures) -> None:
    """Twenty log in at once and a season is planned, while pages are loaded until all that is done."""
    began = time.perf_counter()

    async def post(path: str, cookie: str, form: dict[str, Any]) -> float:
        if not await request(port, path, cookie, form):
            raise RuntimeError(f"{path} refused its form")
        return round(time.perf_counter() - began, 1)

    async def page(path: str) -> float:
        asked = time.perf_counter()
        await request(port, path, crowd["cookie"])
        return round(1000 * (time.perf_counter() - asked))

    plan = post(crowd["league"]["path"], crowd["cookie"], crowd["league"]["form"])
    posts = asyncio.gather(plan, *(post("/accounts/login/", "", form) for form in crowd["log_ins"]))
    pages, paths = [], cycle(crowd["pages"])
    while not posts.done():
        pages.append(asyncio.create_task(page(next(paths))))
        await asyncio.sleep(1 / PAGES_A_SECOND)
    planned, *logged_in = await posts
    page_ms = median(await asyncio.gather(*pages))
    figures.update(plan_seconds=planned, last_log_in_seconds=max(logged_in), page_p50_ms=page_ms)


def idle(seconds: float) -> Figures:
    say("Idle")
    with servers.site(0) as target:
        asyncio.run(request(target.port, "/"))
        load = Load(target)
        time.sleep(2)
        began = load.server_cpu()
        time.sleep(seconds)
        return {
            "server_cores": round((load.server_cpu() - began) / seconds, 4),
            "memory_mb": load.memory_mb(),
        }


def soak(matches: int) -> list[Figures]:
    """Fifty saturated tables that play rematch after rematch, measured in five stretches."""

    async def until(target: Target, count: int) -> None:
        async with asyncio.timeout(900):
            while sum(table.matches_finished for table in target.tables) < count:  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    async def run(target: Target) -> list[Figures]:
        stretches = []
        async with playing(target) as load:
            for count in (matches * fifth // 5 for fifth in range(1, 6)):
                say(f"Soak, up to match {count}")
                stretches.append({"matches": count} | await load.measure(until(target, count)))
        return stretches

    with servers.site(50, skill=0.9) as target:
        return asyncio.run(run(target))
