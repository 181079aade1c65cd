"""A family's device: picking faces, starting, and sitting down at somebody else's table."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from games import lobby, presets
from games.audit import faults_of
from games.models import Match
from games.party import MOST_FACES
from games.rules import GAMES
from tests.support.clubs import said
from tests.support.matches import live, play_to_end
from tests.support.people import client_of, club_with, person

pytestmark = pytest.mark.django_db


def new(*faces):
    return [f"new-{face}" for face in faces]


def play(client, who, game="coco", route="together_start", **data):
    client.post(reverse(route, args=[game]), {"who": who, **data})
    return Match.objects.order_by("pk").last()


def bring(client, match, who):
    return client.post(reverse("table_bring", args=[match.key]), {"who": who})


def seats_on(client, match):
    scene = (client.get(match.get_absolute_url()).context or {}).get("scene")
    return scene.seats if scene else ()


def names_at(match):
    return [seat.player.name for seat in match.seats.all()]


@pytest.mark.parametrize(("game", "size"), [("coco", 2), ("coco", 8), ("dance", 2), ("dance", 4)])
def test_faces_and_a_picture_start_a_gentle_match_on_this_device_alone(client, game, size):
    match = play(client, new(*range(size)), game, helped=new(1))
    assert (match.status, match.listed) == ("running", False)
    assert {key: getattr(match, key) for key in ("variant", "pace", "options")} == presets.little_ones(
        game, match.variant
    )
    assert [seat.number for seat in match.seats.filter(helped=True)] == [1]
    assert seats_on(client, match) == tuple(range(size))
    assert seats_on(Client(), match) == ()
    assert match.get_absolute_url() in client.get("/").text


def test_the_front_page_names_no_pace_for_a_table_without_a_clock(client):
    match = play(client, new(0, 1))
    assert "Relaxed" not in client.get("/").text
    Match.objects.filter(pk=match.pk).update(options={})
    assert "Relaxed" in client.get("/").text


def test_every_variant_and_size_can_be_played_together(client):
    for game in ("coco", "dance"):
        for variant, rules in GAMES[game].variants.items():
            for size in rules.players:
                way = {"big-table": "standard", "big-table-expert": "expert"}.get(variant, variant)
                data = {"size": size, "rules": "own", "way": way.replace("duel", "classic")}
                match = play(client, new(*range(size)), game, "together_rules", **data)
                assert (match.variant, match.size, match.status) == (variant, size, "running")


def test_other_rules_keep_the_party_and_offer_only_tables_that_hold_it(client):
    asked = {"who": new(1, 2, 3), "helped": new(2), "ask": ""}
    address = client.post(reverse("together_rules", args=["dance"]), asked).url
    part = client.get(f"{address}&rules=own", headers={"HX-Request": "true"})
    assert "Professional" in part.text
    page = client.get(address).context
    assert [size for size, _ in page["form"].fields["size"].choices] == [3, 4]
    assert [sitter.helped for sitter in page["picked"].values()] == [False, True, False]
    assert play(client, new(1, 2, 3), "dance", "together_rules", size=4, rules="normal").status == "open"


@pytest.mark.parametrize("value", ["", "\x00", "²", "9" * 30])
def test_no_value_in_the_rules_breaks_their_page(client, value):
    address = reverse("together_rules", args=["dance"])
    data = {"who": new(1, 2), "rules": "own"}
    for field in ("size", "rules", "way", "pace", "target", "cards", "minutes", "helped", "who"):
        for ask in (client.get, client.post):
            assert ask(address, data | {field: value}).status_code in (200, 302)


def test_a_child_alone_gets_a_bot(client):
    assert names_at(play(client, new(4))) == ["Pirate", "Bongo"]


def test_looking_makes_nobody_and_a_second_post_makes_nobody_new(client):
    client.get(reverse("together"))
    assert "Pirate" in client.get(reverse("together_games"), {"who": new(4, 5)}).text
    assert not Player.objects.exists()
    first = play(client, new(4, 5))
    second = play(client, [*new(4, 5), first.host_id])
    assert first != second
    assert (names_at(second), Player.objects.count()) == (["Pirate", "Bow"], 2)
    page = client.get(reverse("together")).context
    assert [face.name for face in page["known"].values()] == ["Pirate", "Bow"]
    assert "new-4" not in page["new"]


def test_a_refusal_names_its_cause_and_leaves_nothing_behind(client):
    stranger = play(Client(), new(0)).host
    for who, game, words in [
        ([], "coco", "Tap a face"),
        ([stranger.pk], "coco", "no longer on this device"),
        (["new-999"], "coco", "no longer on this device"),
        (new(*range(9)), "coco", "8 seats at most"),
        (new(*range(5)), "dance", "4 players at most"),
    ]:
        for route in ("together_start", "together_rules"):
            assert words in client.post(reverse(route, args=[game]), {"who": who}, follow=True).text
    assert (Match.objects.count(), Player.objects.filter(kind="guest").count()) == (1, 1)


def test_a_device_remembers_only_so_many(client):
    play(client, new(*range(8)))
    play(client, new(*range(8, MOST_FACES)))
    refusal = client.post(reverse("together_start", args=["coco"]), {"who": new(MOST_FACES)})
    assert "12 faces at most" in said(refusal)
    assert not client.get(reverse("together")).context["new"]


def test_a_parent_has_a_seat_until_they_log_out():
    mira = person()
    client = client_of(mira)
    match = play(client, [mira.pk, *new(1, 2)])
    assert seats_on(client, match) == (0, 1, 2)
    assert seats_on(client_of(mira), match) == (0,)
    client.post(reverse("account_logout"))
    assert seats_on(client, match) == (1, 2)


def test_a_device_with_no_log_in_hosts_friends_and_bots_and_plays_again(client, clock):
    match, grandma = play(client, new(1, 2), invite=""), person("Oma")
    assert match.status == "open"
    assert match.code in client.get(match.get_absolute_url()).text
    client_of(grandma).post(reverse("table_join", args=[match.key]))
    assert Client().post(reverse("table_start", args=[match.key])).status_code == 403
    client.post(reverse("table_add_bot", args=[match.key]), {"level": "easy"})
    client.post(reverse("table_start", args=[match.key]))
    assert live(match).table.game.devices == (0, 0, 2, 3)

    play_to_end(match, clock)
    assert not faults_of(match)
    assert "Play again" in client.get(reverse("table_after", args=[match.key])).text
    assert Client().get(reverse("table_after", args=[match.key])).status_code == 404
    for each in (client, client_of(grandma)):
        each.post(reverse("table_rematch", args=[match.key]))
    match.refresh_from_db()
    assert seats_on(client, match.rematch) == (0, 1)


def test_a_device_brings_all_its_children_to_another_table_or_none(client):
    match = lobby.open_table(person("Oma"), "coco", "standard", 3)
    assert reverse("table_bring", args=[match.key]) in client.get(match.get_absolute_url()).text
    assert "enough free seats" in said(bring(client, match, new(1, 2, 3)))
    assert Player.objects.count() == 1
    bring(client, match, new(1, 2))
    assert names_at(match) == ["Oma", "Cap", "Flower"]
    assert client.post(reverse("table_start", args=[match.key])).status_code == 403
    client.post(reverse("table_leave", args=[match.key]))
    assert names_at(match) == ["Oma"]


def test_a_parent_who_sits_already_shares_with_the_child_they_add():
    mira = person()
    match, client = lobby.open_table(mira, "dance", "duel", 2), client_of(mira)
    bring(client, match, new(1))
    lobby.start(match)
    assert seats_on(client, match) == (0, 1)


def test_a_device_that_the_host_removed_cannot_come_back_with_another_face(client):
    match = lobby.open_table(person("Oma"), "coco", "standard", 4)
    bring(client, match, new(1))
    lobby.remove(match, match.seats.last().player_id)
    assert bring(client, match, new(2)).status_code == 403
    assert names_at(match) == ["Oma"]


def test_faces_do_not_get_into_a_clubs_table():
    mira = person()
    match = lobby.open_table(mira, "coco", "standard", 4, club=club_with(mira))
    bring(client_of(mira), match, new(1))
    assert Player.objects.count() == 1
