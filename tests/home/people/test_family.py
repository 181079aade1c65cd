"""What a grown-up can do with a family's faces."""

import pytest
from django.test import Client
from django.urls import reverse

from games.models import DevicePlayer, Match
from home.models import SignupRule
from tests.support.clubs import who
from tests.support.matches import play_to_end
from tests.support.people import PASSWORD, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def cap(client):
    """With a sister, Flower, on the device of `client`."""
    client.post(reverse("together_start", args=["coco"]), {"who": ["new-1", "new-2"]})
    return Match.objects.get().host


def at(route, face):
    return reverse(route, args=[face.pk])


def test_each_has_a_history_and_a_download_that_only_their_device_opens(client, cap, clock):
    result = play_to_end(Match.objects.get(), clock).result
    other = Client()
    other.post(reverse("together_start", args=["coco"]), {"who": ["new-1"]})
    assert reverse("result", args=[result.pk]) in client.get(reverse("history"), follow=True).text
    data = client.get(at("face_data", cap)).json()
    assert (len(data["results"]), len(data["on_devices"])) == (1, 1)
    for route in ("player_history", "player", "face", "face_data", "face_forget", "face_keep"):
        assert [each.get(at(route, cap)).status_code for each in (client, other)] == [200, 404], route


def test_a_face_is_named_unlike_the_others(client, cap):
    assert "has this name" in client.post(at("face", cap), {"name": "flower", "avatar": 1}).text
    assert "has this face" in client.post(at("face", cap), {"name": "Ben", "avatar": 2}).text
    client.post(at("face", cap), {"name": "Cap", "avatar": 14})
    cap.refresh_from_db()
    assert cap.name == "Frog"
    client.post(at("face", cap), {"name": "Ben", "avatar": 14})
    assert "Ben" in client.get(reverse("together")).text


def test_forgetting_deletes_the_player(client, cap):
    client.post(at("face_forget", cap))
    assert client.post(at("face_take_off", cap)).status_code == 404
    assert DevicePlayer.objects.count() == 2
    client.post(at("face_forget", cap), {"sure": "on"})
    cap.refresh_from_db()
    assert (cap.kind, DevicePlayer.objects.get().player.name) == ("deleted", "Flower")


def test_an_account_keeps_the_face_and_leaves_the_parent_logged_in(client, cap):
    mira = person()
    client.force_login(mira.user)
    client.post(at("face_keep", cap), {"username": "Ben", "password1": PASSWORD})
    assert (who(client), who(client).name) == (mira, "Mira")
    elsewhere = Client()
    elsewhere.post(reverse("account_login"), {"login": "Ben", "password": PASSWORD})
    assert (who(elsewhere), who(elsewhere).avatar) == (cap, 1)
    assert "Ben" in client.get(reverse("together")).text
    for route in ("face", "face_data", "face_forget", "face_keep"):
        assert client.get(at(route, cap)).status_code == 403


def test_a_site_by_invitation_makes_no_account_this_way(client, cap):
    SignupRule.objects.create(invitation_only=True)
    client.post(at("face_keep", cap), {"username": "Ben", "password1": PASSWORD})
    cap.refresh_from_db()
    assert cap.user is None
