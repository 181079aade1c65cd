"""The bytes that a phone with an empty cache fetches to show a table."""

from playwright.sync_api import sync_playwright

from benchmarks import servers
from benchmarks.tables import SiteTable
from scripts import chromium

TRANSFERRED = """() => ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def kilobytes() -> dict[str, int] | None:
    """With the headers, and the socket's first push. None without Chromium."""
    if not (path := chromium.find()):
        return None
    sizes = {}
    with servers.site(2) as target, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)
        for game, table in zip(("dance", "coco"), target.tables, strict=True):
            assert isinstance(table, SiteTable)
            url, (name, value) = f"http://127.0.0.1:{target.port}", table.cookies[0].split("=")
            page = browser.new_page(viewport={"width": 360, "height": 640})
            page.context.add_cookies([{"name": name, "value": value, "url": url}])
            frames: list[str | bytes] = []
            page.on(
                "websocket", lambda socket, keep=frames: socket.on("framereceived", lambda f: keep.append(f))
            )
            page.goto(f"{url}/tables/{table.key}/", wait_until="networkidle")
            page.wait_for_selector(".is-my-move")
            sizes[game] = round((page.evaluate(TRANSFERRED) + sum(map(len, frames))) / 1000)
    return sizes
