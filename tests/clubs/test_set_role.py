import pytest

from tests.support.clubs import everything, said


def test_the_owner_appoints_and_dismisses_organisers_and_twice_is_once(jungle):
    for role in ("organiser", "organiser", "member", "member"):
        jungle.post(jungle.owner, "club_member_role", jungle.member, role=role)
        assert jungle.membership(jungle.member).role == role


@pytest.mark.parametrize(
    ("target", "role", "words"),
    [("owner", "member", "needs its owner"), ("child", "organiser", "own"), ("name", "organiser", "own")],
)
def test_refused(jungle, target, role, words):
    before = everything()
    assert words in said(jungle.post(jungle.owner, "club_member_role", getattr(jungle, target), role=role))
    assert everything() == before


def test_there_is_no_second_owner(jungle):
    assert jungle.post(jungle.owner, "club_member_role", jungle.member, role="owner").status_code == 400


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_member_role", jungle.member))


def test_wrong_user(jungle):
    jungle.assert_needs("owner", jungle.url("club_member_role", jungle.member), role="organiser")
