"""Times each page, on a site that `benchmarks.past` has filled. Prints JSON."""

import json
import sys
import time
from statistics import quantiles
from typing import Any

import django

django.setup()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import reverse  # noqa: E402

from accounts.models import User  # noqa: E402

REQUESTS = 40


def addresses(viewer: int, club: str, season: int) -> dict[str, str]:
    return {
        "history": reverse("history"),
        "history_filtered": reverse("history") + "?game=coco&outcome=won&page=2",
        "leaderboard": reverse("leaderboard") + "?game=coco",
        "leaderboard_by_rate": reverse("leaderboard") + "?game=dance&variant=classic&by=rate&bots=on&page=9",
        "club_leaderboard": reverse("club_leaderboard", args=[club]),
        "season_leaderboard": reverse("season_leaderboard", args=[club, season]),
        "standings": reverse("leagues:season", args=[club, season]),
        "charts": reverse("charts") + "?game=coco",
        "club_charts": reverse("club_charts", args=[club]),
        "player": reverse("player", args=[viewer]),
    }


def time_page(client: Client, address: str) -> dict[str, float]:
    """Through all the middleware, with a new database connection each time, but without a network."""
    queries: list[str] = []

    def count(execute: Any, sql: str, *arguments: Any) -> Any:
        queries.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(count):
        if (status := client.get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}")
    wall, cpu = [], []
    for _ in range(REQUESTS):
        connection.close()
        began, cpu_began = time.perf_counter(), time.process_time()
        client.get(address, headers={"Accept-Encoding": "gzip"})
        wall.append(time.perf_counter() - began)
        cpu.append(time.process_time() - cpu_began)
    return {"queries": len(queries), "p95_ms": _p95_ms(wall), "cpu_p95_ms": _p95_ms(cpu)}


def _p95_ms(seconds: list[float]) -> float:
    return round(1000 * quantiles(seconds, n=20, method="inclusive")[-1], 1)


def measure(players: int, viewer: int, club: str, season: int) -> dict[str, Any]:
    client = Client()
    client.force_login(User.objects.get(player=viewer))
    pages = {name: time_page(client, address) for name, address in addresses(viewer, club, season).items()}
    return {"players": players, "pages": pages}


if __name__ == "__main__":
    print(json.dumps(measure(**json.loads(sys.argv[1]))))
