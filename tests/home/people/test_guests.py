"""A guest's matches, monkey and dances on the way to an account."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import lobby
from games.audit import faults_of
from stats.derived import catch_up, differences
from tests.support.clubs import Jungle, everything
from tests.support.matches import play_to_end, started
from tests.support.people import PASSWORD, client_of, person

pytestmark = pytest.mark.django_db

OFFER = "/accounts/guest-matches/"


@pytest.fixture
def guest(client):
    table = lobby.open_table(person("Host"), "coco", "standard", 2)
    client.post(reverse("table_join", args=[table.key]), {"name": "Gus", "avatar": 4})
    lobby.close(table)
    return Player.objects.get(kind="guest")


def log_in(client, name="Mira", **fields):
    return client.post(reverse("account_login"), {"login": name, "password": PASSWORD, **fields}, follow=True)


def seated(match):
    return [seat.player for seat in match.seats.all()]


def test_logging_in_offers_to_bring_everything(client, guest, clock):
    mira, jonas = person(), person("Jonas")
    finished, running = play_to_end(started([guest, jonas]), clock), started([guest], bots=["easy"])
    waiting = lobby.open_table(guest, "coco", "standard", 2)
    guest.dances.create(steps="1-2", tempo=60)
    catch_up()
    offer = log_in(client, next="/clubs/")
    assert "Bring 3 matches along." in offer.text
    assert seated(finished) == [guest, jonas]

    for _tap in range(2):
        assert client.post(offer.redirect_chain[-1][0]).url == "/clubs/"
    waiting.refresh_from_db()
    assert [seated(match)[0] for match in (finished, running, waiting)] == [mira] * 3
    assert (waiting.host, mira.dances.count(), mira.placings.count()) == (mira, 1, 1)
    assert finished.result.changes.filter(kind="merged", made_by=mira).count() == 1
    assert not Player.objects.filter(name="Gus").exists()
    assert play_to_end(running, clock).result.placings.filter(player=mira).exists()
    catch_up()
    assert not differences() + faults_of(finished) + faults_of(running)


def test_no_leaves_them_on_offer_and_the_guest_is_back_after_the_log_out(client, guest):
    person()
    match = started([guest], bots=["easy"])
    log_in(client)
    assert OFFER in client.get(reverse("profile")).text
    client.post(reverse("account_logout"))
    assert match.get_absolute_url() in client.get("/").text


def test_a_guest_with_nothing_is_not_asked(client, guest):
    person()
    assert log_in(client, next="/clubs/").redirect_chain[-1][0] == "/clubs/"
    assert OFFER not in client.get(reverse("profile")).text


def test_a_match_against_that_very_account_stays(client, guest, clock):
    mira = person()
    together, alone = play_to_end(started([guest, mira]), clock), started([guest], bots=["easy"])
    assert "you both had a seat" in log_in(client).text
    client.post(OFFER)
    assert (seated(together), seated(alone)[0]) == ([guest, mira], mira)
    assert Player.objects.get(pk=guest.pk).name == "Gus"


def test_a_card_offers_the_matches_that_show_the_child_to_no_stranger(client, guest):
    jungle = Jungle()
    with_bot, with_stranger = started([guest], bots=["easy"]), started([guest, jungle.outsider])
    waiting = lobby.open_table(guest, "coco", "standard", 2)
    assert "Bring 1 match along." in client.post(jungle.card.get_absolute_url(), follow=True).text
    client.post(OFFER)
    assert [seated(match)[0] for match in (with_bot, with_stranger, waiting)] == [jungle.child, guest, guest]


def test_only_that_browser_can_bring_them_and_only_to_this_site(client, guest):
    started([guest], bots=["easy"])
    mira, before = person(), everything()
    assert client_of(mira).post(f"{OFFER}?next=//elsewhere.example").url == "/"
    assert client.post(OFFER).url.startswith(reverse("account_login"))
    assert everything() == before


def test_signing_up_keeps_the_monkey_and_suggests_the_name(client, guest):
    form = client.get(reverse("account_signup")).context["form"]
    assert (form["username"].value(), form["avatar"].value()) == ("Gus", 4)
    client.post(reverse("account_signup"), {"username": "Gustav", "password1": PASSWORD})
    client.post(reverse("profile"), {"name": "Gusti"})
    guest.refresh_from_db()
    assert (guest.name, guest.avatar) == ("Gusti", 4)


def test_giving_a_name_at_a_table_keeps_the_monkey(client):
    client.post(reverse("play_now", args=["coco"]))
    Player.objects.filter(kind="guest").update(avatar=9)
    assert client.get(reverse("account_signup")).context["form"]["username"].value() == ""
    table = lobby.open_table(person(), "coco", "standard", 2)
    assert client.get(table.get_absolute_url()).context["guest_form"]["avatar"].value() == 9


def test_a_guest_who_keeps_coming_does_not_run_out(client, guest):
    soon = timezone.now() + timedelta(days=1)
    Session.objects.update(expire_date=soon)
    client.get("/")
    assert Session.objects.get().expire_date > soon + timedelta(days=170)
    assert not Client().get("/").cookies.get("sessionid")


def test_starting_afresh_asks_first_if_matches_would_go(client, guest, clock):
    assert "Start afresh?" not in client.get(reverse("profile")).text
    play_to_end(started([guest, person()]), clock)
    assert "Start afresh?" in client.get(reverse("profile")).text
