"""Jobs and side pages under Daphne, with the pages of `tests/support/job_urls.py`."""

import socket
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from tests.support.jobs import has_ended, noted
from tests.support.matches import started
from tests.support.people import people
from tests.support.server import Server, wait_until
from tests.support.sockets import seated

both_kinds = pytest.mark.parametrize("kind", ["apart", "side"])


def server(page_seconds=100):
    return Server(DJANGO_SETTINGS_MODULE="tests.support.job_settings", PAGE_SECONDS=str(page_seconds))


@pytest.fixture
def site(transactional_db):
    with server() as site:
        yield site
        site.assert_no_errors()


def get(site, path, **headers):
    with urlopen(Request(site.url + path, headers=headers), timeout=30) as response:
        return response.read().decode()


def waiting_for(site, path):
    visitor = socket.create_connection(("127.0.0.1", site.port))
    visitor.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return visitor


def is_one_process(site):
    return not psutil.Process(site.process.pid).children(recursive=True)


@both_kinds
def test_a_job_speaks_the_visitors_language_and_logs_and_then_the_site_is_one_process(site, kind):
    pid, words = get(site, f"/{kind}/greet", **{"Accept-Language": "arr"}).split(" ", 1)
    assert int(pid) != site.process.pid
    assert words == "Powder monkey"
    assert "Greeted" in site.new_log()
    wait_until(lambda: is_one_process(site))


@both_kinds
def test_a_hung_job_blocks_no_other_and_ends_when_its_visitor_leaves(site, kind, tmp_path):
    with waiting_for(site, f"/{kind}/hang?note={tmp_path}/note"):
        process, folder = noted(tmp_path / "note")
        assert "Little monkey" in get(site, f"/{kind}/greet")
        assert not has_ended(process)
    wait_until(lambda: is_one_process(site) and not folder.exists())


@both_kinds
@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_a_job_ends_with_the_server(site, kind, end, tmp_path):
    with waiting_for(site, f"/{kind}/hang?note={tmp_path}/note"):
        process, folder = noted(tmp_path / "note")
        getattr(site.process, end)()
        wait_until(lambda: has_ended(process) and not folder.exists())


def test_the_server_stops_while_requests_wait_for_their_turn(site, tmp_path):
    players = people(2)
    with seated(site, started(players), players[0]), ExitStack() as visitors:
        for _ in range(5):
            visitors.enter_context(waiting_for(site, f"/slow?note={tmp_path}/note"))
        wait_until((tmp_path / "note").exists)
        site.process.terminate()
        assert site.process.wait(30) == 0


@pytest.mark.parametrize(
    ("path", "seconds", "cause"), [("/side/hang", 0.5, "took longer"), ("/side/hog", 100, "more memory")]
)
def test_a_side_page_past_a_limit_says_which(transactional_db, path, seconds, cause):
    with server(seconds) as site:
        with pytest.raises(HTTPError) as raised:
            get(site, path)
        assert raised.value.status == 503
        assert cause in raised.value.read().decode()
        assert "Content-Security-Policy" in raised.value.headers
        wait_until(lambda: is_one_process(site))
