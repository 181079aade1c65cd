import ctypes
import re
import sys
from types import SimpleNamespace

import pytest
from django.test import Client

from accounts import jobs, network
from tests.support.people import PASSWORD

PAGE = "/site/phones/"
SCHOOL, VIRTUALBOX = ("Wi-Fi", "10.20.3.7"), ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")
HOTSPOT, CABLE = ("en0", "172.20.10.2"), ("en5", "192.168.0.9")


def shown(client):
    found = re.search(r"<strong>(http://\S+)</strong>", client.get(PAGE, headers={"hx-request": "true"}).text)
    return found and found[1]


@pytest.mark.parametrize(
    ("other", "room", "default"),
    [
        (VIRTUALBOX, SCHOOL, 2),  # Windows gives an index
        (VIRTUALBOX, SCHOOL, None),  # a router without internet may give no route
        (("docker0", "172.17.0.1"), HOTSPOT, None),
        (CABLE, HOTSPOT, "en0"),
        (("utun4", "10.8.0.2"), HOTSPOT, "utun4"),
        (("WireGuard Tunnel", "192.168.9.2"), SCHOOL, 1),
        (CABLE, ("Hyper-V Virtual Ethernet Adapter", "10.1.1.4"), 2),
        (("eth0", "169.254.3.3"), SCHOOL, "eth0"),
    ],
)
def test_the_rooms_network_comes_first(connect, other, room, default):
    connect(other, room, default=default)
    assert network.addresses()[0].ip == room[1]


def test_each_systems_routing_table_is_read(monkeypatch, tmp_path):
    (table := tmp_path / "route").write_text(
        "Iface Destination Gateway Flags RefCnt Use Metric Mask\n"
        "tun0 00000000 0100080A 0003 0 0 0 00000080\n"
        "eth0 00000000 0100A8C0 0003 0 0 1000 00000000\n"
        "wlan0 00000000 0103140A 0003 0 0 600 00000000\n"
    )
    monkeypatch.setattr(network, "LINUX_ROUTES", table)
    monkeypatch.setattr(jobs, "output_of", lambda *_: "    gateway: 10.20.3.1\n  interface: en0\n")
    windows = SimpleNamespace(GetBestInterface=lambda _, index: setattr(index._obj, "value", 12))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(iphlpapi=windows), raising=False)
    for system, adapter in {"linux": "wlan0", "darwin": "en0", "win32": 12}.items():
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", system)
            assert network.default_route() == adapter


def test_the_answer_takes_effect_is_kept_and_can_be_changed(owner, laptop, connect):
    connect(SCHOOL)
    assert "May phones and tablets join?" in owner.get(PAGE).text
    owner.post(PAGE, {"phones": "yes"})
    assert (laptop.host, network.choices().phones) == ("0.0.0.0", True)
    assert shown(owner) == "http://10.20.3.7:8000/"
    assert "keep devices apart" in owner.get(PAGE).text
    owner.post(PAGE, {"phones": "no"})
    assert (laptop.host, network.choices().phones, network.url_for_phones()) == ("127.0.0.1", False, "")
    assert "Let them join" in owner.get(PAGE).text


def test_a_move_that_fails_is_named_and_not_kept(owner, laptop):
    def taken(host):
        raise OSError("Address already in use")

    laptop.move = taken
    assert "already in use" in owner.post(PAGE, {"phones": "yes"}, follow=True).text
    assert network.choices().phones is None


def test_neither_a_phone_nor_the_page_overrules_the_start(owner, laptop):
    owner.post(PAGE, {"phones": "yes"}, REMOTE_ADDR="10.20.3.8")
    laptop.move = None
    assert "when the site was started" in owner.post(PAGE, {"phones": "yes"}, follow=True).text
    assert (laptop.host, network.choices().phones) == ("127.0.0.1", None)


def test_the_code_follows_the_wifi_and_the_owners_pick(owner, laptop, connect):
    laptop.host = "0.0.0.0"
    connect(HOTSPOT, CABLE, default="en5")
    owner.post(PAGE, {"address": HOTSPOT[1]})
    assert shown(owner) == "http://172.20.10.2:8000/"
    assert "no longer has" in owner.post(PAGE, {"address": "203.0.113.9"}, follow=True).text
    connect(("en0", "10.0.0.5"), CABLE, default="en5")
    assert shown(owner) == "http://10.0.0.5:8000/"
    connect(CABLE)
    assert shown(owner) == "http://192.168.0.9:8000/"
    connect()
    assert "No wifi" in owner.get(PAGE).text
    connect(HOTSPOT, CABLE, default="en5")
    owner.post(PAGE, {"address": ""})
    assert shown(owner) == "http://192.168.0.9:8000/"


def test_addresses_are_looked_up_again_after_a_few_seconds(connect, monkeypatch):
    connect(SCHOOL)
    monkeypatch.setattr(network, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    assert network.addresses()
    monkeypatch.setattr(network.ifaddr, "get_adapters", list)
    clock.monotonic = lambda: network.FRESH_SECONDS
    assert not network.addresses()


@pytest.mark.parametrize("host", ["10.20.3.7:8000", "172.20.10.2:8000"])
def test_forms_work_at_any_new_address_and_only_from_it(owner, host):
    phone = Client(enforce_csrf_checks=True, headers={"host": host})
    token = phone.get("/accounts/login/").cookies["csrftoken"].value
    form = {"csrfmiddlewaretoken": token, "login": "Root", "password": PASSWORD}
    assert phone.post("/accounts/login/", form, headers={"origin": "http://10.9.9.9:8000"}).status_code == 403
    assert phone.post("/accounts/login/", form, headers={"origin": f"http://{host}"}).status_code == 302


@pytest.mark.parametrize("text", ["", "[]", '{"other": 1}', "\0\0"])
def test_a_damaged_file_keeps_phones_out(laptop, tmp_path, text):
    (tmp_path / "network.json").write_text(text)
    assert network.choices() == network.Choices()
