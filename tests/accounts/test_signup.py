import re

import pytest
from django.core import mail
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from accounts.names import fold_name, tidy_name
from games.models import Match
from tests.support.people import PASSWORD, client_of, person

pytestmark = pytest.mark.django_db


def sign_up(client, name, **fields):
    return client.post(reverse("account_signup"), {"username": name, "password1": PASSWORD, **fields})


def log_in(name, password=PASSWORD):
    client = Client()
    client.post(reverse("account_login"), {"login": name, "password": password})
    return "_auth_user_id" in client.session


def test_a_name_and_a_password_are_enough(client):
    assert sign_up(client, "  Mira   Okafor ", avatar=4).url == "/"
    player = Player.objects.get()
    assert (player.name, player.avatar, player.user.username) == ("Mira Okafor", 4, "mira okafor")
    assert log_in("MIRA OKAFOR")
    assert not log_in("Mira Okafor", "another")


@pytest.mark.parametrize("twin", ["ZOË", "Zoe\u0308", "Ｚｏë", "Zo\u200bë", "Z\u200doë", "\u202eZoë"])
def test_a_name_cannot_pass_for_another(client, twin):
    person("Zoë")
    assert "Someone has this name already" in sign_up(client, twin).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "message"), [("\u200b", "Please type a name"), ("x" * 41, "40 letters at most")]
)
def test_an_unusable_name_is_explained(client, name, message):
    assert message in sign_up(client, name).text


def test_names_keep_what_their_scripts_need():
    family = "👨\u200d👩\u200d👧"
    assert tidy_name(f"a\r\nb\x00 {family} نیم\u200cفاصله") == f"a b {family} نیم\u200cفاصله"
    assert fold_name("Straße") == fold_name("STRASSE")


def test_a_guest_keeps_their_matches_on_signing_up(client):
    client.post(reverse("play_now", args=["coco"]))
    guest = Player.objects.get(kind="guest")
    sign_up(client, "Mira")
    guest.refresh_from_db()
    assert (guest.kind, guest.name, guest.user.username) == ("person", "Mira", "mira")
    assert Match.objects.get().get_absolute_url() in client.get("/").text


def test_brothers_and_sisters_can_share_an_email_address():
    for name in ("Mira", "Jonas"):
        assert sign_up(Client(), name, email="home@example.org").status_code == 302


def test_logging_out():
    client = client_of(person())
    client.post(reverse("account_logout"))
    assert "_auth_user_id" not in client.session


def test_changing_the_password():
    new = "a-newer-banana"
    fields = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client_of(person()).post(reverse("account_change_password"), fields)
    assert log_in("Mira", new)
    assert not log_in("Mira")


def test_resetting_the_password_by_mail(client, settings):
    settings.EMAIL_URL = "smtp://localhost"
    mira = Client()
    sign_up(mira, "Mira", email="old@example.org")
    mira.post(reverse("profile"), {"name": "Mira", "email": "new@example.org"})
    for address in ("old@example.org", "new@example.org"):
        client.post(reverse("account_reset_password"), {"email": address})
    [message] = mail.outbox
    assert message.to == ["new@example.org"]
    form_address = client.get(re.search(r"http://testserver(\S+/key/\S+)", message.body)[1]).url
    client.post(form_address, {"password1": "a-newer-banana", "password2": "a-newer-banana"})
    assert log_in("Mira", "a-newer-banana")


def test_without_mail_the_page_says_whom_to_ask(client):
    assert "ask its organiser" in client.get(reverse("account_reset_password")).text


def test_picking_a_monkey_and_a_display_name():
    player = person()
    client_of(player).post(reverse("profile"), {"name": "Mimi", "avatar": 7})
    player.refresh_from_db()
    assert (player.name, player.avatar, player.user.username) == ("Mimi", 7, "mira")


def test_guessing_is_limited_however_the_name_is_spelled():
    person("Zoë")
    for spelling in ("Zoë", "ZOË", "Zoe\u0308", "Ｚoë", "Zo\u200bë"):
        log_in(spelling, "wrong")
    assert not log_in("Zoë")


@pytest.mark.django_db(transaction=True)
def test_hashing_holds_no_lock_and_a_name_taken_meanwhile_is_explained(client, monkeypatch):
    def hash_slowly(user, password):
        assert not connection.in_atomic_block
        User.objects.get_or_create(username="mira")

    monkeypatch.setattr(User, "set_password", hash_slowly)
    assert "Someone has this name already" in sign_up(client, "Mira").text
