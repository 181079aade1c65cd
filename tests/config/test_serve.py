import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

from tests.support.commands import manage, plain_environment
from tests.support.server import ROOT, free_port, is_ready, wait_until

SERVE = [sys.executable, ROOT / "scripts" / "serve"]


@contextmanager
def serving(folder, port):
    env = plain_environment(MONKEY_DATA_DIR="my data")
    with subprocess.Popen(
        [*SERVE, "--port", str(port)], cwd=folder, env=env, stdout=subprocess.PIPE
    ) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_ready(f"http://127.0.0.1:{port}"), 180)
            yield process
        finally:
            process.terminate()


def test_serves_from_any_folder_and_keeps_its_key(tmp_path):
    port, keys = free_port(), []
    for _ in range(2):
        with serving(tmp_path, port) as process:
            assert any(f"http://127.0.0.1:{port}/" in line.decode() for line in process.stdout)
            page = urlopen(f"http://127.0.0.1:{port}/").read().decode()
            script = re.search(r'"(/static/js/site\.\w{12}\.js)"', page)[1]
            assert re.search(rb"news\.\w{12}\.js", urlopen(f"http://127.0.0.1:{port}{script}").read())
            keys.append((tmp_path / "my data" / "secret-key").read_text())
    assert keys[0] == keys[1]


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        env = plain_environment(MONKEY_DATA_DIR=str(tmp_path))
        done = subprocess.run([*SERVE, "--port", port], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(f"Port {port} is in use.")
    assert "Traceback" not in done.stderr


def test_a_worker_on_an_unprepared_site_gets_one_line(tmp_path):
    done = manage(tmp_path, "serve", "--no-prepare", "--port", str(free_port()))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "Run `prepare` first" in line


def test_the_version_is_the_sites_and_not_djangos(tmp_path):
    release = re.fullmatch(r"Monkey League (\S+)\n", manage(tmp_path, "--version").stdout)[1]
    assert f'version = "{release}"' in (ROOT / "pyproject.toml").read_text()
