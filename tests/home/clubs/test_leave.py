import pytest

from clubs.access import is_member
from tests.support.clubs import everything, said
from tests.support.people import client_of
from tests.support.results import played


def test_a_member_is_archived_with_their_results_and_loses_sight_of_the_club(jungle):
    result = played(jungle.member, jungle.name, club=jungle.club)
    jungle.post(jungle.member, "club_leave")
    assert not is_member(jungle.club.pk, jungle.member)
    assert result.placings.filter(player=jungle.member).exists()
    assert jungle.membership(jungle.member).player.access_changed_at
    assert client_of(jungle.member).get(jungle.url("club")).status_code == 404


@pytest.mark.parametrize(("player", "words"), [("owner", "Hand it over"), ("child", "Ask an organiser")])
def test_neither_the_owner_nor_a_child_can_just_go(jungle, player, words):
    before = everything()
    assert words in said(jungle.post(getattr(jungle, player), "club_leave"))
    assert everything() == before


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_leave"))


def test_wrong_user(jungle):
    jungle.assert_needs("member", jungle.url("club_leave"))


def test_done_twice(jungle):
    jungle.post(jungle.member, "club_leave")
    before = everything()
    assert jungle.post(jungle.member, "club_leave").status_code == 404
    assert everything() == before
