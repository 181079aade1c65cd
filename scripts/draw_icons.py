"""Draws the home screen's icons from the logo, since iOS takes no SVG: python -m scripts.draw_icons"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts import chromium

ART = Path(__file__).resolve().parents[1] / "static" / "art"
# The margin keeps the face whole where Android cuts the icon round.
PAGE = '<body style="margin: 15%; background: #ffd23f; overflow: hidden">{logo}</body>'


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS).new_page()
        page.set_content(PAGE.format(logo=(ART / "logo.svg").read_text()))
        for size in (180, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=ART / f"icon-{size}.png")


if __name__ == "__main__":
    main()
