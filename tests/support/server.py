import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from django.db import connection

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return value


def is_ready(url):
    try:
        with urlopen(f"{url}/healthz", timeout=5) as response:
            return response.status == 200
    except OSError:
        return False


def database_url():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    return f"postgres://{db['USER']}:{quote(db['PASSWORD'])}@{db['HOST']}:{db['PORT']}/{db['NAME']}"


class Server:
    """Daphne in a process of its own, on the tests' database."""

    def __init__(self, rolls=(), **env):
        self.rolls = rolls
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": os.environ["DJANGO_SETTINGS_MODULE"],
            "MONKEY_TEST_SERVER": "1",
            "DATABASE_URL": database_url(),
            **env,
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # so that a query on the event loop fails
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self._log_read = 0

    def start(self):
        code = f"from config.server import run; run('127.0.0.1', {self.port})"
        if self.rolls:
            code = f"from tests.support.loaded_die import load; load({self.rolls!r}); {code}"
        self.process = subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, env=self.env, stderr=self.log)
        try:
            wait_until(lambda: self.process.poll() is not None or is_ready(self.url), 180)
        except AssertionError:
            self.kill()
            raise AssertionError(f"The server did not get ready. Its log:\n{self.new_log()}") from None
        assert self.process.poll() is None, self.new_log()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def new_log(self):
        self.log.seek(self._log_read)
        text = self.log.read()
        self._log_read = self.log.tell()
        return text

    def assert_no_errors(self):
        text = self.new_log()
        assert "Traceback" not in text, text

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        self.log.close()


def needs_of(module):
    return getattr(module, "WAIT_SCALE", 0.05), getattr(module, "ROLLS", ())


def server_for(wait_scale, rolls):
    return Server(rolls, MONKEY_WAIT_SCALE=str(wait_scale))
