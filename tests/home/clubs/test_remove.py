import pytest

from accounts.models import User
from clubs.access import is_member
from clubs.models import Card
from games import lobby
from tests.support.clubs import everything, log_in, said, who
from tests.support.people import client_of


def test_a_removed_member_keeps_their_account_and_frees_their_seat(jungle):
    table = lobby.open_table(jungle.member, "coco", "standard", 3, club=jungle.club)
    lobby.join(table, jungle.child)
    session = client_of(jungle.member)
    jungle.post(jungle.organiser, "club_member_remove", jungle.member)
    assert not is_member(jungle.club.pk, jungle.member)
    assert who(session) == jungle.member
    assert who(session).access_changed_at
    table.refresh_from_db()
    assert [seat.player for seat in table.seats.all()] == [table.host] == [jungle.child]


def test_a_removed_childs_account_is_closed_and_stays_in_the_organisers_hands(jungle, client):
    session = log_in(jungle.card)
    jungle.post(jungle.organiser, "club_member_remove", jungle.child)
    assert not User.objects.get(player=jungle.child).is_active
    assert who(session) is None
    assert who(log_in(Card.objects.get())) is None
    assert client.post(Card.objects.get().get_absolute_url()).status_code == 404
    assert "Bring back" in client_of(jungle.organiser).get(jungle.url("club_member", jungle.child)).text


@pytest.mark.parametrize(
    ("by", "target", "words"),
    [
        ("organiser", "owner", "needs its owner"),
        ("owner", "owner", "needs its owner"),
        ("organiser", "organiser", "Only the owner"),
    ],
)
def test_refused(jungle, by, target, words):
    before = everything()
    assert words in said(jungle.post(getattr(jungle, by), "club_member_remove", getattr(jungle, target)))
    assert everything() == before


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_member_remove", jungle.member))


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_member_remove", jungle.name))
    assert jungle.post(jungle.owner, "club_member_remove", jungle.rival).status_code == 404


def test_done_twice(jungle):
    jungle.post(jungle.owner, "club_member_remove", jungle.organiser)
    before = everything()
    assert jungle.post(jungle.owner, "club_member_remove", jungle.organiser).status_code == 302
    assert everything() == before
