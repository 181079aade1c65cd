"""The limits that count by address or by name. All these clients share one address."""

import re
import time
from itertools import count
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse

from accounts import limits
from accounts.codes import CODE_LETTERS, new_code
from accounts.models import Player, User
from clubs import card_secrets, children
from clubs.models import Card, Invitation, Tablet
from games import lobby
from games.models import DanceRoom, Match
from home.models import SignupRule
from leagues.models import CalendarFeed
from tests.support.people import PASSWORD, client_of, club_with, person

pytestmark = pytest.mark.django_db

CLASS = 40


@pytest.fixture(autouse=True)
def _all_within_one_minute(monkeypatch):
    moments = count(time.time() // 60 * 60, 1e-6)  # allauth tells its tries apart by their times
    monkeypatch.setattr(time, "time", lambda: next(moments))


def post(client, route, data=None, *args, **options):
    """As a new visitor."""
    client.cookies.clear()
    return client.post(reverse(route, args=args), data, **options)


def test_a_class_signs_up_and_the_limit_is_three_times_that(client):
    for number in range(CLASS):
        post(client, "account_signup", {"username": f"child {number}", "password1": PASSWORD})
    assert User.objects.count() == CLASS
    for _ in range(2 * CLASS):
        assert post(client, "account_signup").status_code == 200
    refusal = post(client, "account_signup", {"username": "one more", "password1": PASSWORD})
    assert (refusal.status_code, User.objects.count()) == (429, CLASS)
    assert "Please wait" in refusal.text


def test_a_class_logs_in_though_each_mistypes_twice_and_then_misses_are_refused(client):
    cards = children.add_children(club_with(person()), [f"Child {number}" for number in range(CLASS)])
    for card in cards:
        for password in ("frog", "toad", card.password):
            answer = post(client, "account_login", {"login": card.player.user.username, "password": password})
        assert answer.status_code == 302
    for number in range(CLASS + 1):
        forged = {"X-Forwarded-For": f"192.0.2.{number}"}
        answer = post(client, "account_login", {"login": f"nobody {number}", "password": "x"}, headers=forged)
        assert ("Too many failed" in answer.text) == (number == CLASS)


def test_misses_at_one_name_count_together_under_any_host_name_and_from_any_address(client):
    person("Mira")
    for number, password in enumerate(["wrong"] * 5 + [PASSWORD]):
        where = {"headers": {"Host": f"name{number}.example"}, "REMOTE_ADDR": f"192.0.2.{number}"}
        answer = post(client, "account_login", {"login": "Mira", "password": password}, **where)
    assert "Too many failed" in answer.text


def test_three_classes_come_as_guests_and_then_no_more(client):
    match = lobby.open_table(person(), "coco", "standard", 2)
    for number in range(3 * CLASS):
        assert post(client, "table_join", {"name": f"Guest {number}"}, match.key).status_code == 302
        lobby.unseat(match, Player.objects.last().pk)
    assert post(client, "table_join", {"name": "One more"}, match.key).status_code == 429
    assert post(client, "play_now", None, "coco").status_code == 429
    assert post(client, "play_now", None, "coco", REMOTE_ADDR="192.0.2.1").status_code == 302


def test_each_new_face_counts_as_a_guest_and_a_remembered_one_does_not(client):
    eight = {"who": [f"new-{face}" for face in range(8)]}
    for _ in range(3 * CLASS // 8):
        assert post(client, "together_start", eight, "coco").status_code == 302
    assert client.post(reverse("together_start", args=["coco"]), eight).status_code == 302
    assert post(client, "together_start", eight, "coco").status_code == 429
    assert Player.objects.count() == 3 * CLASS


def test_downloads_are_limited():
    client, (times, _seconds) = client_of(person()), limits.RATES["data download"]
    statuses = [client.get(reverse("account_data")).status_code for _ in range(times + 1)]
    assert statuses == [200] * times + [429]


def test_the_addresses_of_one_ipv6_line_count_as_one():
    assert limits.household("2001:db8::1") == limits.household("2001:db8::ffff:2")
    assert limits.household("2001:db8::1") != limits.household("2001:db8:0:1::1")
    assert limits.household("::ffff:192.0.2.1") == limits.household("192.0.2.1") == "192.0.2.1"


def test_keys_and_codes_cannot_be_guessed():
    makers = [Match, DanceRoom, Invitation, Tablet, CalendarFeed, SignupRule]
    keys = [make().key for make in makers for _ in range(2)] + [Match().watch_key, Card().key, Card().key]
    assert len(set(keys)) == len(keys)
    assert min(map(len, keys)) >= 16

    def chance_in_an_hour(limit, choices):
        times, seconds = limits.RATES[limit]
        return times * 3600 / seconds / choices

    assert chance_in_an_hour("wrong code", len(CODE_LETTERS) ** len(new_code())) < 1e-5
    assert chance_in_an_hour("wrong card password", len(set(card_secrets.WORDS)) ** 3 * 90) < 1e-6


def test_the_manual_states_each_rate():
    manual = (Path(settings.CODE_DIR) / "docs/limits.md").read_text()
    spans = {60: "a minute", 300: "in 5 minutes", 3600: "an hour", 86400: "a day"}
    for what, (times, seconds) in limits.RATES.items():
        assert re.search(rf"\b{times} {spans[seconds]}.*`{what}`", manual), what
