from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from config.logs import masked
from tests.support.clubs import Jungle
from tests.support.server import wait_until


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Not Found: /tables/Zq3_x-9KbT2mWv8a/join/", "Not Found: /tables/*/join/"),
        ("Forbidden (CSRF): /card/12/0123456789abcdef01234567/", "Forbidden (CSRF): /card/12/*/"),
        ("Not Found: /calendar/abcdefghijklmnop.ics", "Not Found: /calendar/*"),
        ("uri=/join/?code=BCDFGH clientproto=HTTP/1.1", "uri=/join/?* clientproto=HTTP/1.1"),
        ("path=b'/ws/watch/Zq3_x-9KbT2mWv8a/'>", "path=b'/ws/watch/*/'>"),
        (
            "https://example.org/accounts/password/reset/key/1-cx4-9f/",
            "https://example.org/accounts/password/reset/key/*/",
        ),
        ("Cannot reach redis://me:hunter2@localhost:6379/0", "Cannot reach redis://*@localhost:6379/0"),
        ("Not Found: /api/v1/seasons/7/standings", "Not Found: /api/v1/seasons/7/standings"),
    ],
)
def test_keys_are_masked_and_the_rest_is_kept(line, kept):
    assert masked(line) == kept


def test_the_servers_log_has_the_route_and_not_the_key(site):
    card = Jungle().card
    with suppress(HTTPError):
        urlopen(f"{site.url}/card/{card.pk + 1}/{card.key}/")
    log = wait_until(site.new_log)
    assert f"/card/{card.pk + 1}/*/" in log
    assert card.key not in log
