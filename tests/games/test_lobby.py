import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts import limits
from accounts.models import Player
from games import lobby
from games.forms import WAYS
from games.models import Match
from games.rules import GAMES
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, club_with, people, person

pytestmark = pytest.mark.django_db


def post(player, route, match, *more, **fields):
    return client_of(player).post(reverse(route, args=[match.key, *more]), fields, follow=True)


def open_by_form(client, game, **choices):
    fields = {"pace": "normal", "rated": "rated", "listed": "listed", **choices}
    return client.post(reverse("new_table", args=[game]), fields)


def names(match):
    return [(seat.number, seat.player.name) for seat in match.seats.all()]


def test_plain_choices_reach_every_variant():
    client, reached = client_of(person()), set()
    for game, ways in WAYS.items():
        for way, size in ((way, size) for way in ways for size in (2, 4, 7)):
            open_by_form(client, game, way=way, size=size)
        reached |= set(Match.objects.values_list("game", "variant"))
    assert reached == {(game, variant) for game, rules in GAMES.items() for variant in rules.variants}


def test_a_wrong_number_of_players_is_explained():
    mira = person()
    assert "cannot be played by 2" in open_by_form(client_of(mira), "dance", way="simple", size=2).text
    match = lobby.open_table(mira, "dance", "simple", 4)
    lobby.add_bot(match, "easy")
    page = post(mira, "table_start", match).text
    assert "needs 3 to 4 players, not 2" in page
    assert "needs at least 3 players" in page


def test_starting_short_handed_says_which_variant_it_becomes():
    mira = person()
    match = lobby.open_table(mira, "dance", "classic-beginner", 4)
    assert "<strong>Duel, beginner</strong> instead" in post(mira, "table_add_bot", match, level="hard").text
    post(mira, "table_start", match)
    match.refresh_from_db()
    assert (match.status, match.variant, match.size) == ("running", "duel-beginner", 2)


def test_only_listed_tables_outside_clubs_are_in_the_lobby(client):
    mira = person()
    listed = lobby.open_table(mira, "coco", "standard", 2, listed=True)
    by_link = lobby.open_table(mira, "coco", "standard", 2)
    in_club = lobby.open_table(mira, "coco", "standard", 2, listed=True, club=club_with(mira))
    page = client.get(reverse("lobby")).text
    assert [match.key in page for match in (listed, by_link, in_club)] == [True, False, False]


@pytest.mark.parametrize("listed", [True, False])
def test_the_lobby_leads_a_player_back_to_their_own_table(listed):
    players = people(2)
    match = started(players, listed=listed)
    page = client_of(players[1]).get(reverse("lobby")).text
    assert page.count(match.get_absolute_url()) == 1
    assert "Watch" not in page


def test_joining_twice_takes_one_seat_and_leaving_closes_the_gap():
    mira, jonas, zoe = people(3)
    match = lobby.open_table(mira, "coco", "standard", 4)
    for player in (jonas, jonas, zoe):
        post(player, "table_join", match)
    post(jonas, "table_leave", match)
    assert names(match) == [(0, "Mira"), (1, "Zoë")]


def test_the_host_is_handed_on_and_an_empty_table_closes():
    mira, jonas = people(2)
    match = lobby.open_table(mira, "coco", "standard", 4)
    lobby.add_bot(match, "easy")
    lobby.join(match, jonas)
    post(mira, "table_leave", match)
    match.refresh_from_db()
    assert match.host == jonas
    post(jonas, "table_leave", match)
    assert client_of(mira).get(match.get_absolute_url()).status_code == 410


def test_only_the_host_adds_removes_and_starts():
    mira, jonas = people(2)
    match = lobby.open_table(mira, "coco", "standard", 4)
    lobby.join(match, jonas)
    assert post(jonas, "table_add_bot", match, level="easy").status_code == 403
    assert post(jonas, "table_remove", match, mira.pk).status_code == 403
    assert post(jonas, "table_start", match).status_code == 403
    assert client_of(mira).get(reverse("table_start", args=[match.key])).status_code == 405
    post(mira, "table_add_bot", match, level="easy")
    post(mira, "table_remove", match, Player.objects.get(kind="bot").pk)
    assert names(match) == [(0, "Mira"), (1, "Jonas")]


@pytest.mark.django_db(transaction=True)
def test_of_those_who_reach_for_the_last_seat_one_gets_it_and_the_rest_are_told():
    host, *others = people(5)
    match = lobby.open_table(host, "coco", "standard", 2)
    together, pages = threading.Barrier(len(others)), []

    def reach(client):
        together.wait()
        pages.append(client.post(reverse("table_join", args=[match.key]), follow=True).text)
        connection.close()

    threads = [threading.Thread(target=reach, args=[client_of(player)]) for player in others]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert match.seats.count() == 2
    assert sorted("the last seat has just been taken" in page for page in pages) == [False, True, True, True]


def test_a_guest_may_give_a_name_which_stays_text(client):
    match = lobby.open_table(person(), "coco", "standard", 2)
    address = reverse("table_join", args=[match.key])
    client.post(address, {"name": "<b>Kai</b>"})
    assert names(match) == [(0, "Mira"), (1, "<b>Kai</b>")]
    assert "<b>Kai" not in client.get(match.get_absolute_url()).text


def test_a_code_leads_to_its_table_and_cannot_be_guessed_at_speed(client, monkeypatch):
    monkeypatch.setitem(limits.RATES, "wrong code", (3, 10**9))
    match = lobby.open_table(person(), "coco", "standard", 2)
    typed = f" {match.code[:3].lower()}-{match.code[3:]}"
    assert client.get("/join/", {"code": typed}).url == match.get_absolute_url()
    for _ in range(3):
        assert "No waiting table has this code" in client.get("/join/", {"code": "AAAAAA"}).text
    assert client.get("/join/", {"code": match.code}).status_code == 429


def test_a_table_that_nobody_starts_expires():
    old, fresh = (lobby.open_table(player, "coco", "standard", 2) for player in people(2))
    Match.objects.filter(pk=old.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    lobby.close_expired()
    assert dict(Match.objects.values_list("pk", "status")) == {old.pk: "closed", fresh.pk: "open"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("route", ["play_now", "learn"])
def test_playing_against_bots_is_one_click_for_anyone(client, game, route):
    page = client.post(reverse(route, args=[game]), follow=True)
    assert Match.objects.get().status == "running"
    assert 'data-seat="0"' in page.text
    assert ("data-guided" in page.text) == (route == "learn")


def test_each_bot_has_a_face_of_its_own_and_the_room_says_that_ratings_rest():
    mira = person()
    open_by_form(client_of(mira), "coco", way=next(iter(WAYS["coco"])), size=8)
    match = Match.objects.get()
    assert "no rating changes" not in client_of(mira).get(match.get_absolute_url()).text
    for _ in range(7):
        room = post(mira, "table_add_bot", match, level="easy")

    faces, art = {seat.player.avatar_id for seat in match.seats.all()}, Path(finders.find("art/avatars.svg"))
    assert len(faces) == 8
    assert all(f'id="{face}"' in art.read_text() for face in faces)
    assert "no rating changes" in room.text


def test_a_rematch_starts_when_everyone_has_clicked_once(clock):
    mira, jonas = people(2)
    match = play_to_end(started([mira, jonas], bots=["hard"], pace="relaxed"), clock)
    post(jonas, "table_rematch", match)
    assert "Jonas is waiting" in client_of(mira).get(reverse("table_after", args=[match.key])).text
    again = Match.objects.exclude(pk=match.pk).get()
    room = client_of(jonas).get(again.get_absolute_url())
    assert room.context["awaited"] == [mira]
    assert "Not here yet" in room.text
    assert "Free" not in room.text
    post(mira, "table_rematch", match)
    post(mira, "table_rematch", match)
    again.refresh_from_db()
    assert (again.status, again.pace) == ("running", "relaxed")
    assert {seat.player for seat in again.seats.all()} == {seat.player for seat in match.seats.all()}


def test_a_clubs_table_is_closed_to_outsiders(client):
    mira, jonas = people(2)
    match = lobby.open_table(mira, "coco", "standard", 2, club=club_with(mira))
    for address in (match.get_absolute_url(), reverse("watch", args=[match.watch_key])):
        assert client_of(jonas).get(address).status_code == 403
        assert client.get(address).url.startswith(reverse("account_login"))
    assert post(jonas, "table_join", match).status_code == 403


def test_a_clubs_child_plays_only_inside_the_club():
    mira, child = person(), person("Kai", kind="child")
    club = club_with(mira, child)
    outside = lobby.open_table(mira, "coco", "standard", 2)
    assert "You can play at your club" in post(child, "table_join", outside).text
    assert lobby.play_against_bots(child, "coco", "standard", ["easy"]).club == club


def test_the_watch_page_does_not_give_away_the_tables_address(client):
    match = started(people(2))
    assert match.key not in client.get(reverse("watch", args=[match.watch_key])).text


def test_open_tables_are_limited(monkeypatch):
    monkeypatch.setattr(lobby, "MOST_OPEN_TABLES_EACH", 1)
    client = client_of(person())
    open_by_form(client, "coco", way="standard", size=2)
    assert "tables going already" in open_by_form(client, "coco", way="standard", size=2).text


def test_a_guest_who_has_only_played_bots_is_asked_for_a_face_and_a_name(client):
    client.post(reverse("play_now", args=["coco"]))
    match = lobby.open_table(person(), "coco", "standard", 2)
    address = reverse("table_join", args=[match.key])
    assert "Your name" in client.post(address).text
    client.post(address, {"name": "Kai"})
    assert Player.objects.get(kind="guest").seats.count() == 2
    assert names(match) == [(0, "Mira"), (1, "Kai")]


def test_a_guest_can_hand_the_device_on(client):
    match = lobby.open_table(person(), "coco", "standard", 4)
    for name in ("Kai", "Noor"):
        client.post(reverse("table_join", args=[match.key]), {"name": name})
        assert client.post(reverse("forget_guest"), {"next": "//elsewhere.example/"}).url == "/"
    assert names(match) == [(0, "Mira"), (1, "Kai"), (2, "Noor")]


def test_the_invitation_leads_to_the_wifi_address_or_says_that_there_is_none(settings):
    match = lobby.open_table(person(), "coco", "standard", 2)

    def page():
        return client_of(match.host).get(match.get_absolute_url(), headers={"host": "localhost:8000"}).text

    assert "Only this computer" in page()
    settings.LAN_URL = "http://laptop.test:8000"
    assert "Only this computer" not in page()
    assert f"http://laptop.test:8000/tables/{match.key}/" in page()
