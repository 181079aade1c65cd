from django.test import Client
from django.urls import reverse

from accounts.limits import RATES
from clubs import card_secrets, children
from tests.support.clubs import everything, log_in, who
from tests.support.people import PASSWORD, client_of


def test_the_qr_code_greets_the_child_and_one_tap_logs_in(jungle):
    url, client = jungle.card.get_absolute_url(), client_of(jungle.owner)
    assert "Zoë Quill" in client.get(url).text
    assert who(client) == jungle.owner
    for _ in range(2):
        client.post(url)
        assert who(client) == jungle.child


def test_a_wrong_key_names_nobody(jungle, client):
    response = client.post(reverse("card", args=[jungle.card.pk, "0" * 24]))
    assert response.status_code == 404
    assert "Quill" not in response.text
    assert who(client) is None


def test_the_password_forgives_capitals_and_spaces(jungle):
    assert who(log_in(jungle.card, jungle.card.password.upper().replace(" ", ""))) == jungle.child
    assert who(log_in(jungle.card, jungle.card.password[:-1])) is None


def test_a_printed_card_works_at_a_new_address(jungle):
    sheet = client_of(jungle.owner).get(jungle.url("club_cards"), headers={"host": "old.test:8000"})
    [card] = sheet.context["cards"]
    assert card.password in sheet.text
    assert "http://old.test:8000/" in sheet.text
    assert who(log_in(card, headers={"host": "new.test:8000"})) == jungle.child
    poster = client_of(jungle.owner).get(jungle.url("club_poster"), headers={"host": "new.test:8000"})
    assert "http://new.test:8000/accounts/login/" in poster.text


def test_forty_children_at_one_address_all_get_in_though_half_mistype(jungle, settings):
    cards = children.add_children(jungle.club, [f"Child {number}" for number in range(40)])
    settings.PASSWORD_HASHERS = ["no.such.Hasher"]  # sixty slow hashes would keep the class waiting
    for number, card in enumerate(cards):
        if number % 2:
            assert "_auth_user_id" not in log_in(card, "oops").session
        assert log_in(card).session["_auth_user_id"] == str(card.player.user_id)


def test_guessing_a_password_is_limited_whatever_the_address(jungle, monkeypatch):
    monkeypatch.setitem(RATES, "wrong card password", (3, 10**9))
    for number in range(3):
        log_in(jungle.card, "guess", headers={"host": f"name{number}.test"})
    assert who(log_in(jungle.card)) is None
    children.replace_card(jungle.card)
    assert who(log_in(jungle.card)) == jungle.child


def test_the_database_holds_none_of_the_secrets(jungle):
    stored = str(everything())
    assert jungle.card.password not in stored
    assert jungle.card.key not in stored


def test_cards_printed_by_an_earlier_release_stay_good(settings):
    settings.SECRET_KEY = "known"
    printed = card_secrets.key("seed"), card_secrets.password("seed"), card_secrets.pin("seed")
    assert printed == ("f9fdc3ed1282565c2a42cbcf", "song star lamp 91", ["car", "tree", "boat"])
    assert len(set(card_secrets.WORDS)) == 100


def test_a_child_cannot_set_a_password_behind_the_organisers_back(jungle):
    client = log_in(jungle.card)
    response = client.post(reverse("account_set_password"), {"password1": PASSWORD, "password2": PASSWORD})
    assert "on your card" in response.text
    assert who(log_in(jungle.card, PASSWORD)) is None


def test_others_log_in_with_their_own_password(jungle):
    client = Client()
    client.post(reverse("account_login"), {"login": "MIRA", "password": PASSWORD})
    assert who(client) == jungle.member


def test_the_link_in_an_old_qr_code_can_be_pasted_at_the_new_address(jungle, client):
    paste, path = reverse("card_paste"), jungle.card.get_absolute_url()
    assert f'href="{paste}"' in client.get(reverse("account_login")).text
    assert client.post(paste, {"address": f" http://old.test:8000{path} "}).url == path
    assert "not the address on a log-in card" in client.post(paste, {"address": "http://old.test/"}).text
