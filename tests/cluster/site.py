"""The site as deploy/ describes it: two workers behind nginx, on PostgreSQL and Redis."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import environ
from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler
from websockets.sync.client import connect

from tests.cluster.services import Nginx, Redis, Service
from tests.support.server import ROOT

CLI = [sys.executable, "-m", "config.cli"]
CSRF = "c" * 32


def unit_command(name, port=""):
    """What systemd would run for this unit."""
    line = re.search(r"(?m)^ExecStart=.*/monkey-league ([^;\n]*)", (ROOT / "deploy" / name).read_text())[1]
    return [*CLI, *line.replace("%i", str(port)).split()]


def environment(**values):
    ours = ("DJANGO_", "MONKEY_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in values.items()}


def run(command, env):
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def models_on(url):
    """Points this thread's models at another database than the tests' own."""
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": environ.Env.db_url_config(url)})["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = usual


class Worker(Service):
    def __init__(self, env):
        super().__init__()
        self.command = unit_command("monkey-league@.service", self.port)
        self.options = {"cwd": ROOT, "env": env}

    def is_ready(self):
        try:
            return request(HTTPConnection("127.0.0.1", self.port, timeout=20), "/healthz").status < 400
        except OSError:
            return False


def request(connection, path, form=None, headers=()):
    headers = dict(headers)
    if form is not None:
        usual = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
        headers = usual | {"Content-Type": "application/x-www-form-urlencoded"} | headers
    try:
        connection.request("GET" if form is None else "POST", path, form and urlencode(form), headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


class Cluster:
    def __init__(self, stack, postgres, folder):
        self.postgres, self.database_url = postgres, postgres.new_database("monkey")
        self.redis = stack.enter_context(Redis())
        self.env = {}
        self.workers = [stack.enter_context(Worker(self.env)) for _ in range(2)]
        self.nginx = stack.enter_context(Nginx([worker.port for worker in self.workers], spread=True))
        self.url = f"https://127.0.0.1:{self.nginx.port}"
        self.tls = ssl.create_default_context(cafile=self.nginx.certificate)
        # The client library reads in one thread and writes in another, and hangs on TLS 1.3's late tickets.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

        shipped = dict(re.findall(r"(?m)^(\w+)=(.*)", (ROOT / "deploy/monkey-league.env").read_text()))
        here = {"MONKEY_URL": self.url, "DATABASE_URL": self.database_url, "REDIS_URL": self.redis.url}
        self.env |= environment(**shipped | here | {"MONKEY_DATA_DIR": folder, "MONKEY_WAIT_SCALE": 0})
        shutil.copy(settings.DATA_DIR / "secret-key", folder)  # so that the tests can make sessions
        self.redis.start()
        run(unit_command("monkey-league-prepare.service"), self.env)

        services = [*self.workers, self.nginx]
        for service in services:
            service.launch()
        for service in services:
            service.wait_until_ready()

    def request(self, path, form=None, headers=(), visitor="127.0.0.1"):
        """Through nginx. Another loopback address stands for another visitor."""
        source = (visitor, 0)
        line = HTTPSConnection(
            "127.0.0.1", self.nginx.port, timeout=30, source_address=source, context=self.tls
        )
        return request(line, path, form, {"Origin": self.url, **dict(headers)})

    def socket(self, path, cookie, nginx=None, **options):
        nginx = nginx or self.nginx
        options = {"proxy": None, "max_queue": None, "ping_interval": None, "close_timeout": 1, **options}
        address, headers = f"wss://127.0.0.1:{nginx.port}{path}", {"Cookie": "=".join(cookie)}
        if nginx is not self.nginx:
            self.tls.load_verify_locations(nginx.certificate)
        origin = f"https://127.0.0.1:{nginx.port}"
        return connect(address, ssl=self.tls, origin=origin, additional_headers=headers, **options)

    def new_log(self):
        return "".join(worker.new_log() for worker in self.workers)
