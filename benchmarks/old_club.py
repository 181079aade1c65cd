"""A club with 40 seasons and 20,000 results, beside one with 4 seasons, on a site with 20,000 sessions.

Both have 40 members who played in every round, and all seasons are closed. While 20 tables move five times a
second each, the old league's page is opened ten times at once, before any season has been summed up. Then
the member with 2,000 results is merged, the page is opened ten times again, and a user is suspended. Each
step reports its slowest move. Last, with the tables at rest, both leagues' pages are timed in turns.
"""

import asyncio
import time
from collections.abc import Awaitable
from statistics import median
from typing import Any

from benchmarks import servers
from benchmarks.load import Load, connected
from benchmarks.scenarios import say
from benchmarks.servers import Target
from benchmarks.wire import request

TABLES, EVERY, AT_ONCE, TURNS = 20, 0.2, 10, 30
AFTERMATH_SECONDS = 1
TARGETS = {
    "old_league_over_young": ("The league's page with 40 seasons, over that with 4", 2, None),
    "old_club_slowest_move_ms": (
        "The slowest move in ms beside its pages, a merge or a suspension",
        200,
        None,
    ),
}


async def _beside_moves(load: Load, *steps: Awaitable[Any]) -> dict[str, float]:
    load.times, began = [], time.perf_counter()
    await asyncio.gather(*steps)
    seconds = time.perf_counter() - began
    await asyncio.sleep(AFTERMATH_SECONDS)  # for the moves that waited
    return {
        "seconds": round(seconds, 2),
        "slowest_move_ms": round(max(load.times)),
        "memory_mb": load.target.memory_mb(),
    }


async def _run(target: Target, facts: dict[str, Any]) -> dict[str, Any]:
    async def page(club: str) -> float:
        began = time.perf_counter()
        if await request(target.port, facts[club]["league"], facts["cookie"]):
            raise RuntimeError("The league's page leads elsewhere")
        return 1000 * (time.perf_counter() - began)

    async def post(path: str, **form: str) -> None:
        if not await request(target.port, path, facts["cookie"], form):
            raise RuntimeError(f"{path} refused its form")

    async with connected(target), Load(target, EVERY).moving() as load:
        steps = {
            "nothing": await _beside_moves(load),
            "first_ten_pages": await _beside_moves(load, *(page("old") for _ in range(AT_ONCE))),
            "ten_pages": await _beside_moves(load, *(page("old") for _ in range(AT_ONCE))),
            "merge": await _beside_moves(load, post(facts["old"]["merge"])),
            "ten_pages_after": await _beside_moves(load, *(page("old") for _ in range(AT_ONCE))),
            "suspension": await _beside_moves(load, post(facts["suspend"], shown_as="rude", username="rude")),
        }
    turns = [{club: await page(club) for club in ("young", "old")} for _ in range(TURNS)]
    page_ms = {club: round(median(turn[club] for turn in turns), 1) for club in turns[0]}
    return {"steps": steps, "page_ms": page_ms}


def measure(quick: bool) -> dict[str, Any]:
    say("An old club")
    with servers.site(TABLES, "old_club_fill") as target:
        figures = asyncio.run(_run(target, servers.filled("old_club_fill")[1]))
    return {
        "old_league_over_young": round(figures["page_ms"]["old"] / figures["page_ms"]["young"], 2),
        "old_club_slowest_move_ms": max(step["slowest_move_ms"] for step in figures["steps"].values()),
        "old_club": figures,
    }
