import pytest
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from games.live import sockets
from tests.support.clubs import Jungle, tablet_client, tap_pin
from tests.support.matches import started
from tests.support.sockets import line_to


def close_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        line.receive()
    return closed.value.rcvd.code


@pytest.mark.parametrize("change", ["removal", "new card", "done", "tablet revoked"])
def test_a_childs_socket_ends_and_cannot_come_back(site, change):
    jungle = Jungle()
    device = tablet_client(jungle.club)
    tap_pin(device, jungle.card)
    path = f"/ws/tables/{started([jungle.child, jungle.member]).key}/"
    cookie = "sessionid", device.cookies["sessionid"].value
    with line_to(site, path, cookie=cookie) as line:
        line.receive("table")
        {
            "removal": lambda: jungle.post(jungle.owner, "club_member_remove", jungle.child),
            "new card": lambda: jungle.post(jungle.owner, "club_card_replace", jungle.child),
            "done": lambda: device.post(reverse("tablet_done")),
            "tablet revoked": lambda: jungle.post(
                jungle.owner, "club_tablet_revoke", jungle.club.tablets.get()
            ),
        }[change]()
        assert close_code(line) == sockets.START_OVER
    with line_to(site, path, cookie=cookie) as line:
        assert close_code(line) == sockets.FORBIDDEN
