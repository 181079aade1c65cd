import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import AVATARS, Player
from games import lobby
from games.audit import faults_of
from games.listing import listed_tables
from games.live import hosts
from games.live.play import play
from games.models import Match
from games.tables.scene import company_of
from tests.support.matches import live
from tests.support.people import client_of, people, person

pytestmark = pytest.mark.django_db


def post(client, route, match, *args, **data):
    return client.post(reverse(route, args=[match.key, *args]), data, follow=True)


def room(player, match):
    return client_of(player).get(match.get_absolute_url()).text


def table_of(*players, size=4, **fields):
    match = lobby.open_table(players[0], "coco", "standard", size, **fields)
    for player in players[1:]:
        lobby.join(match, player)
    return match


def fall_silent(match):
    Match.objects.filter(pk=match.pk).update(host_seen_at=timezone.now() - hosts.AWAY_AFTER)
    hosts.note_who_is_away()


def test_a_guest_joins_by_a_face_alone_and_a_taken_one_is_not_offered():
    match = table_of(person(avatar=0))
    for _ in range(2):  # the second was shown the face before the first had tapped it
        assert "You have a seat" in post(Client(), "table_join", match, name="", avatar=4).text
    guests = [seat.player for seat in match.seats.all()[1:]]
    assert [(guest.name, guest.avatar) for guest in guests] == [(AVATARS[4], 4), (AVATARS[5], 5)]
    offered = re.findall(r'name="avatar" value="(\d+)"', Client().get(match.get_absolute_url()).text)
    assert set(range(len(AVATARS))) - set(map(int, offered)) == {0, 4, 5}


def test_a_guest_who_has_played_bots_is_offered_their_own_face_first(client):
    client.post(reverse("play_now", args=["coco"]))
    Player.objects.filter(kind="guest").update(avatar=9)
    page = client.get(table_of(person(avatar=0)).get_absolute_url()).text
    assert re.search(r'name="avatar" value="(\d+)"', page)[1] == "9"


def test_a_refused_name_is_explained_and_kept():
    page = post(Client(), "table_join", table_of(person()), name="Deleted player", avatar=3).text
    assert "The site uses this name" in page
    assert 'value="Deleted player"' in page


def test_a_guest_host_is_called_after_their_face_once_a_person_comes():
    host = Player.objects.create(kind="guest", name="Little monkey", avatar=4)
    match = table_of(host)
    lobby.add_bot(match, "easy")
    assert Player.objects.get(pk=host.pk).is_unnamed
    lobby.join(match, person())
    assert Player.objects.get(pk=host.pk).name == AVATARS[4]


def test_a_guest_keeps_the_borrowed_face_that_they_are_called_after():
    guest = Player.objects.create(kind="guest", name="Little monkey", avatar=4)
    table_of(person(avatar=4), guest)
    guest.refresh_from_db()
    assert (guest.name, guest.avatar) == ("Bow", 5)


@pytest.mark.parametrize("is_fixture", [False, True])
def test_no_two_look_alike_and_everyone_keeps_their_own_monkey(is_fixture):
    last = len(AVATARS) - 1
    own = [last, last, 0, last]
    players = [person(f"Player {number}", avatar=monkey) for number, monkey in enumerate(own)]
    match = lobby.open_fixture("coco", "standard", players) if is_fixture else table_of(*players)
    faces = tuple(f"avatar-{monkey}" for monkey in (last, 1, 0, 2))
    chairs = client_of(players[0]).get(match.get_absolute_url()).context["chairs"]
    assert tuple(chair.face for chair in chairs) == faces
    lobby.start(match)
    assert company_of(match).avatars == faces
    assert [seat.player.avatar for seat in match.seats.all()] == own


def test_the_host_lists_the_table_later_and_takes_it_off_again():
    match = table_of(mira := person())
    for to, listed in (("on", [match]), ("on", [match]), ("off", [])):
        post(client_of(mira), "table_list", match, to=to)
        assert list(listed_tables()) == listed
    assert post(client_of(mira), "table_list", match, to="maybe").status_code == 400


def test_everyone_sees_changed_rules_shared_devices_and_help_which_reaches_the_match():
    mira, jonas, zoe = people(3)
    match = table_of(mira, options={"target": 3})
    for child in (jonas, zoe):
        lobby.join(match, child, "tablet")
    lobby.add_bot(match, "easy")
    for seat in match.seats.all():
        post(client_of(mira), "table_help", match, seat.player_id, to="on")
    for player in (mira, jonas):
        post(client_of(mira), "table_help", match, player.pk, to="off")

    page = room(jonas, match)
    assert (page.count('class="helped"'), page.count("On shared device 1")) == (1, 2)
    assert "Colours to win: 3" in page
    assert re.search(r"About \d+ minutes", page)
    lobby.start(match)
    assert company_of(match).helped == (2,)
    assert "already started" in post(client_of(mira), "table_help", match, mira.pk, to="on").text


def test_guests_are_told_that_the_host_has_left():
    mira, jonas, zoe = people(3)
    match = table_of(mira, jonas, zoe)
    post(client_of(mira), "table_leave", match)
    assert "The host has left. You are the host now." in room(jonas, match)
    assert "The host has left. <bdi>Jonas</bdi> starts" in room(zoe, match)


def test_only_while_the_host_is_away_may_the_others_start():
    mira, jonas, zoe, outsider = people(4)
    match = table_of(mira, jonas, zoe)
    hosts.note_who_is_away()
    assert "is not here" not in room(jonas, match)

    fall_silent(match)
    hosts.note_here(match.pk, jonas.pk)
    assert "the host, is not here" in room(jonas, match)
    assert post(client_of(outsider), "table_start", match).status_code == 403
    assert post(client_of(jonas), "table_remove", match, zoe.pk).status_code == 403

    hosts.note_here(match.pk, mira.pk)
    assert "is not here" not in room(jonas, match)
    assert post(client_of(jonas), "table_start", match).status_code == 403


def test_a_bot_stands_in_for_a_host_who_is_away_and_no_rating_is_at_stake():
    mira, sibling, jonas = people(3)
    match = table_of(mira, device="tablet")
    lobby.join(match, sibling, "tablet")
    lobby.join(match, jonas)
    fall_silent(match)
    post(client_of(jonas), "table_add_bot", match, level="easy")
    post(client_of(jonas), "table_start", match)
    match.refresh_from_db()
    assert (live(match).table.holders, match.rated) == (("stand-in", "stand-in", "person", "bot"), False)
    play(match.pk, 0, {"type": "return"})
    match.refresh_from_db()
    assert faults_of(match) == []
