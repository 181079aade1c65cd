from ipaddress import ip_network

import pytest
from django.contrib.auth import authenticate

from accounts.models import Player, User
from clubs import members
from clubs.children import add_children
from clubs.invitations import link_for
from clubs.models import Club, Membership
from games.models import Match, Result
from home.demo import seasons
from home.laptop import first_run, sample
from home.merging import actions as merging
from stats.derived import differences
from tests.support.people import PASSWORD, club_with, person

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("laptop")]

FORM = {"name": "Olga Owner", "password": PASSWORD, "again": PASSWORD}


def owners():
    return [user.player.name for user in User.objects.filter(is_superuser=True, is_staff=True)]


def test_it_makes_the_owner_once_and_logs_them_in(here):
    assert "Set this site up" in here.get("/").text
    assert here.post(first_run.path(), FORM).url == "/site/sample/"
    assert authenticate(username="olga owner", password=PASSWORD)
    assert here.get(first_run.path()).url == "/site/phones/"

    here.logout()
    assert here.post(first_run.path(), FORM | {"name": "Eve"}).url == "/"
    assert owners() == ["Olga Owner"]
    assert "Set this site up" not in here.get("/").text


@pytest.mark.parametrize(
    "request_has",
    [
        {"REMOTE_ADDR": "192.168.1.7"},
        {"HTTP_HOST": "rebound.example.org:8000"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_FORWARDED": "for=192.168.1.7"},
        {"HTTP_X_REAL_IP": "192.168.1.7"},
    ],
)
def test_not_from_another_machine_even_with_the_key(here, request_has):
    assert here.post(first_run.path(), FORM, **request_has).status_code == 404
    assert "Set this site up" not in here.get("/", **request_has).text
    assert not owners()


@pytest.mark.parametrize("setting", [("SITE_URL", "http://club.test"), ("PROXIES", [ip_network("::1")])])
def test_not_on_a_server(here, settings, setting):
    setattr(settings, *setting)
    assert here.post(first_run.path(), FORM).status_code == 404


def test_the_browser_is_opened_on_the_first_run_only_where_there_is_one(settings):
    url = "http://127.0.0.1:8000"
    assert first_run.page_to_open(url) == url + first_run.path()
    assert first_run.page_to_open("http://192.168.1.7:8000") == "http://192.168.1.7:8000/"
    settings.PROXIES = [ip_network("::1")]
    assert first_run.page_to_open(url) == f"{url}/"
    settings.SITE_URL = "https://club.test"
    assert first_run.page_to_open(url) == "https://club.test/"


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=ü"])
def test_not_without_the_key_as_through_a_tunnel(here, query):
    answer = here.post(f"/site/start/{query}", FORM)
    assert answer.status_code == 403
    assert first_run.path().partition("=")[2] not in answer.text
    assert not owners()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"again": "ripe-banana-43"}, "differ"),
        ({"password": "kiwi", "again": "kiwi"}, "too short"),
        ({"name": "MIRA"}, "Try adding"),
        ({"name": ""}, "required"),
    ],
)
def test_a_slip_is_named(here, change, message):
    person("Mira")
    assert message in here.post(first_run.path(), FORM | change).text
    assert not owners()


def test_an_organiser_from_before_keeps_their_account(here):
    here.force_login((mira := person("Mira")).user)
    club_with(mira)
    assert "Shall it be you" in here.get(first_run.path()).text
    assert not owners()
    assert here.post(first_run.path()).url == "/site/phones/"
    assert owners() == ["Mira"]


def test_the_sample_club_comes_once_and_goes_without_a_trace(owner, monkeypatch):
    monkeypatch.setattr(sample, "call_apart", lambda function, *arguments: function(*arguments))
    monkeypatch.setattr(sample, "MATCHES", 3)
    monkeypatch.setattr(seasons, "ROUNDS", 2)
    for _ in range(2):
        assert owner.post("/site/sample/").url == "/site/phones/"
    club, root = Club.objects.get(), Player.objects.get(name="Root")
    assert club.memberships.get(player=root).role == Membership.Role.ORGANISER
    own = club_with(root, person("Real"))
    made_up = club.memberships.filter(player__kind=Player.Kind.NAME).earliest("pk").player
    merging.accept(link_for(club, root, made_up), person("Curious"))

    [card] = add_children(club, ["Added"])
    assert "Remove them from it first" in owner.post("/site/sample/", {"remove": ""}).text
    members.remove(club.memberships.get(player=card.player), by=root)
    assert owner.post("/site/sample/", {"remove": ""}).url == "/clubs/"

    assert Club.objects.get() == own
    left = Player.objects.exclude(kind__in=(Player.Kind.BOT, Player.Kind.DELETED))
    assert {player.name for player in left} == {"Root", "Real", "Curious"}
    assert (User.objects.count(), Match.objects.count(), Result.objects.count()) == (3, 0, 0)
    assert differences() == []
    owner.post("/site/sample/")
    assert Club.objects.get() == own
