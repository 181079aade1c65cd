from tests.support.people import client_of


def test_an_organiser_renames_a_child_and_notes_an_address_that_members_do_not_see(jungle):
    for _ in range(2):
        jungle.post(
            jungle.organiser, "club_member", jungle.child, name="Zoë Q.", contact_email="pa@example.org"
        )
    membership = jungle.membership(jungle.child)
    assert (membership.player.name, membership.contact_email) == ("Zoë Q.", "pa@example.org")
    assert "example.org" not in client_of(jungle.member).get(jungle.url("club_members")).text


def test_an_own_account_keeps_its_name(jungle):
    jungle.post(jungle.owner, "club_member", jungle.member, name="Silly")
    assert jungle.membership(jungle.member).player.name == "Mira"


def test_nobody_is_renamed_to_pass_for_another(jungle):
    assert "someone of that name" in jungle.post(jungle.owner, "club_member", jungle.name, name="MIRA").text


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_member", jungle.child), 200)


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_member", jungle.child), name="Silly")
    assert jungle.post(jungle.owner, "club_member", jungle.rival, name="Silly").status_code == 404
