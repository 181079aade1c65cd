"""The host's say in who comes in. tests/access/test_endings.py has what the old links can no longer do."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from games import lobby
from games.listing import listed_tables
from games.models import Match
from home.merging.actions import retire
from home.people.deleting import delete_person
from home.people.export import data_of
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, people

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def post(client, route, match, *args, **data):
    return client.post(reverse(route, args=[match.key, *args]), data, follow=True)


def test_a_removed_guest_is_told_and_stays_away_until_the_host_lets_them_back():
    [mira] = people(1)
    match, host, guest = lobby.open_table(mira, "coco", "standard", 4), client_of(mira), Client()
    post(guest, "table_join", match, name="Gus")
    gus = Player.objects.get(name="Gus")
    for _ in range(2):
        page = post(host, "table_remove", match, gus.pk).text
    assert page.count("Let back in") == 1

    assert guest.get(match.get_absolute_url(), headers=HTMX)["HX-Refresh"] == "true"
    for answer in (post(guest, "table_join", match), guest.get(reverse("watch", args=[match.watch_key]))):
        assert "The host has removed you" in answer.text
    assert match.seats.count() == 1

    post(host, "table_let_back", match, gus.pk)
    assert "You have a seat" in post(guest, "table_join", match).text


def test_whoever_left_and_a_removed_bot_can_come_back():
    mira, jonas = people(2)
    match = lobby.open_table(mira, "coco", "standard", 4)
    lobby.add_bot(match, "easy")
    post(client_of(mira), "table_remove", match, Player.objects.get(kind="bot").pk)
    for route in ("table_join", "table_leave", "table_join"):
        post(client_of(jonas), route, match)
    assert match.seats.count() == 2
    assert not match.removals.exists()


def test_play_again_is_no_way_back_to_a_table_one_was_removed_from(clock):
    mira, jonas, zoe = people(3)
    finished = play_to_end(started([mira, jonas, zoe]), clock)
    for player in (mira, jonas):
        again = lobby.rematch(finished, player)
    lobby.remove(again, jonas.pk)
    assert "The host has removed you" in post(client_of(jonas), "table_rematch", finished).text
    assert (again.seats.count(), lobby.awaited_at(again)) == (1, [zoe])


def test_new_links_work_and_a_seated_page_follows_them_from_any_older_one():
    mira, jonas, zoe = people(3)
    old = lobby.open_table(mira, "coco", "standard", 4, listed=True)
    lobby.join(old, jonas)
    for _ in range(2):
        post(client_of(mira), "table_replace_links", old)
    new = Match.objects.get()

    assert client_of(jonas).get(old.get_absolute_url(), headers=HTMX)["HX-Redirect"] == new.get_absolute_url()
    assert client_of(jonas).get(reverse("watch", args=[old.watch_key])).url.endswith(f"/{new.watch_key}/")
    refused = post(client_of(zoe), "table_join", old).text
    assert "no longer works" in refused
    assert new.key not in refused
    assert not listed_tables()
    assert Client().get(reverse("join_by_code"), {"code": new.code}).url == new.get_absolute_url()
    assert "You have a seat" in post(client_of(zoe), "table_join", new).text


def test_a_page_from_before_new_links_still_gets_its_ending(clock):
    mira, jonas = people(2)
    match = started([mira, jonas])
    after = reverse("table_after", args=[match.key])
    lobby.replace_links(match)
    play_to_end(match, clock)
    assert "Play again" in client_of(jonas).get(after).text


def test_a_removal_follows_a_merge_is_in_the_download_and_goes_with_the_person():
    mira, jonas = people(2)
    match, gus = (
        lobby.open_table(mira, "coco", "standard", 4),
        Player.objects.create(kind="guest", name="Gus"),
    )
    lobby.join(match, gus)
    lobby.remove(match, gus.pk)
    retire(gus, jonas)
    assert match.removals.get().player == jonas
    assert [row["game"] for row in data_of(jonas)["removed_from_tables"]] == ["coco"]
    delete_person(jonas)
    assert not match.removals.exists()
