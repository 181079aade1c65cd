import ifaddr
import pytest
from django.test import Client

from accounts import network
from tests.support.people import site_owner


@pytest.fixture
def laptop(monkeypatch, settings, tmp_path):
    """What `serve` leaves behind when it is given no host, with a server that only notes where it listens."""
    settings.DATA_DIR = tmp_path
    listener = network.Listener("127.0.0.1", 8000, lambda host: setattr(listener, "host", host))
    monkeypatch.setattr(network, "listener", listener)
    return listener


@pytest.fixture
def connect(monkeypatch):
    """Gives the machine these adapters, as (name, address), and a default route."""

    def connect(*adapters, default=None):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(("::1", 0, 0), 64, name), ifaddr.IP(ip, 24, name)], index)
            for index, (name, ip) in enumerate([("lo", "127.0.0.1"), *adapters])
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(network, "default_route", lambda: default)
        network._addresses.cache_clear()

    yield connect
    network._addresses.cache_clear()


@pytest.fixture
def here():
    return Client(headers={"host": "127.0.0.1:8000"})


@pytest.fixture
def owner(db, laptop, here):
    here.force_login(site_owner().user)
    return here
