from contextlib import ExitStack
from urllib.request import Request, urlopen

import psutil
from django.urls import reverse

from config.side_pages import FROM_TABLES
from tests.support.matches import started
from tests.support.people import people, session_cookie
from tests.support.server import wait_until
from tests.support.sockets import seated


def test_a_busy_site_has_its_statistics_drawn_by_a_process_that_ends_with_it(site):
    mira, jonas = people(2)
    server = psutil.Process(site.process.pid)

    def history():
        request = Request(site.url + reverse("history"), headers={"Cookie": "=".join(session_cookie(mira))})
        with urlopen(request) as response:
            return response.read(), set(response.headers["Content-Security-Policy"].split("; "))

    usual = history()
    assert b"Mira" in usual[0]
    assert not server.children()
    with ExitStack() as stack:
        for _ in range(FROM_TABLES):
            stack.enter_context(seated(site, started([mira, jonas], pace="relaxed"), mira))
        assert history() == usual
        [first] = server.children()

        first.kill()
        assert history() == usual, "drawn by the server itself"
        assert history() == usual
        [second] = server.children()
        site.kill()
    wait_until(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)
