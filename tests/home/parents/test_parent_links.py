import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from clubs import children, members
from clubs.models import ParentLink
from clubs.parent_links import faults_of_parent_links, give_links
from home.merging.actions import merge_or_ask
from home.people.deleting import delete_person
from home.people.export import data_of
from tests.support.clubs import Jungle, said
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def jungle():
    return Jungle()


def give(jungle, player, by=None):
    give_links(jungle.club, [player.pk], by or jungle.owner)
    return jungle.club.parent_links.get(player=player)


def shows(link):
    page = Client().get(link.get_absolute_url())
    return page.context["child"] if page.status_code == 200 else None


def merge(jungle, duplicate, kept):
    merge_or_ask(jungle.membership(duplicate), jungle.membership(kept), jungle.owner)
    assert faults_of_parent_links() == []


def test_all_children_get_one_at_once_and_those_given_earlier_are_kept(jungle):
    earlier, organiser = give(jungle, jungle.child), client_of(jungle.organiser)
    assert "Make 1 link" in organiser.get(jungle.url("club_parent_links")).text

    sheet = organiser.post(jungle.url("club_parent_links"), follow=True)

    links = list(jungle.club.parent_links.all())
    assert {shows(link) for link in links} == {jungle.child, jungle.name}
    assert earlier in links
    assert all(link.key in sheet.text for link in links)
    assert sheet.text.count('class="qr"') == 2
    one = organiser.get(jungle.url("club_parent_slips"), {"player": jungle.child.pk})
    assert [link for link in links if link.key in one.text] == [earlier]
    assert "no-store" in sheet["Cache-Control"]


def test_nobody_can_give_one_for_an_own_account_or_for_another_clubs_child(jungle):
    [stranger] = members.add_names(jungle.other_club, ["Kai"])
    for player in (jungle.member, stranger):
        assert jungle.post(jungle.owner, "club_parent_link", player).status_code == 404
    give_links(jungle.club, [jungle.member.pk, stranger.pk], jungle.owner)
    assert not ParentLink.objects.exists()


def test_revoking_ends_it_and_an_old_page_cannot_revoke_the_next(jungle):
    old = give(jungle, jungle.child)
    jungle.post(jungle.organiser, "club_parent_link_revoke", old)
    jungle.post(jungle.organiser, "club_parent_link", jungle.child)
    new = jungle.club.parent_links.get()

    assert "already been revoked" in said(jungle.post(jungle.owner, "club_parent_link_revoke", old))
    assert (shows(old), shows(new)) == (None, jungle.child)
    assert Client().post(old.get_absolute_url(), {"can_come": "no"}).status_code == 404


def test_one_that_stopped_with_its_maker_is_not_printed_and_is_replaced(jungle):
    old, owner = give(jungle, jungle.child, by=jungle.organiser), client_of(jungle.owner)
    members.set_role(jungle.membership(jungle.organiser), "member")

    assert "link has stopped" in owner.get(jungle.url("club_parent_links")).text
    assert old.key not in owner.get(jungle.url("club_parent_slips")).text
    assert old.key not in owner.get(jungle.url("club_parent_link", jungle.child)).text
    assert (shows(give(jungle, jungle.child)), shows(old)) == (jungle.child, None)


def test_it_outlasts_a_first_card(jungle):
    link = give(jungle, jungle.name)
    children.give_accounts(jungle.club, [jungle.name])
    assert shows(link) == jungle.name


def test_it_follows_a_duplicate_into_the_entry_that_stays(jungle):
    link = give(jungle, jungle.name)
    merge(jungle, jungle.name, jungle.child)
    assert shows(link) == jungle.child


def test_of_two_links_a_merge_keeps_that_of_the_entry_that_stays(jungle):
    links = give(jungle, jungle.name), give(jungle, jungle.child)
    merge(jungle, jungle.name, jungle.child)
    assert [shows(link) for link in links] == [None, jungle.child]


def test_it_never_comes_to_show_an_own_account(jungle):
    give(jungle, jungle.name)
    merge(jungle, jungle.name, jungle.owner)
    assert not ParentLink.objects.exists()


def test_it_is_in_both_downloads_without_its_key_and_is_deleted_with_the_child(jungle):
    link = give(jungle, jungle.child)
    of_child, of_maker = data_of(jungle.child), data_of(jungle.owner)
    listed = [{"created_at": link.created_at, "club_name": jungle.club.name}]
    assert of_child["parent_links"] == of_maker["parent_links_made"] == listed
    assert link.key not in f"{of_child} {of_maker}"

    delete_person(jungle.child)
    assert not ParentLink.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_verify_finds_a_link_for_someone_who_is_no_child_of_the_club(jungle, capsys):
    stray = jungle.club.parent_links.create(player=jungle.member)
    assert shows(stray) is None
    with pytest.raises(CommandError):
        call_command("verify")
    assert f"Parent's link {stray.pk}: player {jungle.member.pk}" in capsys.readouterr().out


def test_members_shows_two_buttons_and_keeps_the_rest_one_tap_away(jungle):
    page = client_of(jungle.organiser).get(jungle.url("club_members")).text
    in_sight, _, rest = page.partition("<h1>")[2].partition('<details class="member-tools">')
    assert in_sight.count('class="button') == 2
    for route in ("cards", "tablets", "progress", "parent_links", "consents", "leavers"):
        assert f'href="{jungle.url(f"club_{route}")}"' in rest.partition("</details>")[0]
