"""Runs heavy work in other processes. Beside a busy thread, every move would wait for the interpreter.

This is the only module that starts a process. It stands on `anyio.to_process`: the standard library's pool
cannot end one job alone, and leaves a tracker process running for good. It needs no Django.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

Answer = TypeVar("Answer")

CHECK_EVERY_SECONDS = 0.05
# A job goes on for this long although its visitor has left: most pages are done by then, and the process
# can be kept.
GRACE_SECONDS = 1

# Set by `config.visitors` for each request. Jobs that the request starts end when the event is set.
visitor_left: ContextVar[threading.Event | None] = ContextVar("visitor_left", default=None)

_starting = threading.Lock()


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int
    low_priority: bool = False
    ends_with_visitor: bool = True


class JobFailed(Exception):
    """The job's process did not start, died, or was ended."""


class OutOfTime(JobFailed):
    pass


class OutOfMemory(JobFailed):
    pass


class Abandoned(JobFailed):
    pass


def has_visitor_left() -> bool:
    left = visitor_left.get()
    return left is not None and left.is_set()


def run(limits: Limits, function: Callable[..., Answer], *arguments: Any) -> Answer:
    """Returns or raises what the function does in a new process. All of it travels by pickle."""
    process = _Process(limits)
    try:
        return process.run(function, *arguments)
    finally:
        process.end()


@cache
def warm_up() -> None:
    """Loads what the first job would, beside the caller. In a rush of requests that would hold up moves."""

    def load() -> None:
        import psutil  # noqa: F401
        from anyio import from_thread, to_process  # noqa: F401

        with from_thread.start_blocking_portal():  # which loads the rest of anyio
            pass

    threading.Thread(target=load, name="warm-up", daemon=True).start()


class Pool:
    """For frequent jobs: keeps one process for the next, until that has been idle for a while."""

    def __init__(self, limits: Limits, idle_seconds: float) -> None:
        self.limits, self.idle_seconds = limits, idle_seconds
        self._lock = threading.Lock()
        self._idle: tuple[_Process, threading.Timer] | None = None

    def run(self, function: Callable[..., Answer], *arguments: Any) -> Answer:
        """Never waits for another job: if the kept process is busy, it starts one more."""
        process = self._take_idle() or _Process(self.limits)
        try:
            answer = process.run(function, *arguments)
        except BaseException:
            process.end()
            raise
        self._keep(process)
        return answer

    def end_idle(self) -> None:
        if process := self._take_idle():
            process.end()

    def _take_idle(self) -> "_Process | None":
        with self._lock:
            idle, self._idle = self._idle, None
        if idle is None:
            return None
        process, timer = idle
        timer.cancel()
        return process

    def _keep(self, process: "_Process") -> None:
        with self._lock:
            if self._idle is None:
                timer = threading.Timer(self.idle_seconds, self.end_idle)
                timer.daemon = True
                timer.start()
                self._idle = process, timer
                return
        process.end()


class _Process:
    """One of anyio's workers. It has an event loop to itself, since anyio ends a worker with its loop."""

    def __init__(self, limits: Limits) -> None:
        # Megabytes that a site which runs no job is spared.
        import psutil
        from anyio import BrokenWorkerProcess, from_thread, to_process

        from accounts import job_process

        self._limits = limits
        self._failures = (OSError, BrokenWorkerProcess, psutil.Error)
        options: dict[str, Any] = {}
        if sys.platform == "win32":  # Daphne's default there, the selector loop, cannot start a process
            options["loop_factory"] = asyncio.ProactorEventLoop
        with self._reporting_failure(), ExitStack() as stack:
            folder = stack.enter_context(TemporaryDirectory(prefix="monkey-job-", ignore_cleanup_errors=True))
            self._portal = stack.enter_context(from_thread.start_blocking_portal(backend_options=options))
            with _starting, _loading_only_the_job():
                pid = self._portal.call(
                    to_process.run_sync, job_process.prepare, os.getpid(), folder, limits.low_priority
                )
            self._process = psutil.Process(pid)
            self._stack = stack.pop_all()

    def run(self, function: Callable[..., Answer], *arguments: Any) -> Answer:
        from anyio import to_process

        from accounts import job_process

        began = time.monotonic()
        work = partial(job_process.work, self._limits.seconds, function, arguments)
        with self._reporting_failure():
            self._check(seconds=0)
            job = self._portal.start_task_soon(partial(to_process.run_sync, work, cancellable=True))
            try:
                while not wait([job], CHECK_EVERY_SECONDS).done:
                    self._check(time.monotonic() - began)
            finally:
                job.cancel()  # which kills the process, if the job is not done
            answer: Answer
            answer, error, log = job.result()
        sys.stderr.write(log)
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise JobFailed(f"The job was interrupted: {error!r}") from error
        if error:
            raise error
        return answer

    def end(self) -> None:
        self._stack.close()

    def _check(self, seconds: float) -> None:
        """Watching from outside works on every system, and whatever the job is stuck in."""
        limits = self._limits
        if seconds >= limits.seconds:
            raise OutOfTime(f"The job took more than {limits.seconds} s.")
        if self._process.memory_info().rss > limits.megabytes * 1024 * 1024:
            raise OutOfMemory(f"The job needed more than {limits.megabytes} MB.")
        if limits.ends_with_visitor and has_visitor_left() and seconds >= GRACE_SECONDS:
            raise Abandoned("The job's visitor has left.")

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except self._failures as error:
            raise JobFailed(f"The job's process failed: {error!r}") from error


@contextmanager
def _loading_only_the_job() -> Iterator[None]:
    """anyio's worker would run this process's main script again, and import from the current folder."""
    main = vars(sys.modules["__main__"])
    script, was_safe = main.pop("__file__", None), "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if script:
            main["__file__"] = script
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]


def call_on_site(data_dir: Path, language: str | None, call: bytes) -> Any:
    """The job of `accounts.commands`. Importing that module would read the settings too early."""
    import django
    from django.utils.translation import override

    os.environ["MONKEY_DATA_DIR"] = str(data_dir)
    django.setup()
    function, arguments = pickle.loads(call)
    with override(language):
        return function(*arguments)


def run_in_terminal(*python_arguments: str) -> int:
    """For the steps before the site serves. They have no limits: a migration must not be cut short."""
    return subprocess.call([sys.executable, *python_arguments])


def output_of(*command: str) -> str:
    """What a quick program of the system prints. Nothing, if it hangs."""
    try:
        return subprocess.run(command, capture_output=True, timeout=2).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired:
        return ""


def start_module(*module_and_arguments: str, stderr: int | None = None) -> subprocess.Popen[bytes]:
    """One of the site's modules as a program, with pipes and no limits. The site itself uses `run`."""
    from django.conf import settings

    paths = os.pathsep.join(filter(None, [str(settings.CODE_DIR), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *module_and_arguments],
        env={**os.environ, "PYTHONPATH": paths, "MONKEY_DATA_DIR": str(settings.DATA_DIR)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
    )
