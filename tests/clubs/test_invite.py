from clubs.access import is_member
from tests.support.people import client_of


def test_the_link_is_shown_with_its_qr_code_and_twice_makes_one(jungle):
    for _ in range(2):
        response = jungle.post(jungle.organiser, "club_invite")
    page = response.client.get(response.url).text
    assert f"http://testserver{jungle.club.invitations.get().get_absolute_url()}" in page
    assert 'class="qr"' in page


def test_a_revoked_link_lets_nobody_in_and_revoking_twice_spares_the_next(jungle):
    link = jungle.club.invitations.create()
    jungle.post(jungle.organiser, "club_invitation_revoke", link)
    assert client_of(jungle.outsider).post(link.get_absolute_url()).status_code == 404
    assert not is_member(jungle.club.pk, jungle.outsider)
    jungle.post(jungle.organiser, "club_invite")
    jungle.post(jungle.organiser, "club_invitation_revoke", link)
    assert jungle.club.invitations.get().key != link.key


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_invite"), 200)
    jungle.assert_get_changes_nothing(jungle.url("club_invitation_revoke", jungle.club.invitations.create()))


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_invite"))
    jungle.assert_needs("organiser", jungle.url("club_invitation_revoke", jungle.club.invitations.create()))
    jungle.post(jungle.owner, "club_invitation_revoke", jungle.other_club.invitations.create())
    assert jungle.other_club.invitations.exists()
