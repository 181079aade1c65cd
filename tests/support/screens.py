"""What every screen must satisfy."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # the themes differ in nothing but colours
RUN_AXE = """async options => {
    // Or axe would judge a colour that is halfway between the themes.
    document.getAnimations().forEach(each => each.transitionProperty && each.finish());
    return {violations: (await axe.run(options)).violations};
}"""

expect.set_options(timeout=20_000)


def shoot(page, name):
    """Saves a picture, if MONKEY_SCREENSHOTS names a folder."""
    if folder := os.environ.get("MONKEY_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True)


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        # Sent this way, it is compiled once for all the pages of a tab.
        page.context.new_cdp_session(page).send("Runtime.evaluate", {"expression": AXE_SCRIPT})
    for theme, rules in (("dark", COLOUR_RULES), ("light", WCAG)):
        page.emulate_media(color_scheme=theme)
        # To preload, axe copies imported style sheets into inline ones, which the policy rightly blocks.
        options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
        results = AxeResults(page.evaluate(RUN_AXE, options))
        assert not results.violations_count, f"{theme}: {results.generate_report()}"


def check_page(page, name):
    """An ordinary page: accessible in both themes, and no wider than the screen."""
    page.wait_for_load_state()
    shoot(page, name)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
    assert_accessible(page)


def assert_fits_and_can_be_tapped(page):
    """A table: nothing scrolls, and each control is on the screen and 44 px or more."""
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), "the table scrolls"
    faults = page.evaluate(
        """() => [...document.querySelectorAll('a, summary, button:enabled, [role=button], [role=slider]')]
            .filter(control => control.checkVisibility({visibilityProperty: true}))
            .filter(control => !control.closest('[inert]'))
            .filter(control => {
                const box = control.getBoundingClientRect();
                return Math.min(box.width, box.height) < 43.5 || box.left < -1 || box.top < -1
                    || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
            }).map(control => control.outerHTML.slice(0, 150))"""
    )
    assert not faults
