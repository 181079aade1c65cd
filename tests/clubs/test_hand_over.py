import pytest

from clubs import members
from tests.support.clubs import said


def owners(jungle):
    return [membership.player for membership in jungle.club.memberships.filter(role="owner", left_at=None)]


def test_the_heir_owns_the_club_and_the_owner_stays_an_organiser(jungle):
    jungle.post(jungle.owner, "club_hand_over", jungle.member)
    assert owners(jungle) == [jungle.member]
    assert jungle.membership(jungle.owner).role == "organiser"


@pytest.mark.parametrize("heir", ["child", "name", "member"])
def test_only_a_present_member_with_an_own_account_inherits(jungle, heir):
    members.leave(jungle.membership(jungle.member))
    assert "account of their own" in said(jungle.post(jungle.owner, "club_hand_over", getattr(jungle, heir)))
    assert owners(jungle) == [jungle.owner]


def test_an_heir_who_leaves_in_the_same_moment_does_not_take_the_club_along(jungle):
    as_read_before = jungle.membership(jungle.member)
    members.hand_over(jungle.membership(jungle.member), by=jungle.owner)
    with pytest.raises(members.Refused):
        members.leave(as_read_before)
    assert owners(jungle) == [jungle.member]


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_hand_over", jungle.member))


def test_wrong_user(jungle):
    jungle.assert_needs("owner", jungle.url("club_hand_over", jungle.organiser))


def test_done_twice(jungle):
    jungle.post(jungle.owner, "club_hand_over", jungle.member)
    assert jungle.post(jungle.owner, "club_hand_over", jungle.organiser).status_code == 403
    with pytest.raises(members.Refused):
        members.hand_over(jungle.membership(jungle.organiser), by=jungle.owner)
    assert owners(jungle) == [jungle.member]
