import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from clubs import children, members
from clubs.forms import MOST_NAMES
from clubs.members import add_names, faces_in, members_of
from tests.support.clubs import everything, log_in, said, who


def add(jungle, names, **data):
    return jungle.post(jungle.organiser, "club_members_add", names=names, **data)


def test_a_pasted_list_becomes_accounts_with_cards(jungle):
    response = add(jungle, " Léa\tMartin \r\n\r\n李明\n=1+1\n", accounts="on")
    cards = response.client.get(response.url).context["cards"]
    assert {card.player.name for card in cards} == {"Léa Martin", "李明", "=1+1"}
    for card in cards:
        assert card.player.user.username.isascii()
        assert (card.player.kind, card.player.user.email) == ("child", "")
        assert who(log_in(card)) == card.player


def test_without_cards_they_are_only_names(jungle):
    add(jungle, "Kai")
    kai = jungle.club.memberships.get(player__name="Kai").player
    assert (kai.kind, kai.user) == ("name", None)


def test_a_member_who_was_only_a_name_gets_the_account(jungle):
    add(jungle, "NADIA\nMira", accounts="on")
    assert {card.player for card in jungle.club.cards.all()} == {jungle.child, jungle.name}
    assert jungle.club.memberships.count() == 5


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_members_add"), 200)


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_members_add"), names="Kai")


def test_done_twice(jungle):
    add(jungle, "Kai\nNoor", accounts="on")
    before = everything()
    assert "2 names were in the club already" in said(add(jungle, "Kai\nNoor", accounts="on"))
    assert everything() == before


def test_all_faults_are_named_with_their_lines_and_nothing_is_stored(jungle):
    members.remove(jungle.membership(jungle.name), jungle.owner)
    before = everything()
    response = add(jungle, f"Kai\n\nKAI\n{'x' * 41}\nNadia")
    twice, long, archived = response.context["form"].errors["names"]
    assert twice.startswith("Line 3: “KAI” is in the list twice")
    assert long.startswith("Line 4: A name can have 40")
    assert archived.startswith("Line 5: “Nadia” is in the archive")
    assert "KAI" in response.context["form"]["names"].value()
    assert everything() == before


def test_a_list_beyond_the_limit_is_refused(jungle):
    assert "500 names at most" in add(jungle, "\n".join(map(str, range(MOST_NAMES + 1)))).text


def test_200_accounts_need_no_password_hash_and_few_queries(jungle, settings):
    settings.PASSWORD_HASHERS = ["no.such.Hasher"]  # any hashing would fail
    with CaptureQueriesContext(connection) as queries:
        cards = children.add_children(jungle.club, [f"Sam {number}" for number in range(200)])
    assert len({card.player.user.username for card in cards}) == 200
    assert len(queries) < 35


def test_no_two_children_of_a_class_look_alike(jungle):
    children.add_children(jungle.club, [f"Child {number}" for number in range(71)])
    assert len(set(jungle.club.cards.values_list("player__avatar", "colour"))) == 72


def test_a_class_of_forty_has_forty_faces_however_it_came_together(jungle):
    club = jungle.club
    for face, member in enumerate(members_of(club)):
        Player.objects.filter(pk=member.player_id).update(avatar=3 * face)
    first, *others = add_names(club, [f"Name {number}" for number in range(10)])
    assert len(set(faces_in(club))) == len(faces_in(club))
    Player.objects.filter(pk__in=[other.pk for other in others]).update(avatar=0)
    kept = first.avatar
    children.give_accounts(club, [first, *others])
    children.add_children(club, [f"Child {number}" for number in range(40 - len(faces_in(club)))])
    assert sorted(faces_in(club)) == list(range(40))
    assert Player.objects.get(pk=first.pk).avatar == kept


@pytest.mark.parametrize(
    "cells",
    [
        "Name\nKai",
        "First name\tSurname\nKai\tLee",
        "Class;Pupil\n3B;Kai",
        "Kai\tLee\t3B",
        "Naam leerling\nKai",
        "Klasse 2c\nKai",
        "Kai Lee, 3B",
        "Lapsi\tLuokka\nKai Lee\tKettu",
        "Kai\tk@example.org",
    ],
)
def test_a_whole_spreadsheet_is_offered_to_the_import_and_adds_nobody(jungle, cells):
    before = everything()
    page = add(jungle, cells, accounts="on").text
    assert f'name="pasted" value="{cells}"' in page
    assert '<input type="hidden" name="accounts"' in page
    assert everything() == before
