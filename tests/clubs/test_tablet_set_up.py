from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubs import tablets
from tests.support.clubs import tablet_client, tap_pin, who
from tests.support.people import client_of


def link_of(tablet):
    return reverse("tablet_set_up", args=[tablet.key])


def test_setting_up_logs_the_organiser_out_and_shows_the_children(jungle):
    for _ in range(2):
        jungle.post(jungle.organiser, "club_tablets", name="Blue case")
    device, link = client_of(jungle.organiser), link_of(jungle.club.tablets.get())
    for _ in range(2):
        page = device.post(link, follow=True).text
        assert "Zoë Quill" in page
        assert "Mira" not in page
    assert who(device) is None


def test_the_link_works_once_and_runs_out(jungle):
    used = jungle.club.tablets.create(name="Used")
    Client().post(link_of(used))
    old = jungle.club.tablets.create(name="Old", created_at=timezone.now() - timedelta(minutes=61))
    for tablet in (used, old):
        device = Client()
        assert device.post(link_of(tablet)).status_code == 404
        device.cookies[tablets.COOKIE] = tablet.key
        assert device.get(reverse("tablet")).status_code == 403


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_tablets"), 200)
    tablet = jungle.club.tablets.create(name="Blue case")
    jungle.assert_get_changes_nothing(link_of(tablet), 200)
    jungle.assert_get_changes_nothing(jungle.url("club_tablet_revoke", tablet))


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_tablets"), name="Mine")
    jungle.assert_needs(
        "organiser", jungle.url("club_tablet_revoke", jungle.club.tablets.create(name="Ours"))
    )
    jungle.post(jungle.owner, "club_tablet_revoke", jungle.other_club.tablets.create(name="Theirs"))
    assert jungle.other_club.tablets.exists()


def test_revoking_ends_the_tablet_and_the_visit_on_it(jungle):
    device = tablet_client(jungle.club)
    tap_pin(device, jungle.card)
    tablet = jungle.club.tablets.get()
    for _ in range(2):
        assert jungle.post(jungle.organiser, "club_tablet_revoke", tablet).status_code == 302
    assert who(device) is None
    tap_pin(device, jungle.card)
    assert who(device) is None
    assert "Quill" not in device.get(reverse("tablet")).text
