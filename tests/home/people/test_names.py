"""Names that differ only in letter case or Unicode form cannot pass for each other."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.names import fold_name
from accounts.players import create_account
from clubs import members
from games import lobby
from tests.support.clubs import Jungle
from tests.support.people import PASSWORD, client_of, person

pytestmark = pytest.mark.django_db

TWINS = ["ZOË", "Zoe\u0308", "Ｚｏë", "Zo\u200bë", "Zoë\u3164", "Zoe\u034f\u0308", "Z\ufe00oë", "Zoë\u2800"]


def rename(client, name):
    return client.post(reverse("profile"), {"name": name}).status_code == 302


def test_no_account_takes_the_name_that_another_shows_or_logs_in_with():
    zoe, other = client_of(create_account("Mira", PASSWORD, "Zoë")), client_of(person("Jonas"))
    for twin in [*TWINS, "MIRA"]:
        assert not rename(other, twin), twin
        signing_up = Client().post(reverse("account_signup"), {"username": twin, "password1": PASSWORD})
        assert "Someone has this name" in signing_up.text, twin
    assert rename(zoe, "ZOË")
    assert rename(zoe, "Mira")
    assert rename(other, "Zoë")


def test_a_member_cannot_pass_for_another_of_the_club():
    jungle = Jungle()
    assert not rename(client_of(jungle.member), "ZOË QUILL")
    assert not rename(client_of(jungle.member), "nadia")
    assert rename(client_of(jungle.outsider), "ZOË QUILL")  # a refusal would tell that the child exists
    jungle.outsider.refresh_from_db()
    with pytest.raises(members.Refused, match="someone of your name"):
        members.join(jungle.club, jungle.outsider)


def test_guests_at_one_table_are_told_apart():
    match = lobby.open_table(person("Zoë"), "coco", "standard", 6)
    guests = [Client() for _ in range(3)]
    for guest, name in zip(guests, [TWINS[1], "BONGO", "jonas"], strict=True):
        guest.post(reverse("table_join", args=[match.key]), {"name": name})
    lobby.add_bot(match, "easy")
    lobby.join(match, person("Jonas"))
    names = [fold_name(seat.player.name) for seat in match.seats.all()]
    assert names == ["zoë", "zoë 2", "bongo", "jonas 2", "kiki", "jonas"]
    assert not rename(guests[0], "Ｚｏë")
