"""Whether a site gets slower or larger with age."""

import asyncio
import time
from statistics import median
from typing import Any

from benchmarks import servers
from benchmarks.load import Figures, Load, connected, cpu_ratio, in_turns
from benchmarks.scenarios import say
from benchmarks.servers import Target
from benchmarks.wire import request

LARGE_SITE = ("past 100000", "old_matches 20000")
LONG_MATCH_MOVES = 2_000
TURN_SECONDS, TURNS = 1, 7


def idle(seconds: float) -> Figures:
    say("Idle")
    with servers.site(0) as target:
        asyncio.run(request(target.port, "/"))
        time.sleep(2)
        began = target.cpu()
        time.sleep(seconds)
        return {"server_cores": round((target.cpu() - began) / seconds, 4), "memory_mb": target.memory_mb()}


def database_size() -> dict[str, Any]:
    say("An empty database and a large one, in turns")

    async def run(empty: Target, large: Target) -> dict[str, Any]:
        async with connected(empty, large):
            return await _compare(empty=Load(empty), large=Load(large))

    with servers.site(50) as empty, servers.site(50, *LARGE_SITE) as large:
        return asyncio.run(run(empty, large))


def match_length() -> dict[str, Any]:
    """With players who take care not to win. Coco Crazy only, since a dance has 30 rounds at most."""
    say("Young matches and old ones, in turns")

    async def run(target: Target) -> dict[str, Any]:
        young, old = target.tables[1::4], target.tables[3::4]
        async with connected(target), asyncio.timeout(600):
            await asyncio.gather(*(table.play_to(LONG_MATCH_MOVES) for table in old))
            loads = {"young": Load(target, tables=young), "old": Load(target, tables=old)}
            began = {name: _median_move(load) for name, load in loads.items()}
            report = await _compare(**loads)
        if any(table.matches_finished for table in target.tables):
            raise RuntimeError("A match ended, so the old ones are not old")
        for name, load in loads.items():
            report[name] |= {"from_move": began[name], "to_move": _median_move(load)}
        return report

    with servers.site(60, skill=0) as target:
        return asyncio.run(run(target))


def _median_move(load: Load) -> int:
    return round(median(table.counts[0] for table in load.tables))


def soak(matches: int, stretches: int = 10) -> dict[str, Any]:
    """Fifty saturated tables that play rematch after rematch. Then that server in turns with a new one."""

    async def until(target: Target, count: int) -> None:
        async with asyncio.timeout(900):
            while sum(table.matches_finished for table in target.tables) < count:  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    async def run(soaked: Target, new: Target) -> dict[str, Any]:
        figures = []
        async with connected(soaked):
            async with Load(soaked).moving() as load:
                for count in (matches * number // stretches for number in range(1, stretches + 1)):
                    say(f"Soak, up to match {count}")
                    figures.append({"matches": count} | await load.measure(until(soaked, count)))
            async with connected(new):
                async with Load(new).moving():
                    await until(new, 2 * len(new.tables))  # by when their matches end at all sorts of times
                compared = await _compare(3, new=Load(new), soaked=Load(soaked))
        growth = figures[-1]["memory_mb"] / figures[stretches // 2 - 1]["memory_mb"]
        return {"stretches": figures, "memory_end_over_half_way": round(growth, 3), **compared}

    with servers.site(50, skill=0.9) as soaked, servers.site(50, skill=0.9) as new:
        return asyncio.run(run(soaked, new))


async def _compare(seconds: float = TURN_SECONDS, **loads: Load) -> dict[str, Any]:
    report = await in_turns(loads, seconds, TURNS)
    return {**report, "cpu_ratio": cpu_ratio(report)}
