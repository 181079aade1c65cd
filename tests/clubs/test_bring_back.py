from clubs import members
from clubs.access import is_member
from tests.support.clubs import everything, log_in, said, who


def test_a_removed_child_comes_back_with_a_new_card(jungle):
    members.remove(jungle.membership(jungle.child), jungle.owner)
    jungle.post(jungle.organiser, "club_member_bring_back", jungle.child)
    assert who(log_in(jungle.card)) is None
    jungle.card.refresh_from_db()
    assert who(log_in(jungle.card)) == jungle.child
    assert is_member(jungle.club.pk, jungle.child)


def test_someone_who_chose_to_leave_is_not_fetched_back(jungle):
    members.leave(jungle.membership(jungle.member))
    assert "chose to leave" in said(jungle.post(jungle.owner, "club_member_bring_back", jungle.member))
    assert not is_member(jungle.club.pk, jungle.member)


def test_wrong_method_and_wrong_user(jungle):
    members.remove(jungle.membership(jungle.name), jungle.owner)
    jungle.assert_get_changes_nothing(jungle.url("club_member_bring_back", jungle.name))
    jungle.assert_needs("organiser", jungle.url("club_member_bring_back", jungle.name))


def test_done_twice(jungle):
    members.remove(jungle.membership(jungle.child), jungle.owner)
    jungle.post(jungle.owner, "club_member_bring_back", jungle.child)
    before = everything()
    jungle.post(jungle.owner, "club_member_bring_back", jungle.child)
    assert everything() == before
