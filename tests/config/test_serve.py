import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener, urlopen

import pytest

from tests.support.commands import manage, plain_environment
from tests.support.people import PASSWORD
from tests.support.server import ROOT, free_port, is_ready, wait_until

SERVE = [sys.executable, ROOT / "scripts" / "serve"]


def double_click(folder, port):
    """Its browser only notes the address that it is given."""
    browser = f"sh -c 'echo $0 >> {folder}/opened' %s"
    env = plain_environment(MONKEY_DATA_DIR="my data", BROWSER=browser)
    return subprocess.Popen(
        [*SERVE, "--open", "--port", str(port)], cwd=folder, env=env, stdout=subprocess.PIPE
    )


@contextmanager
def serving(folder, port):
    """Yields the address that the browser was opened on."""
    (opened := folder / "opened").write_text("")
    with double_click(folder, port) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_ready(f"http://127.0.0.1:{port}"), 180)
            yield wait_until(opened.read_text).strip()
        finally:
            process.terminate()
        printed = process.stdout.read().decode()
    assert f"http://127.0.0.1:{port}/" in printed
    assert "createsuperuser" not in printed


def post(browser, url, **form):
    token = re.search(rb'name="csrfmiddlewaretoken" value="(\w+)"', browser.open(url).read())[1]
    return browser.open(url, urlencode({"csrfmiddlewaretoken": token, **form}).encode()).read()


def test_a_laptops_life_without_a_terminal(tmp_path):
    port, browser, data = free_port(), build_opener(HTTPCookieProcessor()), tmp_path / "my data"
    site = f"http://127.0.0.1:{port}"
    phone = HTTPConnection("127.0.0.2", port, timeout=20)  # this machine too, but not the usual address

    def ask_as_a_phone():
        phone.request("GET", "/healthz")
        return phone.getresponse().read()

    with serving(tmp_path, port) as first_run:
        script = re.search(r'"(/static/js/site\.\w{12}\.js)"', urlopen(site).read().decode())[1]
        assert re.search(rb"news\.\w{12}\.js", urlopen(site + script).read())
        post(browser, first_run, name="Olga", password=PASSWORD, again=PASSWORD)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((phone.host, port))
        post(browser, f"{site}/site/phones/", phones="yes")
        assert b"ok" in ask_as_a_phone()
        post(browser, f"{site}/site/phones/", phones="no")
        with pytest.raises(ConnectionError):  # the line that it had is cut
            ask_as_a_phone()
        phone.close()
        post(browser, f"{site}/site/phones/", phones="yes")

        with double_click(tmp_path, free_port()) as second:
            assert second.wait(120) == 0
        assert (tmp_path / "opened").read_text().split() == [first_run, first_run]
        (data / "restore/site.zip").write_bytes(post(browser, f"{site}/site/backup/"))

    (data / "secret-key").unlink()  # as on a new laptop
    with serving(tmp_path, port) as again:
        assert browser.open(again).url == f"{site}/site/phones/"  # the same key, and still logged in
        assert b"ok" in ask_as_a_phone()
        phone.close()
    assert not list((data / "restore").iterdir())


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
