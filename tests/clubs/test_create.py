import pytest
from django.urls import reverse

from accounts.limits import RATES
from clubs.access import clubs_of, role_in
from clubs.members import found_club
from clubs.models import Club
from tests.support.people import client_of

URL = "club_new"


def create(player, **data):
    return client_of(player).post(reverse(URL), {"name": "Tuesday Apes", "time_zone": "Europe/Oslo"} | data)


def test_a_new_club_is_private_and_owned_by_its_founder(jungle):
    response = create(jungle.outsider)
    club = clubs_of(jungle.outsider).get()
    assert response.url == "/clubs/tuesday-apes/"
    assert (club.is_public, club.time_zone) == (False, "Europe/Oslo")
    assert role_in(club.pk, jungle.outsider) == "owner"


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(reverse(URL), 200)


def test_neither_a_child_nor_a_visitor_founds_a_club(jungle, client):
    assert create(jungle.child).status_code == 403
    assert client.post(reverse(URL), {"name": "Mine", "time_zone": "UTC"}).url.startswith("/accounts/login/")
    assert Club.objects.count() == 2


def test_done_twice(jungle):
    assert create(jungle.outsider).url == create(jungle.outsider).url
    assert clubs_of(jungle.outsider).count() == 1


@pytest.mark.parametrize("name", ["Jungle", "new", "🐒", "قرود", "<b>=1+1</b>"])
def test_any_name_gets_an_address_of_its_own(jungle, name):
    page = client_of(jungle.outsider).get(found_club(jungle.outsider, name).get_absolute_url())
    assert page.context["club"].name == name
    assert "<b>" not in page.text


@pytest.mark.parametrize(
    ("field", "value"), [("name", "\u200b"), ("name", "x" * 61), ("time_zone", "Mars/Base")]
)
def test_bad_input_is_named(jungle, field, value):
    assert list(create(jungle.outsider, **{field: value}).context["form"].errors) == [field]


def test_founding_clubs_is_limited(jungle, monkeypatch):
    monkeypatch.setitem(RATES, "new club", (1, 10**9))
    assert [create(jungle.outsider, name=name).status_code for name in "AB"] == [302, 429]
