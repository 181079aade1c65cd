import pytest

from clubs import members
from clubs.access import is_member, role_in
from tests.support.clubs import everything, said
from tests.support.people import client_of
from tests.support.results import played

YES = {"answer": "yes"}


@pytest.fixture
def url(jungle):
    for _ in range(2):
        jungle.post(jungle.organiser, "club_link_make", jungle.name)
    return jungle.club.invitations.get().get_absolute_url()


def test_the_account_that_says_yes_joins_and_takes_the_results(jungle, url):
    result = played(jungle.name, jungle.child, club=jungle.club)
    assert "Nadia" in client_of(jungle.outsider).get(url).text
    client_of(jungle.outsider).post(url, YES)
    assert result.placings.first().player == jungle.outsider
    assert role_in(jungle.club.pk, jungle.outsider) == "member"
    assert not is_member(jungle.club.pk, jungle.name)


def test_an_imported_organiser_keeps_the_role_which_only_the_owner_can_hand_out(jungle):
    jungle.club.memberships.filter(player=jungle.name).update(role="organiser")
    merging = f"{jungle.url('club_merge', jungle.name)}?other={jungle.member.pk}"
    assert "Only the owner" in said(jungle.post(jungle.organiser, "club_link_make", jungle.name))
    assert "Only the owner" in client_of(jungle.organiser).post(merging).text
    assert not jungle.club.invitations.exists()

    assert "becomes an organiser" in client_of(jungle.owner).get(merging).text
    jungle.post(jungle.owner, "club_link_make", jungle.name)
    link = jungle.club.invitations.get()
    for reader in (jungle.owner, jungle.organiser):
        page = client_of(reader).get(jungle.url("club_member", jungle.name))
        assert (link.key in page.text) == (reader == jungle.owner)
    client_of(jungle.outsider).post(link.get_absolute_url(), YES)
    assert role_in(jungle.club.pk, jungle.outsider) == "organiser"


@pytest.mark.parametrize(("kept", "role"), [("owner", "owner"), ("child", "member")])
def test_merging_an_organiser_neither_demotes_the_owner_nor_promotes_a_child(jungle, kept, role):
    jungle.club.memberships.filter(player=jungle.name).update(role="organiser")
    kept = getattr(jungle, kept)
    client_of(jungle.owner).post(f"{jungle.url('club_merge', jungle.name)}?other={kept.pk}")
    assert not is_member(jungle.club.pk, jungle.name)
    assert role_in(jungle.club.pk, kept) == role


def test_a_link_that_organisers_have_seen_ends_when_its_name_becomes_an_organiser(jungle, url):
    [twin] = members.add_names(jungle.club, ["Nadja"])
    jungle.club.memberships.filter(player=twin).update(role="organiser")
    client_of(jungle.owner).post(f"{jungle.url('club_merge', twin)}?other={jungle.name.pk}")
    assert role_in(jungle.club.pk, jungle.name) == "organiser"
    assert client_of(jungle.outsider).post(url, YES).status_code == 404


def test_no_ends_the_link_and_moves_nothing(jungle, url):
    client_of(jungle.outsider).post(url, {"answer": "no"})
    assert not jungle.club.invitations.exists()
    assert [is_member(jungle.club.pk, player) for player in (jungle.name, jungle.outsider)] == [True, False]


def test_someone_who_played_against_that_name_is_refused_and_the_link_lives_on(jungle, url):
    played(jungle.name, jungle.member, club=jungle.club)
    before = everything()
    assert "sat at the same table" in client_of(jungle.member).post(url, YES).text
    assert everything() == before


def test_only_a_name_can_be_offered(jungle):
    for player in (jungle.member, jungle.child):
        assert "just a name" in said(jungle.post(jungle.owner, "club_link_make", player))
    assert not jungle.club.invitations.exists()


@pytest.mark.parametrize("route", ["club_card_make", "club_member_remove"])
def test_the_link_ends_when_the_name_gets_a_card_or_is_removed(jungle, url, route):
    jungle.post(jungle.owner, route, jungle.name)
    assert client_of(jungle.outsider).post(url, YES).status_code == 404


def test_wrong_method(jungle, url):
    jungle.assert_get_changes_nothing(jungle.url("club_link_make", jungle.name))
    jungle.assert_get_changes_nothing(url, 200)


def test_wrong_user(jungle, url, client):
    jungle.assert_needs("organiser", jungle.url("club_link_make", jungle.name))
    before = everything()
    for unfit in (client, client_of(jungle.child)):
        assert unfit.post(url, YES).status_code == 200
    assert everything() == before


def test_done_twice(jungle, url):
    client_of(jungle.outsider).post(url, YES)
    assert client_of(jungle.rival).post(url, YES).status_code == 404
    assert not is_member(jungle.club.pk, jungle.rival)
