"""How smoothly a slow device animates: the share of frames that take over 33 ms.

Chromium, with no GPU and its CPU slowed six times, plays at a real table of four with the clock running.
A frame is the time between two calls of requestAnimationFrame, so one missed refresh at 60 Hz already counts.
A swap and a turn count for as long as their pieces move. A drag takes a hand of the monkey round in circles.

The window is a phone's. Here software puts the layers together, which a device leaves to its GPU, and in
a larger window that would be all that is measured.
"""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks import servers
from scripts import chromium

SLOWER, LONG_FRAME_MS, REPEATS = 6, 33, 4
SERVER = (
    "from tests.support.loaded_die import load; load(('arrows', 'turn')); "
    "from config.server import run; run('127.0.0.1', PORT)"
)
# Sorts the length of each frame by what moved in it. The animation of a swap or a turn is on a coconut.
RECORD = """() => {
    window.lengths = {swap: [], turn: [], drag: []};
    let moving = null, before = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...all) {
        const animation = animate.apply(this, all);
        if (this.matches('.turntable, .nut') && !moving) {
            moving = this.matches('.nut') ? 'swap' : 'turn';
            animation.finished.then(() => moving = null);
        }
        return animation;
    };
    document.querySelector('.workshop')?.addEventListener('pointerdown', () => moving = 'drag');
    requestAnimationFrame(function frame(now) {
        lengths[moving]?.push(now - before);
        before = now;
        requestAnimationFrame(frame);
    });
}"""


@contextmanager
def recording(page: Page, lengths: dict[str, list[float]]) -> Iterator[None]:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    page.evaluate(RECORD)
    yield
    for name, frames in page.evaluate("lengths").items():
        lengths.setdefault(name, []).extend(frames)
    page.close()


def play_coco(page: Page, rolls: int) -> None:
    """Whatever is asked, until so many rolls are played out."""
    while True:
        prompt = page.locator(".table.is-my-move").get_attribute("data-prompt")
        kind = (
            "uncover"
            if page.locator("#cover button").count()
            else page.locator("#ask").get_attribute("data-kind")
        )
        if kind == "roll" and (rolls := rolls - 1) < 0:
            return
        if kind in ("look", "swap"):
            for number in (0, 3) if kind == "swap" else (0,):
                page.locator(".nut").nth(number).click()
        else:
            page.click(
                {"uncover": "#cover button", "roll": "button#die", "close": "#ask .primary"}[str(kind)]
            )
        page.wait_for_selector(f'.table:not([data-prompt="{prompt}"])')


def drag_in_circles(page: Page) -> None:
    box = page.locator(".handle:not(.middle)").first.bounding_box()
    assert box
    x, y, radius = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 60
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(60 * REPEATS):  # Chromium takes one move for each frame
        angle = step / 60 * math.tau
        page.mouse.move(x + radius * math.sin(angle), y + radius * (math.cos(angle) - 1))


def long_frames() -> dict[str, Any] | None:
    """None without Chromium."""
    if not (path := chromium.find()):
        return None
    template, made = servers.filled("frames_fill")
    lengths: dict[str, list[float]] = {}
    server = servers.running([sys.executable, "-c", SERVER], servers.copy_of(template), MONKEY_WAIT_SCALE="1")
    with server as (_, port), sync_playwright() as playwright:
        url = f"http://127.0.0.1:{port}"
        browser = playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)
        context = browser.new_context(base_url=url, viewport={"width": 360, "height": 640})
        context.add_cookies(
            [{"name": name, "value": value, "url": url} for name, value in made["cookies"].items()]
        )

        page = context.new_page()
        page.goto(made["addresses"]["dance"])
        page.locator("#cards [aria-disabled=false]").first.click()
        page.wait_for_selector(".bender > .monkey")
        with recording(page, lengths):
            drag_in_circles(page)

        page = context.new_page()
        page.goto(made["addresses"]["coco"])
        play_coco(page, rolls=0)
        with recording(page, lengths):
            play_coco(page, rolls=2 * REPEATS)
    return {
        name: {
            "frames": len(frames),
            "percent_long": round(100 * sum(ms > LONG_FRAME_MS for ms in frames) / len(frames), 1),
            "longest_ms": round(max(frames)),
        }
        for name, frames in lengths.items()
    }
