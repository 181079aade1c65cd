import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from clubs import members
from clubs.models import Club
from games import lobby
from games.audit import faults_of
from games.models import Result, ResultChange
from games.results import changing
from home.people.export import data_of
from leagues.actions import recording, reports, seasons
from leagues.models import CalendarFeed
from stats.derived import catch_up, differences
from tests.support.clubs import Jungle, everything, log_in, said, tablet_client, tap_pin, who
from tests.support.matches import live, play_to_end, started
from tests.support.people import PASSWORD, client_of, club_with, person
from tests.support.results import open_season

pytestmark = pytest.mark.django_db

DELETE = "/accounts/delete/"
SURE = {"password": PASSWORD, "sure": "on"}


def every_row():
    return str([list(model.objects.values()) for model in apps.get_models()]).lower()


@pytest.mark.parametrize("kind", ["own account", "child"])
def test_the_name_goes_everywhere_and_the_results_stay_whole(clock, kind):
    jungle = Jungle()
    club, other, gone = jungle.club, jungle.member, jungle.child
    if kind == "own account":
        gone = person("Zoe Quillon")
        User.objects.filter(player=gone).update(email="quill@example.org")
        members.join(club, gone)
    else:
        tap_pin(tablet_client(club), jungle.card)
    word = "quillon" if kind == "own account" else "quill"
    season = open_season(club, [gone, other])
    finished = play_to_end(started([gone, other], club=club), clock)
    recording.set_void(finished.result, True, jungle.owner, f"{gone.name.upper()} peeked")
    recording.set_void(finished.result, False, jungle.owner, "No")
    reports.dispute(club, finished.result, other, f"I beat {gone.name}!")
    seasons.adjust(season, other, 1, f"Helped {gone.name}", jungle.owner)
    running = started([other, gone], club=club)
    lobby.join(waiting := lobby.open_table(gone, "coco", "standard", 4, club=club), other)
    gone.dances.create(steps="1-2", tempo=80)
    CalendarFeed.objects.create(player=gone)
    club.memberships.filter(player=gone).update(contact_email=f"{word}@example.org")
    elsewhere, places = client_of(gone), list(finished.result.placings.values())
    catch_up()

    if kind == "own account":
        assert client_of(gone).post(DELETE, SURE).url == "/"
    else:
        jungle.post(jungle.organiser, "club_member_delete", gone, sure="on")
        assert who(log_in(jungle.card)) is None

    assert word not in every_row()
    assert not User.objects.filter(pk=gone.user_id).exists()
    assert who(elsewhere) is None
    assert not gone.dances.exists()
    assert not CalendarFeed.objects.exists()
    assert list(finished.result.placings.values()) == places
    assert live(running).table.holders == ("person", "stand-in")
    waiting.refresh_from_db()
    assert (waiting.host, waiting.seats.count()) == (other, 1)
    catch_up()
    assert not differences()
    assert not faults_of(finished)
    for path in (reverse("result", args=[finished.result.pk]), season.get_absolute_url()):
        assert "Deleted player" in client_of(other).get(path).text
    assert Player.objects.get(pk=other.pk).access_changed_at  # so their table is drawn again


def test_the_name_goes_from_a_result_that_they_were_corrected_out_of(clock):
    jungle = Jungle()
    result = play_to_end(started([jungle.child, jungle.member], club=jungle.club), clock).result
    with changing(result, ResultChange.Kind.CORRECTED, jungle.owner, "Zoë Quill was away") as locked:
        locked.placings.filter(player=jungle.child).update(player=jungle.name)
    jungle.post(jungle.organiser, "club_member_delete", jungle.child, sure="on")
    assert result.changes.latest("pk").reason == "Deleted player was away"


def test_a_guest_deletes_themselves(client):
    client.post(reverse("play_now", args=["coco"]))
    client.post(reverse("profile"), {"name": "Quillon"})
    client.post(DELETE, {"sure": "on"})
    assert "quillon" not in every_row()
    assert client.get(reverse("profile")).status_code == 302


@pytest.mark.parametrize("answer", [{"sure": "on"}, {"password": PASSWORD}, SURE | {"password": "wrong"}])
def test_it_takes_the_password_and_a_tick(answer):
    assert client_of(person()).post(DELETE, answer).status_code == 200
    assert User.objects.exists()


def test_the_page_is_no_way_to_guess_a_password():
    client = client_of(person())
    for _ in range(5):
        client.post(DELETE, SURE | {"password": "wrong"})
    assert "Too many failed" in client.post(DELETE, SURE).text


def test_an_owner_hands_the_club_over_first():
    jungle = Jungle()
    client = client_of(jungle.owner)
    assert "Hand over “Jungle” first" in client.post(DELETE, SURE, follow=True).text
    members.hand_over(jungle.membership(jungle.member), by=jungle.owner)
    client.post(DELETE, SURE)
    assert jungle.club.memberships.get(role="owner").player == jungle.member
    assert "Deleted player" not in client_of(jungle.member).get(jungle.url("club_members")).text


def test_a_club_with_nothing_in_it_goes_with_its_owner():
    owner = person()
    club = club_with(owner)
    lobby.open_table(owner, "coco", "standard", 2, club=club)
    [archived] = members.add_names(club, ["Quillon"])
    members.remove(archived.memberships.get(), by=owner)
    client_of(owner).post(DELETE, SURE)
    assert "quillon" not in every_row()
    assert not Club.objects.exists()
    assert not User.objects.exists()


def test_the_sites_last_owner_stays():
    player = person()
    User.objects.update(is_superuser=True)
    assert "The site needs an owner" in client_of(player).post(DELETE, SURE, follow=True).text


def test_an_organiser_reaches_only_those_whom_the_club_made():
    jungle = Jungle()
    User.objects.filter(player=jungle.member).update(is_superuser=True)
    client, rival, before = client_of(jungle.owner), client_of(jungle.rival), everything()
    for player in (jungle.member, jungle.organiser):
        assert client.get(jungle.url("club_member_data", player)).status_code == 403
        assert client.post(jungle.url("club_member_delete", player), SURE).status_code == 403
        for route in ("club_card_make", "club_card_replace", "club_link_make"):
            client.post(jungle.url(route, player))
        client.post(jungle.url("club_member", player), {"name": "Taken"})
    for route in ("club_member_data", "club_member_delete", "club_member"):
        assert rival.get(reverse(route, args=["swamp", jungle.child.pk])).status_code == 404
    assert everything() == before


def test_deleting_twice_says_so():
    jungle = Jungle()
    jungle.post(jungle.owner, "club_member_delete", jungle.name, sure="on")
    assert "has been deleted" in said(jungle.post(jungle.owner, "club_member_delete", jungle.name, sure="on"))


def test_the_download_has_ones_own_data_and_no_secret(clock):
    jungle = Jungle()
    finished = play_to_end(started([jungle.member, jungle.child], club=jungle.club), clock)
    running = started([jungle.child, jungle.member], club=jungle.club)
    open_season(jungle.club, [jungle.child])
    jungle.child.dances.create(steps="1-2", tempo=80)
    own = client_of(jungle.child).get(reverse("account_data"))
    kept = client_of(jungle.organiser).get(jungle.url("club_member_data", jungle.child))
    data = own.json()
    assert data | {"made_at": 0, "account": 0} == kept.json() | {"made_at": 0, "account": 0}
    assert (data["player"]["name"], data["account"]["log_in_name"]) == (
        "Zoë Quill",
        jungle.child.user.username,
    )
    assert (data["clubs"][0]["club_name"], data["seasons"][0]["name"]) == ("Jungle", "Spring")
    assert data["dances"] == [{"steps": "1-2", "tempo": 80}]
    [result] = data["results"]
    assert result["id"] == Result.objects.get().pk
    assert [move["number"] for move in result["own_moves"]] == [
        move.number for move in finished.moves.filter(seat=1, made_by="person")
    ]
    for secret in (jungle.card.seed, jungle.card.password, running.key, jungle.child.user.password):
        assert secret not in own.text
    assert Client().get(reverse("account_data")).status_code == 302


def test_the_download_has_the_times_that_end_a_calendar_but_not_its_address():
    player = person()
    feed = CalendarFeed.objects.create(player=player)
    player.user.set_password("a-newer-banana")
    player.user.save()
    data = data_of(player)
    assert data["calendars"] == [{"made_at": feed.made_at}]
    assert data["account"]["last_new_password_or_suspension"] >= feed.made_at
