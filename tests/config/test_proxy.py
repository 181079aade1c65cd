from ipaddress import ip_network

import pytest

from config import environment
from config.proxy import as_the_visitor_sent_it

PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/24")]


def seen(peer, forwarded, proxies=PROXIES, proto="https", kind="http"):
    headers = [(b"x-forwarded-for", line.encode()) for line in forwarded]
    headers.append((b"x-forwarded-proto", proto.encode()))
    scope = {"type": kind, "scheme": "http", "client": [peer, 5000], "headers": headers}
    scope = as_the_visitor_sent_it(scope, proxies)
    return scope["client"][0], scope["scheme"]


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        (["192.0.2.7"], "192.0.2.7"),
        (["2001:db8::7"], "2001:db8::7"),
        (["198.51.100.1, 192.0.2.7"], "192.0.2.7"),
        (["198.51.100.1", "192.0.2.7"], "192.0.2.7"),
        (["10.0.0.9, 192.0.2.7, 10.0.0.5"], "192.0.2.7"),
        (["192.0.2.7, unknown"], "127.0.0.1"),
        ([], "127.0.0.1"),
    ],
)
def test_the_visitor_is_the_last_address_that_is_no_proxy(forwarded, address):
    assert seen("127.0.0.1", forwarded) == (address, "https")


@pytest.mark.parametrize(("peer", "proxies"), [("127.0.0.1", []), ("192.0.2.9", PROXIES)])
def test_nobody_else_is_believed(peer, proxies):
    assert seen(peer, ["192.0.2.7"], proxies) == (peer, "http")


def test_schemes():
    assert seen("127.0.0.1", [], proto="https, http")[1] == "http"
    assert seen("127.0.0.1", [], kind="websocket")[1] == "wss"


def test_the_setting(monkeypatch):
    monkeypatch.delenv("MONKEY_PROXY", raising=False)
    assert environment.proxies("") == environment.proxies("http://monkeys.example.org") == []
    assert environment.proxies("https://monkeys.example.org") == [ip_network("127.0.0.1"), ip_network("::1")]
    monkeypatch.setenv("MONKEY_PROXY", "127.0.0.1, 10.0.0.0/24")
    assert environment.proxies("") == PROXIES
    monkeypatch.setenv("MONKEY_PROXY", "yes")
    with pytest.raises(SystemExit, match="MONKEY_PROXY cannot be used"):
        environment.proxies("")
