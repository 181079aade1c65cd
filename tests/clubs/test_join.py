import pytest
from django.urls import reverse

from clubs import members
from clubs.access import clubs_of, is_member, role_in
from tests.support.clubs import who
from tests.support.people import PASSWORD, client_of


@pytest.fixture
def url(jungle):
    return jungle.club.invitations.create().get_absolute_url()


def test_a_newcomer_signs_up_and_joins(jungle, url, client):
    page = client.post(url).text
    assert f"/accounts/signup/?next={url}" in page
    assert "Mira" not in page
    signed_up = client.post(
        reverse("account_signup"), {"username": "Kai", "password1": PASSWORD, "next": url}
    )
    assert client.post(signed_up.url).url == jungle.club.get_absolute_url()
    assert role_in(jungle.club.pk, who(client)) == "member"


def test_looking_is_not_joining(jungle, url):
    assert client_of(jungle.outsider).get(url).status_code == 200
    assert not is_member(jungle.club.pk, jungle.outsider)


def test_a_child_cannot_join_another_club(jungle):
    url = jungle.other_club.invitations.create().get_absolute_url()
    assert "cannot join" in client_of(jungle.child).post(url).text
    assert list(clubs_of(jungle.child)) == [jungle.club]


def test_done_twice_keeps_the_role(jungle, url):
    assert client_of(jungle.organiser).post(url).url == jungle.club.get_absolute_url()
    assert role_in(jungle.club.pk, jungle.organiser) == "organiser"


def test_who_left_comes_back_as_a_member_and_who_was_removed_does_not(jungle, url):
    members.leave(jungle.membership(jungle.organiser))
    members.remove(jungle.membership(jungle.member), jungle.owner)
    client_of(jungle.organiser).post(url)
    assert role_in(jungle.club.pk, jungle.organiser) == "member"
    assert "You were removed" in client_of(jungle.member).post(url).text
    assert not is_member(jungle.club.pk, jungle.member)
