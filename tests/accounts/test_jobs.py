import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from accounts import jobs
from accounts.commands import CommandFailed, call_apart, run_command, start_module
from leagues.planning import Request, plan_in_subprocess
from tests.support.jobs import data_folder, hang, has_ended, hog, noted
from tests.support.server import ROOT, wait_until

AMPLE = jobs.Limits(seconds=60, megabytes=300)


@pytest.fixture(autouse=True)
def _leaves_no_process():
    before = set(psutil.Process().children())
    yield
    wait_until(lambda: set(psutil.Process().children()) <= before)


def script(folder, code):
    (folder / "script.py").write_text(code)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.Popen([sys.executable, "-P", "script.py"], cwd=folder, env=env, stdout=subprocess.PIPE)


def test_a_job_answers_from_another_process_and_raises_with_its_traceback():
    assert jobs.run(AMPLE, os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="banana") as raised:
        jobs.run(AMPLE, int, "banana")
    assert "Traceback" in raised.value.__notes__[0]


def test_a_job_can_have_low_priority():
    own = os.nice(0)
    assert jobs.run(jobs.Limits(60, 300, low_priority=True), os.nice, 0) == min(19, own + 10)
    assert os.nice(0) == own


@pytest.mark.parametrize("way_out", [os._exit, sys.exit])
def test_a_job_that_exits_has_failed(way_out):
    with pytest.raises(jobs.JobFailed):
        jobs.run(AMPLE, way_out, 3)


def test_a_job_is_ended_when_its_time_is_up():
    with pytest.raises(jobs.OutOfTime):
        jobs.run(jobs.Limits(0.2, 300), hang)


def test_a_job_is_ended_when_it_takes_too_much_memory():
    with pytest.raises(jobs.OutOfMemory):
        jobs.run(AMPLE, hog)


def test_a_hung_job_blocks_no_other_and_leaves_no_files(tmp_path):
    pool = jobs.Pool(AMPLE, idle_seconds=0)
    with ThreadPoolExecutor() as threads:
        hung = threads.submit(pool.run, hang, tmp_path / "note")
        process, folder = noted(tmp_path / "note")
        assert pool.run(abs, -1) == jobs.run(AMPLE, abs, -1) == 1
        assert not hung.done()
        process.kill()
        assert isinstance(hung.exception(), jobs.JobFailed)
    assert not folder.exists()


def test_a_pool_keeps_its_process_for_the_next_job():
    pool = jobs.Pool(AMPLE, idle_seconds=60)
    assert pool.run(os.getpid) == pool.run(os.getpid)
    pool.end_idle()


def test_planning_goes_on_when_its_visitor_has_left(monkeypatch):
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 0)
    left = threading.Event()
    left.set()
    token = jobs.visitor_left.set(left)
    try:
        with pytest.raises(jobs.Abandoned):
            jobs.run(AMPLE, hang)
        assert plan_in_subprocess(Request(range(4), [2]))
    finally:
        jobs.visitor_left.reset(token)


def test_an_orphan_that_holds_the_interpreter_ends_after_its_time(tmp_path):
    code = (
        "from accounts import jobs; from tests.support.jobs import hold_the_interpreter;"
        "jobs.CHECK_EVERY_SECONDS = 60;"  # so that the parent does not end it first
        "jobs.run(jobs.Limits(0.1, 300), hold_the_interpreter, 'note')"
    )
    with script(tmp_path, code) as parent:
        process, folder = noted(tmp_path / "note")
        parent.kill()
    wait_until(lambda: has_ended(process))
    folder.rmdir()


def test_a_job_runs_neither_the_callers_script_nor_files_in_its_folder(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit")
    code = """
import os, sys
if __name__ != "__main__":
    sys.exit()
from leagues.planning import Request, plan_in_subprocess
rounds = plan_in_subprocess(Request(range(4), [2]))
print(len(rounds), "django" in sys.modules, "PYTHONSAFEPATH" in os.environ)
"""
    with script(tmp_path, code) as parent:
        assert parent.stdout.read() == b"1 False False\n"


def test_a_command_that_fails_gives_its_last_words():
    with pytest.raises(CommandFailed, match=r"^There is no folder /no/such\."):
        run_command("backup", "/no/such/site.zip")


def test_a_module_can_still_be_started_with_pipes():
    with start_module("json.tool") as process:
        assert process.communicate(b" 7")[0] == b"7\n"


def test_a_job_works_in_its_callers_data_folder_whatever_the_environment_says(
    settings, monkeypatch, tmp_path
):
    monkeypatch.setenv("MONKEY_TEST_SERVER", "1")  # or the tests' settings would make a folder of their own
    monkeypatch.setenv("MONKEY_DATA_DIR", str(tmp_path))
    assert call_apart(data_folder) == settings.DATA_DIR


def test_a_server_that_stops_does_not_wait_for_the_statistics(tmp_path):
    code = """
import asyncio, django, pathlib
django.setup()
from accounts.commands import call_apart
from stats.derived import background
from tests.support.jobs import hang
background._append = lambda: background.Outcome.NEEDS_REPLAY
background.run_command = lambda *arguments: call_apart(hang, "note")
async def serve():
    background.start()
    while not pathlib.Path("stop").exists():
        await asyncio.sleep(0.01)
asyncio.run(serve())
"""
    with script(tmp_path, code) as parent:
        try:
            process, _folder = noted(tmp_path / "note")
            (tmp_path / "stop").touch()
            wait_until(lambda: parent.poll() == 0 and has_ended(process))
        finally:
            parent.kill()
