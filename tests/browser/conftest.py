import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from scripts import chromium
from tests.support.people import session_cookie
from tests.support.screens import PHONE
from tests.support.server import needs_of, server_for

HOW_TO_GET = (
    "No Chromium found. Install it (on Debian: apt install chromium), or name a Chrome in MONKEY_CHROMIUM."
)
# Fewer processes and threads to wake, and fewer collections of garbage while axe runs.
LIGHTER = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",  # the second is Playwright's own
    "--js-flags=--min-semi-space-size=32 --no-flush-bytecode --single-threaded-gc",
]


@pytest.fixture(scope="package")
def _server_with(django_db_setup):
    """One server at a time, which lasts until a module needs another or a test outside this folder runs."""
    running = {}

    def server_with(needs):
        if needs not in running or running[needs].process.poll() is not None:
            running.clear()
            stack.close()
            running[needs] = stack.enter_context(server_for(*needs))
        return running[needs]

    with ExitStack() as stack:
        yield server_with


@pytest.fixture(scope="module")
def _module_server(request, _server_with):
    return _server_with(needs_of(request.module))


@pytest.fixture(scope="package")
def browser():
    # For this folder alone: while Playwright runs, no other test in its thread can run an event loop.
    shell = "MONKEY_CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    path = shell or chromium.find()  # the same engine without the browser around it is much lighter
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*chromium.FLAGS, *LIGHTER])


@pytest.fixture
def visit(browser, site):
    """Opens a page in a browser context of its own. A script error or a CSP violation fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(player=None, path="/", viewport=PHONE, **options):
        context = browser.new_context(base_url=site.url, viewport=viewport, **options)
        contexts.append(context)
        if player:
            name, value = session_cookie(player)
            context.add_cookies([{"name": name, "value": value, "url": site.url}])
        context.on("weberror", lambda error: faults.append(error.error.stack or error.error.message))
        context.on("console", note)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
