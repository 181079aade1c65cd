"""Every way in on a club's tablet is a visit, and what an organiser set up lasts while they run the club."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.players import viewer_of
from clubs import members, tablets
from tests.support.clubs import log_in, tablet_client, tap_pin, who
from tests.support.people import PASSWORD, client_of

WAYS_IN = {
    "card's password": lambda jungle: (
        "account_login",
        [],
        {"login": jungle.child.user.username, "password": jungle.card.password},
    ),
    "own password": lambda jungle: ("account_login", [], {"login": "Omar", "password": PASSWORD}),
    "signing up": lambda jungle: ("account_signup", [], {"username": "Newt", "password1": PASSWORD}),
    "as a guest": lambda jungle: ("play_now", ["coco"], {}),
}


def viewer(device):
    return viewer_of(device.get(reverse("lobby")).wsgi_request)


def is_a_visit(device):
    return 7000 < device.session.get_expiry_age() <= 7200


def revoke(jungle):
    jungle.post(jungle.owner, "club_tablet_revoke", jungle.club.tablets.get())


@pytest.mark.parametrize("after_a_guest", [False, True])
@pytest.mark.parametrize("way", WAYS_IN)
def test_each_way_in_lasts_two_hours_and_ends_with_the_tablet(jungle, way, after_a_guest):
    device, (route, args, data) = tablet_client(jungle.club), WAYS_IN[way](jungle)
    if after_a_guest:
        device.post(reverse("play_now", args=["coco"]))
    device.post(reverse(route, args=args), data)
    copy = Client()
    copy.cookies["sessionid"] = device.cookies["sessionid"].value
    assert is_a_visit(device)
    assert viewer(copy)
    revoke(jungle)
    assert (viewer(copy), viewer(device)) == (None, None)


def test_a_visit_is_not_made_longer_by_using_it(jungle):
    device = tablet_client(jungle.club)
    tap_pin(device, jungle.card)
    ends = device.session.get_expiry_date()
    assert who(device) == jungle.child
    assert device.session.get_expiry_date() == ends


@pytest.mark.parametrize("is_revoked_first", [False, True])
def test_a_long_log_in_from_before_becomes_a_visit_or_ends(jungle, is_revoked_first):
    device = log_in(jungle.card)
    device.cookies[tablets.COOKIE] = tablet_client(jungle.club).cookies[tablets.COOKIE].value
    if is_revoked_first:
        revoke(jungle)
        assert who(device) is None
    else:
        assert who(device) == jungle.child
        assert is_a_visit(device)


def test_a_revoked_tablet_is_an_ordinary_device_and_can_be_set_up_again(jungle):
    device = tablet_client(jungle.club)
    revoke(jungle)
    device.post(reverse("account_login"), {"login": "Omar", "password": PASSWORD})
    assert who(device) == jungle.organiser
    assert not is_a_visit(device)

    device = tablet_client(jungle.club)
    revoke(jungle)
    link = reverse("tablet_set_up", args=[jungle.club.tablets.create(name="Again").key])
    assert "Quill" in device.post(link, follow=True).text


def test_another_organiser_can_keep_a_tablet_that_stopped_with_its_maker(jungle):
    jungle.post(jungle.organiser, "club_tablets", name="Blue case")
    tablet, device = jungle.club.tablets.get(), Client()
    device.post(reverse("tablet_set_up", args=[tablet.key]))
    members.set_role(jungle.membership(jungle.organiser), "member")

    assert "no longer runs the club" in device.get(reverse("tablet")).text
    assert "Stopped" in client_of(jungle.owner).get(jungle.url("club_tablets")).text
    device.post(jungle.card.get_absolute_url())
    assert is_a_visit(device)
    jungle.post(jungle.owner, "club_tablet_keep", tablet)
    assert "Quill" in device.get(reverse("tablet")).text
    assert "Stopped" not in client_of(jungle.owner).get(jungle.url("club_tablets")).text


def test_a_link_that_stopped_with_its_maker_says_so_and_gives_way_to_a_new_one(jungle):
    for route, args in (("club_invite", []), ("club_link_make", [jungle.name])):
        jungle.post(jungle.organiser, route, *args)
    old = set(jungle.club.invitations.values_list("key", flat=True))
    members.set_role(jungle.membership(jungle.organiser), "member")
    assert "has stopped" in client_of(jungle.owner).get(jungle.url("club_invite")).text

    for route, args in (("club_invite", []), ("club_link_make", [jungle.name])):
        jungle.post(jungle.owner, route, *args)
    new = list(jungle.club.invitations.all())
    assert [Client().get(link.get_absolute_url()).status_code for link in new] == [200, 200]
    assert not old & {link.key for link in new}
