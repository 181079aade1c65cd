"""A real server, under Windows' limit on sockets, macOS's on open files, and a cap on its memory."""

import random
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from config import capacity
from leagues.files import limits
from tests.support.matches import started
from tests.support.people import club_with, person, session_cookie
from tests.support.server import ROOT, Server, wait_until
from tests.support.sockets import seated

pytestmark = pytest.mark.sqlite_only

MB = 1024 * 1024
UPLOAD, FORM = "multipart/form-data; boundary=x", "application/x-www-form-urlencoded"

# Python loads this before all else. Its select() gives up as CPython's does on Windows.
AS_ON_WINDOWS = """
import selectors, sys
sys.path.insert(0, "")
from config import capacity

class Selector(selectors.PollSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Selector
sys.platform, real = "win32", sys.platform
most, sys.platform = capacity.most_connections(), real
capacity.most_connections = lambda: most
"""


@pytest.fixture(scope="module")
def _module_server(django_db_setup, tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    (folder / "sitecustomize.py").write_text(AS_ON_WINDOWS)
    with Server(PYTHONPATH=str(folder)) as server:
        yield server


@pytest.fixture
def capped(site):
    """The test fails if the server's memory ever grows by 30 MB, and its writable memory cannot by 200."""
    urlopen(f"{site.url}/accounts/login/").close()
    process, facts = psutil.Process(site.process.pid), Path(f"/proc/{site.process.pid}")
    usual = process.rlimit(resource.RLIMIT_DATA)
    process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 200 * MB, usual[1]))
    (facts / "clear_refs").write_text("5")  # forgets the peak so far
    before = process.memory_info().rss
    yield site
    process.rlimit(resource.RLIMIT_DATA, usual)
    peak = 1024 * int((facts / "status").read_text().partition("VmHWM:")[2].split()[0])
    assert peak - before < 30 * MB


def connect(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=20)


def begin_post(line, *headers):
    line.sendall("\r\n".join(["POST /accounts/login/ HTTP/1.1", "Host: site", *headers, "\r\n"]).encode())


def answer_on(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, response.read().decode(), response.will_close


def ask(line):
    line.sendall(b"GET /healthz HTTP/1.1\r\nHost: site\r\n\r\n")
    return answer_on(line)


@pytest.mark.parametrize("kind", [UPLOAD, FORM])
def test_a_declared_length_is_refused_before_its_body_and_the_sender_may_finish(capped, kind):
    with connect(capped) as line:
        begin_post(line, f"Content-Type: {kind}", f"Content-Length: {300 * MB}", "Expect: 100-continue")
        status, page, _ = answer_on(line)
        for _ in range(300):
            line.sendall(b"x" * MB)
        assert line.recv(100) == b""
    assert status == 413
    assert f"A file may have {limits.MAX_BYTES // MB} MB" in page
    assert f"pasted {limits.MAX_PASTED_BYTES // MB} MB" in page


@pytest.mark.parametrize(("kind", "megabytes"), [(UPLOAD, 14), (FORM, 3)])
def test_a_body_without_a_length_is_refused_before_its_end(capped, kind, megabytes):
    chunk = b"%x\r\n%s\r\n" % (MB, b"x" * MB)
    with connect(capped) as line:
        begin_post(line, f"Content-Type: {kind}", "Transfer-Encoding: chunked")
        line.sendall(chunk * megabytes)
        assert answer_on(line)[0] == 413
        line.sendall(chunk * 60 + b"0\r\n\r\n")
        assert line.recv(100) == b""


def test_a_sockets_handshake_has_no_body(site):
    with connect(site) as line:
        begin_post(line, "Upgrade: WebSocket", "Content-Length: 1")
        assert answer_on(line)[0] == 413


def test_the_largest_import_arrives_whole_and_one_above_it_gets_its_forms_answer(capped, settings):
    club = club_with(owner := person())
    headers = {
        "Cookie": f"{'='.join(session_cookie(owner))}; csrftoken={'c' * 32}",
        "X-CSRFToken": "c" * 32,
        "Content-Type": MULTIPART_CONTENT,
    }

    def upload(data):
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("names.csv", data)})
        line = HTTPConnection("127.0.0.1", capped.port, timeout=20)
        line.request("POST", reverse("files:import_roster", args=[club.slug]), body, headers)
        with closing(line), line.getresponse() as response:
            return response.getheader("Location"), response.read().decode()

    assert "The file is larger than 10 MB" in upload(b"a\n" * (6 * MB))[1]
    data = random.Random(1).randbytes(limits.MAX_BYTES)
    token = upload(data)[0].strip("/").rpartition("/")[2]
    assert (settings.DATA_DIR / "uploads" / token).read_bytes() == data


def test_past_what_select_takes_newcomers_are_turned_away_and_the_site_stays_up(site):
    def open_connections():
        return len([each for each in psutil.Process(site.process.pid).net_connections() if each.raddr])

    def add(count):
        """In batches, since the listener's queue is short."""
        for _ in range(count):
            lines.append(stack.enter_context(connect(site)))
            if len(lines) % 40 == 0 and len(lines) < capacity.MOST_ON_WINDOWS:
                wait_until(lambda: open_connections() > len(lines))

    match = started([player := person()], bots=["easy"])
    with seated(site, match, player) as table, ExitStack() as stack:
        lines = []
        add(300)
        status, _, will_close = ask(lines.pop(0))
        assert (status, will_close) == (200, True)
        add(180)
        status, page, _ = ask(lines.pop())
        assert status == 503
        assert "as many devices as its computer can take" in page
        add(20)
        for _ in range(100):
            with suppress(ConnectionResetError):
                assert stack.enter_context(connect(site)).recv(1) == b""
        table.move("roll")
        assert table.receive("table")["events"]
    wait_until(lambda: open_connections() < 10)
    with connect(site) as line:
        status, _, will_close = ask(line)
    assert (status, will_close) == (200, False)


@pytest.mark.parametrize(("hard", "most"), [(1000, 750), (256, 192)])
def test_the_limit_on_open_files_is_raised_as_far_as_it_goes(hard, most):
    code = (
        f"import resource, socket; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}));"
        "from config import capacity;"
        "print(len([socket.socket() for _ in range(capacity.most_connections())]))"
    )
    assert int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)) == most


def test_macos_gets_what_it_allows_of_an_infinite_limit(monkeypatch):
    def set_limit(which, limits):
        if limits[0] > 10_240:
            raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr(resource, "getrlimit", lambda which: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    assert capacity.most_connections() == 7680


RUSH = """
import asyncio, itertools, socket
from config.limited_daphne import Server
from accounts import network
from config import listening

async def rush(address):
    callers.extend(socket.create_connection(address) for _ in range(100))
    taken = [len(server.factory.protocols)]
    while taken[-1] < len(callers):
        await asyncio.sleep(0)
        taken.append(len(server.factory.protocols))
    print(max(after - before for before, after in itertools.pairwise(taken)))

async def count(address):
    await rush(address)
    network.listener = network.Listener("elsewhere", address[1])
    await asyncio.to_thread(listening.move, address[0])
    await rush(address)
    server.stop()

def ready():
    server.counting = asyncio.get_event_loop().create_task(count(server.listening_addresses[0]))

callers = []
server = Server(None, 1000, endpoints=["tcp:port=0:interface=127.0.0.1:backlog=128"], ready_callable=ready)
server.run()
"""


def test_a_rush_of_connections_is_taken_a_few_at_a_time_also_after_a_move():
    run = subprocess.run([sys.executable, "-c", RUSH], cwd=ROOT, capture_output=True, text=True, timeout=180)
    assert run.stdout == "16\n16\n", run.stderr
