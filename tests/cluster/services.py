"""PostgreSQL, Redis and nginx, each in a temporary folder and on a free loopback port.

    python -m tests.cluster.services COMMAND...

runs a command, such as scripts/test, with DATABASE_URL set to a PostgreSQL that lasts as long as it does.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.support.server import ROOT, free_port, wait_until

HOW_TO = "On Debian or Ubuntu: apt install postgresql redis-server nginx caddy openssl systemd"


def program(name):
    """Debian keeps PostgreSQL's programs off the path, and nginx off that of ordinary users."""
    versions = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*versions, os.environ["PATH"], "/usr/sbin"]))


def need(*names):
    if missing := [name for name in names if not program(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Needs {', '.join(missing)}. {HOW_TO}")


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text, f"{old} is no longer in the file"
        text = text.replace(old, str(new))
    return text


class Service:
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="monkey-cluster-"))
        self.port = free_port()
        self.options = {"cwd": self.folder}
        self.process = None
        self._log_read = 0

    def launch(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)

    def wait_until_ready(self):
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), 120)
        assert self.process.poll() is None, self.new_log()

    def start(self):
        self.launch()
        self.wait_until_ready()

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def new_log(self):
        text = (self.folder / "log").read_text()
        new, self._log_read = text[self._log_read :], len(text)
        return new

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        shutil.rmtree(self.folder)


class PostgreSQL(Service):
    stop_signal = signal.SIGQUIT  # no checkpoint: the next start recovers as from a crash

    def __init__(self):
        super().__init__()
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "postgres")
            self.options["user"] = "postgres"
        initdb = [program("initdb"), "data", "-U", "monkey", "-A", "trust", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self.options)
        self.command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.command += ["-c", "fsync=off"]  # the tests end processes, and never the machine

    def url(self, name="postgres"):
        return f"postgres://monkey@127.0.0.1:{self.port}/{name}"

    def new_database(self, name):
        with psycopg.connect(self.url(), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def is_ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--save", ""]


NGINX_MAIN = """
daemon off;
pid nginx.pid;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    access_log off;
    add_header X-Worker $upstream_addr always;
    include site.conf;
}
"""


class Nginx(Service):
    """Runs deploy/nginx.conf, with other ports and a certificate of its own."""

    stop_signal = signal.SIGTERM

    def __init__(self, worker_ports, spread=False):
        super().__init__()
        self.folder.chmod(0o755)  # under root, its workers run as nobody
        self.plain_port = free_port()
        self.certificate = self.folder / "fullchain.pem"
        request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
        request += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        subprocess.run(
            [program("openssl"), *request.split()], check=True, capture_output=True, **self.options
        )
        changes = {
            "127.0.0.1:8001 ": f"127.0.0.1:{worker_ports[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{worker_ports[1]} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/monkeys.example.org": self.folder,
        }
        if spread:  # nothing may depend on a table's seats meeting at one worker
            changes["hash $monkey_league_route consistent;"] = "least_conn;"
        (self.folder / "site.conf").write_text(replaced((ROOT / "deploy/nginx.conf").read_text(), changes))
        (self.folder / "nginx.conf").write_text(NGINX_MAIN)
        self.command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


if __name__ == "__main__":
    if not program("initdb"):
        sys.exit(f"PostgreSQL is not installed. {HOW_TO}")
    with PostgreSQL() as postgres:
        postgres.start()
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url()}))
