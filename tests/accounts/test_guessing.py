"""A secret can be guessed only as often as its limit says, however the guesses come."""

from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.auth import authenticate
from django.test import Client
from django.urls import reverse

from accounts import limits
from accounts.players import create_account
from clubs import card_secrets, tablets
from clubs.children import replace_card
from games import lobby
from games.models import Match
from tests.support.clubs import Jungle, who
from tests.support.people import PASSWORD, person

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 0))


def checked_in_a_burst(monkeypatch, owner, check, guess):
    """Each of up to ten guesses arrives while the one before is being checked."""
    checked, real = [], getattr(owner, check)

    def slow_check(*args, **kwargs):
        checked.append(args)
        if len(checked) < 10:
            guess()
        return real(*args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(owner, check, slow_check)
        guess()
    return len(checked)


def test_a_burst_of_pins(monkeypatch):
    card = Jungle().card
    assert all(tablets.try_pin(card, list(card.pin)) for _ in range(20))
    wrong = partial(tablets.try_pin, card, [])
    assert checked_in_a_burst(monkeypatch, tablets, "constant_time_compare", wrong) == 5
    assert not any(tablets.try_pin(card, list(card.pin)) for _ in range(20))
    assert not limits.is_used_up("wrong pin all day", card.seed)


def test_a_burst_of_card_passwords(monkeypatch):
    monkeypatch.setitem(limits.RATES, "wrong card password", (3, 3600))
    card = Jungle().card
    name = card.player.user.username
    assert all(authenticate(username=name, password=card.password) for _ in range(5))
    wrong = partial(authenticate, username=name, password="a guess")
    assert checked_in_a_burst(monkeypatch, card_secrets, "is_password", wrong) == 3


def test_a_burst_of_table_codes(monkeypatch, client):
    monkeypatch.setitem(limits.RATES, "wrong code", (3, 60))
    match, join = lobby.open_table(person(), "coco", "standard", 2), reverse("join_by_code")
    assert all(client.get(join, {"code": match.code}).status_code == 302 for _ in range(5))
    wrong = partial(client.get, join, {"code": "AAAAAA"})
    assert checked_in_a_burst(monkeypatch, Match.objects, "filter", wrong) == 3


def test_a_name_that_two_accounts_share_gives_no_more_guesses():
    """Whoever holds the card can end its own wait at will."""
    card = Jungle().card
    name = card.player.user.username
    other = create_account("tess", PASSWORD, name)

    def logged_in(login, password):
        client = Client()
        client.post(reverse("account_login"), {"login": login, "password": password})
        return who(client)

    assert logged_in(name, PASSWORD) == other
    for _ in range(5):
        logged_in(name, "a guess")
    replace_card(card)
    assert logged_in(name, PASSWORD) is None
    assert (logged_in(name, card.password), logged_in("tess", PASSWORD)) == (card.player, other)
