import pytest
from django.test import Client
from django.urls import reverse

from games import lobby
from games.devices import device_in
from games.models import Match
from home.people.deleting import delete_person
from tests.games.test_waiting_room import fall_silent, post, room
from tests.support.matches import TABLET, play_to_end, started
from tests.support.people import client_of, people, person

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def finish(clock):
    return lambda players, **more: play_to_end(started(players, options={"target": 3}, **more), clock)


def seated(match):
    return [seat.player for seat in match.seats.all()]


def test_the_host_and_the_order_stay_whoever_taps_first(finish):
    players = people(3)
    finished = finish(players, bots=["hard"])
    for player in players[:0:-1]:
        again = lobby.rematch(finished, player)
    post(client_of(players[0]), "table_join", again)  # by the link, which is as good as "Play again"
    again.refresh_from_db()
    assert (again.status, again.host, seated(again)) == ("running", players[0], seated(finished))


def test_a_seat_is_held_until_its_player_leaves_or_the_host_frees_it(finish):
    mira, jonas, zoe, stranger = people(4)
    finished = finish([mira, jonas, zoe])
    again = lobby.rematch(finished, mira)
    assert "seats are kept" in post(client_of(stranger), "table_join", again).text
    assert "seats are kept" in post(client_of(mira), "table_add_bot", again, level="easy").text
    assert "Sit down" in room(zoe, again)

    lobby.rematch(finished, jonas)
    post(client_of(jonas), "table_leave", again)
    assert lobby.awaited_at(again) == [zoe]
    post(client_of(mira), "table_remove", again, zoe.pk)
    for player in (stranger, zoe):  # she was not sent away
        post(client_of(player), "table_join", again)
    assert set(seated(again)) == {mira, zoe, stranger}


def test_nobody_waits_for_a_deleted_host(finish):
    mira, jonas = people(2)
    finished = finish([mira, jonas])
    delete_person(mira)
    again = lobby.rematch(finished, jonas)
    assert (again.host, lobby.awaited_at(again)) == (jonas, [])


def test_one_tap_on_a_device_brings_all_its_children_with_their_help(finish):
    players = people(3)
    finished = finish(players, sharing=(1, 2), helped=(2,))
    tablet = Client()
    tablet.cookies[TABLET[0]] = TABLET[1]
    for client in (tablet, tablet, client_of(players[0])):
        post(client, "table_rematch", finished)
    again, device = Match.objects.get(status="running"), device_in(dict([TABLET]))
    assert list(again.seats.values_list("device", "helped")) == [("", False), (device, False), (device, True)]


def test_the_others_start_without_a_host_who_does_not_come_and_who_is_then_told(finish):
    mira, jonas, zoe = people(3)
    finished = finish([mira, jonas, zoe])
    for player in (jonas, zoe):
        again = lobby.rematch(finished, player)
    assert post(client_of(zoe), "table_start", again).status_code == 403
    fall_silent(again)
    post(client_of(zoe), "table_start", again)
    again.refresh_from_db()
    assert (again.status, again.host, again.rated) == ("running", jonas, True)

    after = reverse("table_after", args=[finished.key])
    for page in (client_of(mira).get(after).text, post(client_of(mira), "table_rematch", finished).text):
        assert "has begun without you" in page
        assert again.watch_key in page
    assert "has begun without you" not in client_of(zoe).get(after).text
    assert Match.objects.count() == 2


def test_one_who_is_left_alone_gives_the_hosts_seat_to_a_bot(finish):
    mira, jonas = people(2)
    again = lobby.rematch(finish([mira, jonas]), jonas)
    fall_silent(again)
    post(client_of(jonas), "table_remove", again, mira.pk)
    post(client_of(jonas), "table_add_bot", again, level="easy")
    post(client_of(jonas), "table_start", again)
    again.refresh_from_db()
    assert (again.status, again.host) == ("running", jonas)


def test_a_rematch_that_everyone_left_is_opened_afresh(finish):
    mira, jonas = people(2)
    finished = finish([mira, jonas])
    lobby.unseat(first := lobby.rematch(finished, jonas), jonas.pk)
    second = lobby.rematch(finished, mira)
    assert (first.status, lobby.awaited_at(second)) == ("closed", [jonas])


def test_the_watch_link_follows_until_the_links_are_replaced(finish, clock, client):
    first = finish([mira := person()], bots=["easy"])
    watch, follow = (reverse(route, args=[first.watch_key]) for route in ("watch", "watch_follow"))
    assert "data-news" in client.get(follow, headers=HTMX).text

    second = play_to_end(lobby.rematch(first, mira), clock)
    third = lobby.rematch(first, mira)  # from the first match's page, left open
    assert second.watch_key in client.get(follow, headers=HTMX)["HX-Redirect"]
    assert third.watch_key in client.get(watch).url
    lobby.replace_links(third)
    assert third.watch_key not in client.get(watch, follow=True).text
