from django.urls import reverse

from clubs.models import Card
from tests.support.clubs import everything, log_in, who
from tests.support.people import client_of


def test_the_old_card_and_its_sessions_end_each_time(jungle, client):
    for _ in range(2):
        old = Card.objects.get()
        session = log_in(old)
        assert who(session) == jungle.child
        jungle.post(jungle.organiser, "club_card_replace", jungle.child)
        assert who(session) is None
        assert who(log_in(old)) is None
        assert client.post(old.get_absolute_url()).status_code == 404
    assert who(log_in(Card.objects.get())) == jungle.child
    assert Card.objects.get().player.access_changed_at


def test_an_organiser_resets_only_accounts_that_the_club_made(jungle):
    before = everything()
    assert jungle.post(jungle.owner, "club_card_replace", jungle.member).status_code == 404
    through_own_club = reverse("club_card_replace", args=["swamp", jungle.child.pk])
    assert client_of(jungle.rival).post(through_own_club).status_code == 404
    assert everything() == before


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_card_replace", jungle.child))


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_card_replace", jungle.child))
