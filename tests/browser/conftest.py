import os

import pytest
from playwright.sync_api import sync_playwright

from scripts import chromium
from tests.support.people import session_cookie
from tests.support.screens import PHONE

HOW_TO_GET = (
    "No Chromium found. Install it (on Debian: apt install chromium), or name a Chrome in MONKEY_CHROMIUM."
)


@pytest.fixture(scope="module")
def browser():
    # For the module alone: while Playwright runs, no other test in its thread can run an event loop.
    path = chromium.find()
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)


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
