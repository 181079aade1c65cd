"""Whoever knows their name and their password gets in."""

import re
from importlib import import_module
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from accounts.players import create_account
from clubs.children import replace_card
from games import lobby
from home.models import SignupRule
from tests.support.clubs import Jungle, who
from tests.support.people import PASSWORD, client_of, person, site_owner

pytestmark = pytest.mark.django_db

NEW = "a-newer-banana"
TWICE = {"password1": NEW, "password2": NEW}


def logged_in(name, password=PASSWORD):
    client = Client()
    client.post(reverse("account_login"), {"login": name, "password": password})
    return who(client)


def sign_up(client, name, address=None):
    return client.post(address or reverse("account_signup"), {"username": name, "password1": PASSWORD})


def lock_out(name, password=PASSWORD):
    for _ in range(5):
        logged_in(name, "a guess")
    assert logged_in(name, password) is None


def reset_by_mail(settings, address):
    settings.EMAIL_URL, client = "smtp://localhost", Client()
    client.post(reverse("account_reset_password"), {"email": address})
    client.post(client.get(re.search(r"http://testserver(\S+/key/\S+)", mail.outbox[0].body)[1]).url, TWICE)


def test_after_a_change_of_name_both_log_in_and_the_profile_says_so():
    mira = person()
    page = client_of(mira).post(reverse("profile"), {"name": "Mimi O’Hara"}, follow=True)
    assert "Your log-in name is <strong><bdi>mira</bdi>" in page.text
    assert logged_in("mimi o'hara") == logged_in("Mira") == mira
    assert logged_in("Mimi O’Hara", "a guess") is None


def test_a_childs_shown_name_is_no_log_in_name():
    card = Jungle().card
    assert logged_in(card.player.name, card.password) is None


def test_a_second_name_gives_no_more_guesses():
    create_account("O'Neil", PASSWORD, "Mimi")
    lock_out("Mimi")
    assert logged_in("O'Neil") is logged_in("O’Neil") is None


@pytest.mark.parametrize(
    "spellings",
    [
        ["O'Neil", "O’Neil", "O‘Neil", "OʼNeil", "O`Neil", "O´Neil", "O′Neil", "O＇Neil"],
        ["Ann-Lee", "Ann–Lee", "Ann—Lee", "Ann‑Lee", "Ann−Lee", "Ann--Lee"],
        ['"Ace" Li', "“Ace” Li", "„Ace“ Li", "«Ace» Li"],
    ],
)
@pytest.mark.parametrize("first", [0, 1, -1])
def test_punctuation_that_looks_alike_is_one_name(spellings, first):
    player = person(spellings[first])
    Player.objects.update(name="Renamed")
    for spelling in spellings:
        assert logged_in(spelling) == player, spelling
        assert "Someone has this name" in sign_up(Client(), spelling).text, spelling


@pytest.mark.parametrize("password", [PASSWORD, NEW])
def test_two_older_accounts_that_differ_by_their_apostrophe_both_work(password):
    straight, curly = person("O'Neil"), create_account("O’Neil", password)
    for player in (straight, curly):
        assert client_of(player).post(reverse("profile"), {"name": player.name}).status_code == 302
        player.user.save()
    assert (logged_in("O'Neil"), logged_in("O’Neil", password)) == (straight, curly)
    if password == NEW:  # on whichever keyboard
        assert (logged_in("O’Neil"), logged_in("O'Neil", NEW)) == (straight, curly)
        deleting = client_of(straight).post(reverse("account_delete"), {"password": NEW, "sure": "on"})
        assert "not your password" in deleting.text


@pytest.mark.parametrize("way", ["mail", "admin", "command"])
def test_a_new_password_ends_a_lock_out(way, settings):
    sign_up(Client(), "Mira Okafor")
    User.objects.update(email="mira@example.org")
    mira = Player.objects.get()
    lock_out("Mira Okafor")
    if way == "mail":
        reset_by_mail(settings, "mira@example.org")
    elif way == "admin":
        client_of(site_owner()).post(reverse("admin:auth_user_password_change", args=[mira.user_id]), TWICE)
    else:
        with patch("getpass.getpass", return_value=NEW):
            call_command("changepassword", "Mira Okafor")
    assert logged_in("Mira Okafor", NEW) == mira


def test_a_new_card_ends_a_lock_out():
    card = Jungle().card
    lock_out(card.player.user.username, card.password)
    replace_card(card)
    assert logged_in(card.player.user.username, card.password) == card.player


def test_an_owner_keeps_the_capitals_of_their_name_and_gets_their_mail(settings):
    call_command("createsuperuser", "--noinput", username="Olga Owner", email="Olga@example.org")
    reset_by_mail(settings, "Olga@example.org")
    assert logged_in("Olga Owner", NEW).name == "Olga Owner"


def test_an_older_address_with_capitals_gets_its_mail_after_the_upgrade(settings):
    mira = person()
    User.objects.update(email="Mira@example.org")
    import_module("accounts.migrations.0003_emails_in_lower_case").lower_emails(apps, None)
    reset_by_mail(settings, "Mira@example.org")
    assert logged_in("Mira", NEW) == mira


@pytest.mark.parametrize("name", ["Deleted player", "Mimi", "MIRA"])
def test_an_owner_cannot_be_made_under_a_name_that_is_taken(name):
    create_account("Mira", PASSWORD, "Mimi")
    with pytest.raises(CommandError):
        call_command("createsuperuser", "--noinput", username=name, email="olga@example.org")
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "name",
    [
        "Deleted player",
        "DELETED-PLAYER (2)",
        "Duplicate entry",
        "Little monkey",
        "a club member",
        "Gelöschte Person",
    ],
)
def test_nobody_takes_a_name_that_the_site_gives(name):
    jungle = Jungle()
    table = lobby.open_table(jungle.outsider, "coco", "standard", 2)
    admins = reverse("admin:accounts_player_change", args=[jungle.name.pk])
    for answer in (
        sign_up(Client(), name),
        client_of(jungle.member).post(reverse("profile"), {"name": name}),
        Client().post(reverse("table_join", args=[table.key]), {"name": name}),
        jungle.post(jungle.owner, "club_members_add", names=name),
        jungle.post(jungle.owner, "club_member", jungle.child, name=name),
        client_of(site_owner()).post(admins, {"shown_as": name}),
    ):
        assert "The site uses this name" in answer.text


def test_a_bots_name_is_not_for_an_account_but_a_child_may_well_have_it():
    jungle = Jungle()
    assert "One of the bots" in sign_up(Client(), "KIKI").text
    jungle.post(jungle.owner, "club_members_add", names="Kiki")
    assert jungle.club.memberships.filter(player__name="Kiki").exists()


@pytest.mark.parametrize("name", ["Deleted player", "Kiki"])
def test_an_older_account_of_such_a_name_goes_on(name):
    player = person(name)
    assert client_of(player).post(reverse("profile"), {"name": name, "avatar": 3}).status_code == 302
    assert logged_in(name) == player


@pytest.mark.parametrize("kind", ["site", "club", "personal"])
def test_an_invitation_outlasts_a_detour_but_not_its_revoking(kind):
    jungle, rule = Jungle(), SignupRule.objects.create(invitation_only=True)
    link = jungle.club.invitations.create(player=jungle.name if kind == "personal" else None)
    address = rule.invitation_path if kind == "site" else link.get_absolute_url()
    prompt, late = Client(), Client()
    for client in (prompt, late):
        client.get(address)
        client.get(reverse("account_login"))
    assert sign_up(prompt, "Prompt").url == ("/" if kind == "site" else address)
    link.delete()
    SignupRule.objects.update(key="another")
    assert "By invitation only" in sign_up(late, "Late").text


def test_logging_in_leads_back_to_the_invitation(client):
    address = Jungle().club.invitations.create().get_absolute_url()
    client.get(address)
    assert client.post(reverse("account_login"), {"login": "Otto", "password": PASSWORD}).url == address
