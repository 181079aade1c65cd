import pytest
from django.urls import reverse

from clubs import members
from stats.api.tokens import MOST_TOKENS, issue_token
from stats.models import ClubToken
from tests.support.people import client_of, club_with, people

pytestmark = pytest.mark.django_db
PAGE = reverse("api_tokens", args=["jungle"])


def status_with(client, header):
    return client.get(reverse("api:matches"), headers={"Authorization": header}).status_code


def test_a_token_is_shown_once_stored_hashed_and_works_until_it_is_revoked(client):
    [mira] = people(1)
    club_with(mira)
    organiser = client_of(mira)

    secret = organiser.post(PAGE, {"name": "Sheet"}).context["secret"]

    assert secret not in organiser.get(PAGE).text
    assert secret[10:] not in str(list(ClubToken.objects.values()))
    assert status_with(client, f"Bearer {secret}") == 200
    revoke = reverse("api_token_revoke", args=["jungle", ClubToken.objects.get().pk])
    assert organiser.get(revoke).status_code == 405
    assert [organiser.post(revoke).status_code for _ in range(2)] == [302, 302]
    assert status_with(client, f"Bearer {secret}") == 401


@pytest.mark.parametrize("header", ["Bearer", "Bearer nonsense", "Basic abc", ""])
def test_a_wrong_token_is_refused(client, header):
    assert status_with(client, header) == 401


def test_only_the_clubs_organisers_make_and_revoke_its_tokens():
    mira, member, stranger = people(3)
    issue_token(club_with(mira, member), "Sheet", mira)
    club_with(stranger, slug="other")
    token = ClubToken.objects.get()

    for player, status in ((member, 403), (stranger, 404)):
        for address in (PAGE, reverse("api_token_revoke", args=["jungle", token.pk])):
            assert client_of(player).post(address, {"name": "Mine"}).status_code == status
    client_of(stranger).post(reverse("api_token_revoke", args=["other", token.pk]))
    assert list(ClubToken.objects.all()) == [token]


def test_a_name_twice_or_one_token_too_many_is_refused():
    [mira] = people(1)
    club = club_with(mira)
    for number in range(MOST_TOKENS):
        issue_token(club, f"Token {number}", mira)

    assert "that name already" in client_of(mira).post(PAGE, {"name": "Token 0"}).text
    assert "Revoke one first" in client_of(mira).post(PAGE, {"name": "More"}).text
    assert club.tokens.count() == MOST_TOKENS


def test_an_organiser_who_is_removed_cannot_go_on_reading_with_their_token(client):
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    members.set_role(club.memberships.get(player=jonas), "organiser")
    members.leave(club_with(mira, jonas, slug="other").memberships.get(player=jonas))
    hers, his = (f"Bearer {issue_token(club, each.name, each)}" for each in (mira, jonas))
    assert status_with(client, his) == 200
    assert "its maker left" not in client_of(mira).get(PAGE).text

    members.remove(club.memberships.get(player=jonas), by=mira)

    assert (status_with(client, hers), status_with(client, his)) == (200, 401)
    assert client_of(mira).get(PAGE).text.count("its maker left") == 1


def test_the_page_says_why_a_token_has_stopped():
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    issue_token(club, "His", jonas)
    assert "maker is no organiser" in client_of(mira).get(PAGE).text
    members.set_role(club.memberships.get(player=jonas), "organiser")
    assert "Stopped" not in client_of(mira).get(PAGE).text
    jonas.user.set_password("green-mango-77")
    jonas.user.save()
    assert "log-in changed" in client_of(mira).get(PAGE).text
