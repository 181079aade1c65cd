"""The loads that the targets are about."""

import asyncio
import sys
import time
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks import servers
from benchmarks.load import Figures, Load, connected, in_turns, medians, steady
from benchmarks.servers import Target
from benchmarks.wire import request

PAGES_A_SECOND = 4


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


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


def few_and_many(seconds: float, turns: int) -> dict[str, dict[str, Figures]]:
    """50 tables and 500, saturated. Then both at 125 moves a second, where heartbeats count too."""
    say("50 tables and 500, in turns")

    async def run(few: Target, many: Target) -> dict[str, dict[str, Figures]]:
        async with connected(few, many):
            loads = {"50_tables": Load(few), "500_tables": Load(many)}
            report = {"saturated": await in_turns(loads, seconds, turns)}
            loads = {"50_tables": Load(few, every=0.4), "500_tables": Load(many, every=4)}
            report["equal_rate"] = await in_turns(loads, 1, turns=7)
        return report

    with servers.site(50) as few, servers.site(500) as many:
        return asyncio.run(run(few, many))


def club_night(seconds: float) -> Figures:
    say("50 tables, a move every second")
    with servers.site(50) as target:
        return asyncio.run(steady(target, seconds, every=1))


def quiet_and_busy(seconds: float, runs: int) -> dict[str, Any]:
    """250 tables that each move every 2 s, in four languages: alone, and then beside other visitors."""

    async def both(target: Target) -> tuple[Figures, Figures]:
        async with connected(target), Load(target, every=2).moving() as load:
            quiet = await load.measure(asyncio.sleep(seconds))
            visitors: Figures = {}
            return quiet, await load.measure(_visit(target.port, crowd, visitors)) | visitors

    crowd, pairs = servers.filled("crowd")[1], []
    for number in range(1, runs + 1):
        say(f"250 tables, alone and beside other visitors, run {number} of {runs}")
        with servers.site(250, "crowd", languages=("en-gb", "de", "fr", "nl")) as target:
            pairs.append(asyncio.run(both(target)))
    quiet, busy = zip(*pairs, strict=True)
    ratios = [round(beside["p95_ms"] / alone["p95_ms"], 2) for alone, beside in pairs]
    return {"quiet": medians(quiet), "busy": medians(busy), "p95_ratios": ratios}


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
