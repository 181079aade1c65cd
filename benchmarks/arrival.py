"""A class arrives: forty devices with empty caches go at once from the log-in to their seats.

Each opens its QR card's address or the log-in page, logs in, is led to the front page, opens its table, and
waits for the socket's first push. Chromium first goes that way once for each game, to learn which files each
page fetches. The devices then fetch the same, six at a time over kept connections, from a new server. The
time ends when the last has its seat. The passwords are people's own, since a card's needs no hash.

With MONKEY_BENCHMARK_BESIDE naming a checkout of release 1.0.0, both are measured in turns and compared.
Passwords are hashed at the lowest priority, so that way needs a machine that does nothing else.
"""

import asyncio
import json
import os
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import sync_playwright

from benchmarks import servers
from benchmarks.load import Figures, medians
from benchmarks.scenarios import say
from benchmarks.wire import CSRF, HOST, Socket
from scripts import chromium

DEVICES, CONNECTIONS, RUNS = 40, 6, 3
RETRY_SECONDS = 0.5
WAYS = ("card", "password")
TARGETS = {
    "class_by_card": ("A class's time from QR card to seat, over release 1.0.0's", 0.5, None),
    "class_by_password": ("The same by password", 0.67, None),
}

Pupil = dict[str, Any]
Files = list[list[str]]  # of the log-in, the front page and the table


class Device:
    def __init__(self, port: int) -> None:
        self.port, self.cookies, self.requests = port, {"csrftoken": CSRF}, 0
        self.lines: dict[int, tuple[asyncio.StreamReader, asyncio.StreamWriter]] = {}

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def take_seat(self, pupil: Pupil, files: Files) -> None:
        await self.open(pupil["door"], files[0])
        await self.fetch(
            pupil["door"], form=pupil["form"] | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        )
        await self.open("/", files[1])
        await self.open(f"/tables/{pupil['key']}/", files[2])
        while not await self.is_pushed_to(pupil["key"]):  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        for _, writer in self.lines.values():
            writer.close()

    async def is_pushed_to(self, key: str) -> bool:
        """Not if the server drops the handshake, as when it is far behind. A page then tries again."""
        pushes: asyncio.Queue[bytes] = asyncio.Queue()
        handlers = lambda socket, text: pushes.put_nowait(text), lambda: pushes.put_nowait(b"")
        socket = await Socket.open(self.port, f"/ws/tables/{key}/", self.cookie, *handlers)
        while (push := await pushes.get()) and json.loads(push)["type"] != "table":
            pass
        socket.close()
        return bool(push)

    async def open(self, page: str, files: list[str]) -> None:
        async def fetch_some(line: int, paths: Iterator[str]) -> None:
            for path in paths:
                await self.fetch(path, line)

        await self.fetch(page)
        waiting = iter(files)
        await asyncio.gather(*(fetch_some(line, waiting) for line in range(CONNECTIONS)))

    async def fetch(self, path: str, line: int = 0, form: dict[str, str] | None = None) -> None:
        if line not in self.lines or self.lines[line][0].at_eof():
            self.lines[line] = await asyncio.open_connection(HOST, self.port)
        (reader, writer), body = self.lines[line], urlencode(form or {})
        posted = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: {HOST}:{self.port}\r\n"
            f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip, deflate\r\n"
            f"{posted if form else ''}\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?i)content-length: (\d+)", head)
        if head.split()[1] != ("302" if form else "200") or not length:
            raise RuntimeError(f"{path} answered {head.splitlines()[0]}")
        await reader.readexactly(int(length[1]))
        self.cookies.update(re.findall(r"(?i)set-cookie: *(\w+)=(\w+)", head))
        self.requests += 1


class Site:
    def __init__(self, checkout: Path, browser: Any) -> None:
        self.checkout, self.data = checkout, Path(tempfile.mkdtemp(dir=servers.SCRATCH))
        servers.python("manage.py", "prepare", data=self.data, checkout=checkout)
        fill = Path(__file__).with_name("pupils.py").read_text()  # as text, it imports from that checkout
        self.pupils = json.loads(servers.python("-c", fill, str(DEVICES), data=self.data, checkout=checkout))
        with servers.serving(servers.copy_of(self.data), checkout) as (_, port):
            self.files = {
                (way, pupil["game"]): _files_on_the_way(browser, port, pupil)
                for way in WAYS
                for pupil in self.pupils[way][:8:4]
            }

    async def arrive(self, way: str) -> Figures:
        with servers.serving(servers.copy_of(self.data), self.checkout) as (process, port):
            devices, server = [Device(port) for _ in range(DEVICES)], servers.Target(process, port, [])
            await Device(port).fetch("/")  # the teacher was there first
            began, cpu_began = time.perf_counter(), server.cpu()
            async with asyncio.timeout(300), asyncio.TaskGroup() as group:
                for device, pupil in zip(devices, self.pupils[way], strict=True):
                    group.create_task(device.take_seat(pupil, self.files[way, pupil["game"]]))
            return {
                "seconds": round(time.perf_counter() - began, 2),
                "server_cpu_seconds": round(server.cpu() - cpu_began, 2),
                "requests_each": sum(device.requests for device in devices) / DEVICES,
            }


def _files_on_the_way(browser: Any, port: int, pupil: Pupil) -> Files:
    files: Files = [[]]

    def note(request: Any) -> None:
        path = urlsplit(request.url).path
        if path.startswith("/static/") and not any(path in earlier for earlier in files):
            files[-1].append(path)

    page = browser.new_page(viewport={"width": 360, "height": 640}, base_url=f"http://{HOST}:{port}")
    page.on("request", note)
    page.goto(pupil["door"], wait_until="networkidle")
    for name, value in pupil["form"].items():
        page.fill(f"[name={name}]", value)
    files.append([])
    page.click("main form [type=submit]")
    page.wait_for_url("/", wait_until="networkidle")
    files.append([])
    page.goto(f"/tables/{pupil['key']}/", wait_until="networkidle")
    page.context.close()
    return files


def measure(beside: str) -> dict[str, Any]:
    """Empty without Chromium."""
    if not (path := chromium.find()):
        return {}
    checkouts = {"site": servers.ROOT}
    if beside:
        checkouts["beside"] = Path(beside).resolve()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)
        sites = {name: Site(checkout, browser) for name, checkout in checkouts.items()}
    report: dict[str, Any] = {}
    for way in WAYS:
        say(f"A class arrives by {way}")
        turns = [{name: asyncio.run(site.arrive(way)) for name, site in sites.items()} for _ in range(RUNS)]
        figures = report[way] = {name: medians([turn[name] for turn in turns]) for name in sites}
        if beside:
            report[f"{way}_ratio"] = round(figures["site"]["seconds"] / figures["beside"]["seconds"], 2)
    return report


def part(quick: bool) -> dict[str, Any]:
    figures = measure(os.environ.get("MONKEY_BENCHMARK_BESIDE", ""))
    return {f"class_by_{way}": figures.get(f"{way}_ratio") for way in WAYS} | {"class": figures}
