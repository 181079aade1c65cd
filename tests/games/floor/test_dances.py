import json

import pytest
from django.test import Client

from accounts import limits
from accounts.models import Player
from games.floor.shelf import MOST_DANCES
from games.models import SavedDance
from tests.support.people import client_of, people, person

pytestmark = pytest.mark.django_db


def dance_on(response):
    dance = json.loads(response.context["set_up"])["dance"]
    return dance["cards"], dance["tempo"]


def test_the_floor_starts_empty_and_needs_no_account(client):
    assert dance_on(client.get("/floor/")) == ([], 120)


def test_a_saved_dance_has_a_link_for_anyone_and_a_place_on_its_owner_s_shelf():
    mira, jonas = people(2)
    shared = client_of(mira).post("/floor/save/", {"steps": "0-24-0", "tempo": 80}, follow=True)
    assert dance_on(Client().get(shared.context["link"])) == ([0, 24, 0], 80)
    assert [cards for _, cards, _ in client_of(mira).get("/floor/").context["shelf"]] == [[0, 24, 0]]
    assert client_of(jonas).get("/floor/").context["shelf"] == []


def test_a_visitor_keeps_their_dances_as_one_guest(client):
    for steps in ("1-2", "3"):
        client.post("/floor/save/", {"steps": steps})
    assert [cards for _, cards, _ in client.get("/floor/").context["shelf"]] == [[3], [1, 2]]
    assert Player.objects.get().kind == Player.Kind.GUEST


def test_past_the_limit_on_guests_a_visitor_is_told_and_still_gets_the_link(client, monkeypatch):
    monkeypatch.setitem(limits.RATES, "new guest", (0, 60))
    shared = client.post("/floor/save/", {"steps": "1-2"}, follow=True)
    assert "is not kept" in shared.text
    assert shared.context["link"].endswith("/floor/?steps=1-2&tempo=120")
    assert not SavedDance.objects.exists()


def test_saving_again_keeps_one_dance_with_the_new_tempo():
    client = client_of(person())
    for tempo in (80, 100):
        client.post("/floor/save/", {"steps": "1-2", "tempo": tempo})
    assert SavedDance.objects.get().tempo == 100


def test_a_full_shelf_says_so_and_still_gives_the_link():
    mira = person()
    SavedDance.objects.bulk_create(SavedDance(owner=mira, steps="1", tempo=60) for _ in range(MOST_DANCES))
    shared = client_of(mira).post("/floor/save/", {"steps": "2"}, follow=True)
    assert "Your shelf is full" in shared.text
    assert "steps=2" in shared.context["link"]
    assert mira.dances.count() == MOST_DANCES


def test_only_its_owner_removes_a_dance_and_only_by_post():
    mira, jonas = people(2)
    url = f"/floor/dances/{mira.dances.create(steps='5', tempo=60).pk}/remove/"
    assert client_of(jonas).post(url).status_code == 404
    assert client_of(mira).get(url).status_code == 405
    assert dance_on(client_of(mira).post(url, follow=True)) == ([5], 60)
    assert not mira.dances.exists()


@pytest.mark.parametrize(
    ("fields", "message", "kept"),
    [
        ({"steps": "1-25", "tempo": 80}, "not one of the cards", ([], 80)),
        ({"steps": "1--2"}, "not one of the cards", ([], 120)),
        ({"steps": "٣"}, "not one of the cards", ([], 120)),
        ({"steps": "-".join("1" * 13)}, "12 steps at most", ([], 120)),
        ({"steps": "1-2", "tempo": 0}, "from 60 to 220", ([1, 2], 120)),
        ({"steps": "1-2", "tempo": "fast"}, "from 60 to 220", ([1, 2], 120)),
    ],
)
def test_a_bad_dance_is_explained_and_its_sound_part_kept(fields, message, kept):
    client = client_of(person())
    for response in (
        client.get("/floor/", fields),
        client.get("/floor/share/", fields, follow=True),
        client.post("/floor/save/", fields, follow=True),
        client.post("/floor/rooms/", fields, follow=True),
    ):
        assert message in response.text
        assert dance_on(response) == kept
    assert not SavedDance.objects.exists()


def test_an_empty_dance_is_not_saved(client):
    assert "Pick a card first" in client.post("/floor/save/", follow=True).text
