from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import limits
from games.floor.forms import now_ms
from games.models import DanceRoom

pytestmark = pytest.mark.django_db

LEAD = {"steps": "4-5", "tempo": 100, "step": 1, "starts_at": ""}
OPENED = {"cards": [1, 2, 3], "tempo": 80, "step": 0, "startsAt": None}


@pytest.fixture
def room(client):
    """The address of a room whose king is `client`."""
    return client.post("/floor/rooms/", {"steps": "1-2-3", "tempo": 80}).url


def dance_in(room):
    return Client().get(room + "state/").json()["dance"]


def test_everyone_gets_what_the_king_sets(client, room):
    assert dance_in(room) == OPENED
    start = now_ms() + 500
    assert client.post(room + "lead/", {**LEAD, "starts_at": start}).json()["version"] == 1
    assert dance_in(room) == {"cards": [4, 5], "tempo": 100, "step": 1, "startsAt": start}


def test_only_the_king_leads_and_only_by_post(client, room):
    other_king = Client()
    other_king.post("/floor/rooms/")
    assert Client().post(room + "lead/", LEAD).status_code == 403
    assert other_king.post(room + "lead/", LEAD).status_code == 403
    assert client.get(room + "lead/", LEAD).status_code == 405
    assert dance_in(room) == OPENED
    assert "data-do" in client.get(room).text
    assert "data-do" not in other_king.get(room).text


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"step": 2}, "no such step"),
        ({"step": ""}, "step is missing"),
        ({"steps": "4-x"}, "not one of the cards"),
        ({"tempo": 221}, "from 60 to 220"),
        ({"starts_at": 10**30}, "cannot start at that time"),
        ({"steps": "", "step": 0, "starts_at": 1}, "at least one step"),
    ],
)
def test_a_bad_lead_is_explained_and_changes_nothing(client, room, change, problem):
    response = client.post(room + "lead/", {**LEAD, **change})
    assert response.status_code == 400
    assert problem in response.json()["problem"]
    assert dance_in(room) == OPENED


def test_a_king_who_opens_a_room_again_keeps_the_dancers(client, room):
    assert client.post("/floor/rooms/", {"steps": "9"}).url == room
    assert dance_in(room)["cards"] == [9]


def test_a_room_closes_after_a_quiet_day(client, room):
    DanceRoom.objects.update(changed_at=timezone.now() - timedelta(hours=25))
    for response in (client.get(room), client.get(room + "state/"), client.post(room + "lead/", LEAD)):
        assert response.status_code == 404
        assert "has closed" in response.text
    assert client.post("/floor/rooms/").url != room
    assert DanceRoom.objects.count() == 1


def test_one_address_cannot_open_rooms_without_end(monkeypatch):
    monkeypatch.setitem(limits.RATES, "dance room", (2, 10**9))
    assert [Client().post("/floor/rooms/").status_code for _ in range(3)] == [302, 302, 429]
