import asyncio
import subprocess
import sys
import threading
from functools import partial

import pytest

from accounts import jobs
from config import log_in_queue
from config.side_pages import FROM_TABLES
from tests.support.commands import plain_environment
from tests.support.server import ROOT

LOG_IN = {"method": "POST", "path": "/accounts/login/"}


@pytest.fixture(autouse=True)
def two_places(monkeypatch):
    monkeypatch.setattr(log_in_queue, "_places", asyncio.Semaphore(2))
    monkeypatch.setattr(log_in_queue, "PATIENCE_SECONDS", 60)


@pytest.mark.parametrize(
    ("scope", "tables", "at_once"),
    [
        (LOG_IN, FROM_TABLES, 2),
        (LOG_IN, FROM_TABLES - 1, 6),
        (LOG_IN | {"method": "GET"}, FROM_TABLES, 6),
        (LOG_IN | {"path": "/accounts/logout/"}, FROM_TABLES, 6),
    ],
)
def test_only_the_log_ins_of_a_busy_site_queue_and_they_keep_their_order(scope, tables, at_once):
    inside, counts, order = set(), [], []

    async def respond(number):
        inside.add(number)
        order.append(number)
        await asyncio.sleep(0)
        counts.append(len(inside))
        inside.remove(number)

    async def six_arrive():
        await asyncio.gather(*(log_in_queue.admit(scope, tables, partial(respond, n)) for n in range(6)))

    asyncio.run(six_arrive())
    assert max(counts) == at_once
    assert order == list(range(6))


def test_log_ins_that_hang_hold_up_no_other_and_are_still_answered(monkeypatch):
    monkeypatch.setattr(log_in_queue, "PATIENCE_SECONDS", 0.01)
    answered = []

    async def five_arrive():
        all_inside = asyncio.Barrier(5)

        async def respond():
            answered.append(await all_inside.wait())

        async with asyncio.timeout(30):
            await asyncio.gather(*(log_in_queue.admit(LOG_IN, FROM_TABLES, respond) for _ in range(5)))

    asyncio.run(five_arrive())
    assert len(answered) == 5


def test_a_log_in_that_fails_gives_up_its_place():
    async def fail():
        raise OSError

    async def three_fail():
        for _ in range(3):
            with pytest.raises(ExceptionGroup):
                await asyncio.wait_for(log_in_queue.admit(LOG_IN, FROM_TABLES, fail), 30)

    asyncio.run(three_fail())
    assert not log_in_queue._places.locked()


def test_stopping_reaches_the_log_ins_inside_and_starts_none_that_waits():
    started, stopped = [], []

    async def stop_three():
        two_inside = asyncio.Barrier(3)

        async def respond(number):
            started.append(number)
            try:
                await two_inside.wait()
                await asyncio.Event().wait()
            finally:
                stopped.append(number)

        async with asyncio.timeout(30):
            log_ins = [
                asyncio.create_task(log_in_queue.admit(LOG_IN, FROM_TABLES, partial(respond, n)))
                for n in range(3)
            ]
            await two_inside.wait()
            for log_in in log_ins:
                log_in.cancel()
            await asyncio.wait(log_ins)
        assert all(log_in.cancelled() for log_in in log_ins)
        assert started == sorted(stopped) == [0, 1]

    asyncio.run(stop_three())
    assert not log_in_queue._places.locked()


def test_a_visitor_who_leaves_the_queue_costs_no_hash():
    served = []

    async def log_in(name, left):
        async def respond():
            served.append(name)

        jobs.visitor_left.set(left)
        await log_in_queue.admit(LOG_IN, FROM_TABLES, respond)

    async def two_wait():
        gone = threading.Event()
        async with asyncio.TaskGroup() as group, log_in_queue._places, log_in_queue._places:
            group.create_task(log_in("leaves", gone))
            group.create_task(log_in("stays", threading.Event()))
            await asyncio.sleep(0)
            gone.set()

    asyncio.run(two_wait())
    assert served == ["stays"]


THROUGH_THE_SITE = f"""
import asyncio
from config import asgi

async def admit(scope, tables_in_play, respond):
    print(scope["path"], tables_in_play)

asgi.log_in_queue.admit, asgi.rooms.count = admit, lambda: 77
asgi.background.start = asgi.statistics.start = lambda: None
asyncio.run(asgi.application({LOG_IN | {"type": "http", "headers": []}}, asyncio.Queue().get, None))
"""


def test_the_sites_log_ins_go_through_the_queue(tmp_path):
    env = plain_environment(DJANGO_SETTINGS_MODULE="config.settings", MONKEY_DATA_DIR=tmp_path)
    printed = subprocess.check_output(
        [sys.executable, "-c", THROUGH_THE_SITE], cwd=ROOT, env=env, text=True, timeout=60
    )
    assert printed == "/accounts/login/ 77\n"
