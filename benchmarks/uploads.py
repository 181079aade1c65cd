"""Whether a large post holds up moves.

Ten tables each move ten times a second. Beside them, a visitor with no account posts to the log-in page as
fast as loopback carries it: five files of 11 MB, which are allowed and parsed, and then one of 300 MB, which
is refused. The figures are the longest move of each stretch, and how far the server's memory rose. Before the
tables are seated, it takes the CPU that the event loop spends on one upload: other load changes that little.
"""

import asyncio
import socket
import time
from collections.abc import Awaitable
from typing import Any

from benchmarks import servers
from benchmarks.load import Load, connected
from benchmarks.scenarios import say
from benchmarks.wire import CSRF, HOST

TARGETS = {
    "upload_longest_move_ms": ("Longest move in ms beside uploads of 11 MB", 200, 50),
    "oversized_post_mb": ("Memory in MB for a post of 300 MB", 30, 5),
}
MEGABYTE = b"Mira Okafor,2019\n".ljust(32) * 32 * 1024


def measure(quick: bool) -> dict[str, Any]:
    say("10 tables beside large posts")
    with servers.site(10) as target:
        _post(target.port, 0, times=1, status=200)  # which loads the page's templates
        before = _loop_cpu(target)
        _post(target.port, 11, times=5, status=200)
        figures: dict[str, Any] = {"loop_cpu_ms_per_upload": round(1000 * (_loop_cpu(target) - before) / 5)}
        figures |= asyncio.run(_beside_moves(target))
    return {
        "upload_longest_move_ms": figures["allowed"]["longest_move_ms"],
        "oversized_post_mb": figures["oversized"]["more_mb"],
        "large_posts": figures,
    }


def _loop_cpu(target: servers.Target) -> float:
    first = min(target.process.threads(), key=lambda thread: thread.id != target.process.pid)
    return float(first.user_time + first.system_time)


async def _beside_moves(target: servers.Target) -> dict[str, Any]:
    async def stretch(work: Awaitable[object]) -> dict[str, float]:
        load.times, task = [], asyncio.ensure_future(work)
        before = peak = target.process.memory_info().rss
        while not (await asyncio.wait([task], timeout=0.005))[0]:
            peak = max(peak, target.process.memory_info().rss)
        task.result()
        return {"longest_move_ms": round(max(load.times)), "more_mb": round((peak - before) / 1e6)}

    def posting(megabytes: int, times: int, status: int) -> Awaitable[None]:
        return asyncio.to_thread(_post, target.port, megabytes, times, status)

    async with connected(target), Load(target, every=0.1).moving() as load:
        return {
            "quiet": await stretch(asyncio.sleep(2)),
            "allowed": await stretch(posting(11, times=5, status=200)),
            "oversized": await stretch(posting(300, times=1, status=413)),
        }


def _post(port: int, megabytes: int, times: int, status: int) -> None:
    opening = b'--x\r\nContent-Disposition: form-data; name="file"; filename="names.csv"\r\n\r\n'
    pieces = [opening, *[MEGABYTE] * megabytes, b"\r\n--x--\r\n"]
    head = (
        f"POST /accounts/login/ HTTP/1.1\r\nHost: {HOST}\r\nCookie: csrftoken={CSRF}\r\n"
        f"X-CSRFToken: {CSRF}\r\nContent-Type: multipart/form-data; boundary=x\r\n"
        f"Content-Length: {sum(map(len, pieces))}\r\n\r\n"
    )
    for _ in range(times):
        with socket.create_connection((HOST, port), timeout=60) as line, line.makefile("rb") as answer:
            for piece in (head.encode(), *pieces):
                line.sendall(piece)
            if int((first := answer.readline()).split()[1]) != status:
                raise RuntimeError(f"A post of {megabytes} MB was answered with {first!r}")
        time.sleep(0.3)  # so that a move that was held up is counted in this stretch
