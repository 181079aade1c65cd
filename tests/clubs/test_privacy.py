import pytest
from django.test import Client
from django.urls import reverse

from clubs.members import Refused
from clubs.models import Club
from games import lobby
from tests.support.clubs import tablet_client
from tests.support.people import client_of
from tests.support.results import played

ORGANISERS_PAGES = ["club_members_add", "club_invite", "club_cards", "club_poster", "club_tablets"]


@pytest.mark.parametrize("route", ["club", "club_members", "club_settings", *ORGANISERS_PAGES])
def test_to_an_outsider_a_private_club_looks_like_no_club(jungle, route):
    assert client_of(jungle.owner).get(jungle.url(route)).status_code == 200
    for slug in ("jungle", "nothing"):
        url = reverse(route, args=[slug])
        assert client_of(jungle.rival).get(url).status_code == 404
        assert Client().get(url).url == f"/accounts/login/?next={url}"


@pytest.mark.parametrize("route", ORGANISERS_PAGES)
def test_members_do_not_see_cards_or_links(jungle, route):
    for player in (jungle.member, jungle.child):
        assert client_of(player).get(jungle.url(route)).status_code == 403


def test_a_public_club_shows_results_but_no_child_no_table_and_no_list_of_members(jungle, client):
    played(jungle.child, jungle.member, club=jungle.club)
    table = lobby.open_table(jungle.child, "coco", "standard", 2, listed=True)
    assert "Jungle" not in client.get(reverse("clubs")).text
    Club.objects.update(is_public=True)
    assert "Jungle" in client.get(reverse("clubs")).text
    for outsider in (client, client_of(jungle.rival)):
        page = outsider.get(jungle.url("club")).text
        part = outsider.get(jungle.url("club"), headers={"hx-request": "true"}).text
        assert "Mira" in page
        assert "A club member" in page
        assert "Quill" not in page + part + outsider.get(reverse("lobby")).text
        assert table.key not in page + part
        assert outsider.get(jungle.url("club_members")).status_code in (302, 403)
    inside = client_of(jungle.member).get(jungle.url("club")).text
    assert "Zoë Quill" in inside
    assert table.key in inside


def test_a_child_plays_only_at_the_clubs_tables_and_against_bots(jungle):
    for club in (None, jungle.other_club):
        with pytest.raises(Refused):
            lobby.join(lobby.open_table(jungle.rival, "coco", "standard", 2, club=club), jungle.child)
    assert lobby.play_against_bots(jungle.child, "coco", "standard", ["easy"]).club == jungle.club
    own = lobby.open_table(jungle.child, "coco", "standard", 3)
    lobby.join(own, jungle.member)
    with pytest.raises(Refused):
        lobby.join(own, jungle.outsider)


def test_dates_are_in_the_clubs_time_zone(jungle):
    Club.objects.update(time_zone="Pacific/Auckland")
    jungle.club.memberships.filter(player=jungle.name).update(left_at="2025-03-01T20:00Z")
    assert "2 Mar 2025" in client_of(jungle.owner).get(jungle.url("club_member", jungle.name)).text


def test_a_number_too_big_for_the_database_is_just_not_found(jungle):
    owner, device, big = client_of(jungle.owner), tablet_client(jungle.club), 10**30
    for route in ("club_member", "club_card_replace", "club_member_remove"):
        assert owner.post(jungle.url(route, big)).status_code == 404
    for route in ("club_merge", "club_tablet_revoke", "club_invitation_revoke"):
        assert owner.post(jungle.url(route, big)).status_code == 302
    for url in (reverse("tablet_pin", args=[big]), reverse("card", args=[big, "key"])):
        assert device.post(url).status_code == 404
