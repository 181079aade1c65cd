import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections


@pytest.fixture
def run_async():
    """Runs a coroutine on the test's connection, in another thread: Playwright may have a loop here."""
    connection = connections["default"]

    async def on_that_connection(coroutine):
        connections["default"] = connection
        async with asyncio.timeout(60):
            await coroutine

    def run(coroutine):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, on_that_connection(coroutine)).result()

    connection.inc_thread_sharing()
    yield run
    connection.dec_thread_sharing()
