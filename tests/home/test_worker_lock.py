"""On whichever database the suite runs."""

import subprocess
import sys
import threading
from contextlib import closing

import pytest
from django.db import connection

from home import worker_lock
from tests.support.server import ROOT, Server, free_port


@pytest.fixture
def take(db, tmp_path):
    if connection.vendor == "sqlite":
        return lambda shared, wait=0.05: worker_lock.lock_file(str(tmp_path / "lock"), shared, wait)
    params = connection.get_connection_params()
    return lambda shared, wait=0.05: worker_lock.lock_advisory(params, shared, wait)


@pytest.mark.parametrize(("first", "second"), [(False, False), (False, True), (True, False)])
def test_a_worker_without_redis_must_be_alone(take, first, second):
    with closing(take(shared=first)), pytest.raises(worker_lock.Taken):
        take(shared=second)


def test_workers_with_redis_share(take):
    with closing(take(shared=True)), closing(take(shared=True)), pytest.raises(worker_lock.Taken):
        take(shared=False)


def test_a_predecessor_on_its_way_out_is_waited_for(take):
    taken = threading.Event()

    def predecessor():
        with closing(take(shared=False)):
            taken.set()
            threading.Event().wait(0.3)

    threading.Thread(target=predecessor).start()
    assert taken.wait(20)
    take(shared=False, wait=20).close()


def test_a_second_server_is_refused_with_the_reason_and_a_successor_is_not(transactional_db):
    with Server() as first:
        command = [sys.executable, "-m", "config.cli", "serve", "--port", str(free_port())]
        second = subprocess.run(command, cwd=ROOT, env=first.env, capture_output=True, text=True, timeout=60)
        assert (second.returncode, second.stderr.strip()) == (1, worker_lock.REASON)
        first.kill()
        first.start()
