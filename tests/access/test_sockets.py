import socket
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.models import Player
from games.live import sockets
from games.live.news import address_for
from tests.access.rules import EVERYONE, SOCKET_RULES
from tests.support.clubs import Jungle
from tests.support.matches import started
from tests.support.people import PASSWORD, client_of, people, site_owner
from tests.support.sockets import line_to


def cookie_of(client):
    return settings.SESSION_COOKIE_NAME, client.cookies[settings.SESSION_COOKIE_NAME].value


def close_code(line, *or_until):
    try:
        line.receive(*or_until)
    except ConnectionClosed as closed:
        return closed.rcvd.code
    return None


def test_each_socket_lets_in_those_whom_its_rule_names_and_nobody_else(site):
    jungle, guest = Jungle(), Client()
    match = started([jungle.member, jungle.child], club=jungle.club)
    guest.post(reverse("play_now", args=["coco"]))
    players = {who: getattr(jungle, who, None) for who in EVERYONE} | {
        "guest": Player.objects.get(kind="guest")
    }
    admitted = {route: set() for route in SOCKET_RULES}
    for who, player in players.items():
        cookie = player and cookie_of(guest if who == "guest" else client_of(player))
        paths = {
            "table_socket": f"/ws/tables/{match.key}/",
            "watch_socket": f"/ws/watch/{match.watch_key}/",
            "news_socket": address_for(f"club.{jungle.club.pk}", player),
            "no_such_socket": "/ws/elsewhere/",
        }
        for route in SOCKET_RULES:
            with line_to(site, paths[route], cookie=cookie) as line:
                if close_code(line, "table", "changed") != sockets.FORBIDDEN:
                    admitted[route].add(who)
    assert admitted == SOCKET_RULES


@pytest.mark.parametrize("change", ["removal", "suspension", "deletion"])
def test_all_of_a_members_sockets_end_and_cannot_come_back(site, change):
    jungle = Jungle()
    member, match = jungle.member, started([jungle.member, jungle.child], club=jungle.club)
    paths = [f"/ws/tables/{match.key}/", f"/ws/watch/{match.watch_key}/"]
    paths += [address_for(topic, member) for topic in (f"club.{jungle.club.pk}", f"table.{match.pk}")]
    cookie = cookie_of(client_of(member))
    with ExitStack() as stack:
        lines = [stack.enter_context(line_to(site, path, cookie=cookie)) for path in paths]
        for line in lines:
            line.receive("table", "changed")
        if change == "removal":
            jungle.post(jungle.organiser, "club_member_remove", member)
        elif change == "suspension":
            address = reverse("admin:accounts_user_change", args=[member.user_id])
            client_of(site_owner()).post(address, {"shown_as": "Mira", "username": "mira"})
        else:
            client_of(member).post(reverse("account_delete"), {"password": PASSWORD, "sure": "on"})
        assert [close_code(line) for line in lines] == [sockets.START_OVER] * 4
    for path in paths:
        with line_to(site, path, cookie=cookie) as line:
            assert close_code(line, "table", "changed") == sockets.FORBIDDEN


def test_a_deleted_name_leaves_a_live_table(site):
    mira, jonas = people(2)
    path = f"/ws/tables/{started([mira, jonas]).key}/"
    with line_to(site, path, jonas) as line:
        assert "Mira" in str(line.receive("table"))
        client_of(mira).post(reverse("account_delete"), {"password": PASSWORD, "sure": "on"})
        assert close_code(line) == sockets.START_OVER
    with line_to(site, path, jonas) as line:
        assert "Mira" not in str(line.receive("table"))


def test_another_origin_is_refused_when_the_site_has_a_wifi_address(site):
    host = "192.168.1.20:8000"

    def open_from(origin):
        # The line goes to the test's own server. The address only names the Host header.
        line = socket.create_connection(("127.0.0.1", site.port))
        with connect(
            f"ws://{host}{address_for('lobby', None)}", sock=line, origin=origin, proxy=None
        ) as opened:
            return opened.recv(20)

    assert "changed" in open_from(f"http://{host}")
    for origin in ("http://192.168.1.21:8000", "http://192.168.1.20:8001", "http://other.example", site.url):
        with pytest.raises(InvalidStatus, match="403"):
            open_from(origin)


def test_an_address_has_sockets_for_several_classes_and_no_more(site):
    path = address_for("lobby", None)
    with ExitStack() as stack:
        for _ in range(sockets.MOST_SOCKETS_AN_ADDRESS):
            assert stack.enter_context(line_to(site, path)).receive("changed")
        with line_to(site, path) as line:
            assert line.receive("refused")["code"] == "too-many-pages"
            assert close_code(line) == sockets.TOO_MANY
