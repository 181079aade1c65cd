"""A Selenium window that is used as a child uses it: by pointing at what is on the screen."""

import os
from pathlib import Path

from selenium.common import TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.matches import TABLET
from tests.support.people import session_cookie

PHONE, TABLET_SCREEN = (450, 700), (768, 1024)

NOTE_ERRORS = """
    window.faults = [];
    addEventListener("error", event => faults.push(event.message));
    addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => faults.push(event.violatedDirective));
"""
# The box of an element that has a size and that a tap on its middle would reach, or null.
REACHABLE = """
    const element = document.querySelector(arguments[0]);
    if (!element) return null;
    const {x, y, width, height} = element.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return width && height && element.contains(hit) ? {x, y, width, height} : null;
"""


class Window:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.run = driver.execute_script

    def open(self, player, path, size):
        self.driver.get(f"{self.url}/healthz")
        for name, value in (session_cookie(player), TABLET):
            self.driver.add_cookie({"name": name, "value": value})
        self.resize(*size)
        self.driver.get(self.url + path)
        self.run(NOTE_ERRORS)

    def resize(self, width, height):
        """Neither engine makes its window narrower than about 450 px."""
        outer = self.driver.get_window_size()
        inner = self.run("return {width: innerWidth, height: innerHeight}")
        self.driver.set_window_size(width, height + outer["height"] - inner["height"])

    def script_errors(self):
        return self.run("return window.faults")

    def _wait(self, script, selector):
        try:
            return WebDriverWait(self.driver, 30, poll_frequency=0.05).until(
                lambda _: self.run(script, selector)
            )
        except TimeoutException:
            self.shoot("failure")
            raise AssertionError(f"{selector} is missing, has no size, or lies under something") from None

    def wait_for(self, selector):
        self._wait("return Boolean(document.querySelector(arguments[0]))", selector)

    def box(self, selector):
        return self._wait(REACHABLE, selector)

    def text(self, selector):
        self.box(selector)
        return self.run("return document.querySelector(arguments[0]).innerText.trim()", selector)

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector):
        self.drag(self.middle(selector))

    def drag(self, start, *way):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for spot in way:
            actions.pointer_action.move_to_location(*spot)
        actions.pointer_action.pointer_up()
        actions.perform()

    def check(self, name):
        """The screen fits, and has no notice for old browsers."""
        self.shoot(name)
        page = "document.documentElement"
        assert self.run(f"return {page}.scrollWidth <= innerWidth && {page}.scrollHeight <= innerHeight + 1")
        assert self.run("return document.querySelector('.old-browser').offsetHeight") == 0

    def shoot(self, name):
        if folder := os.environ.get("MONKEY_SCREENSHOTS"):
            browser, width = self.driver.capabilities["browserName"], self.run("return innerWidth")
            self.driver.save_screenshot(Path(folder) / f"{browser}-{name}-{width}.png")
