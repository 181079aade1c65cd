"""The room's page, and a season of evenings from its form to its certificates."""

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from games import presets
from home.people.deleting import delete_person
from home.people.export import data_of
from leagues import proposal, variants
from leagues.actions import evenings, seasons
from leagues.actions.merging import move_player
from leagues.models import KeptApart, League, Room, Season
from tests.support.evenings import STATIONS, evenings_of, record_all, room_of, sitting
from tests.support.leagues import accounts, entrants, seated
from tests.support.people import client_of, club_with
from tests.support.tokens import without_tokens

pytestmark = pytest.mark.django_db

ROOM, NEW = "/clubs/jungle/leagues/room/", "/clubs/jungle/leagues/new/"


def organiser_of(club):
    return client_of(club.memberships.get(role="owner").player)


def club_of(children=22):
    return club_with(accounts(1, "owner")[0], *accounts(children))


def opened(club, address):
    """A page's form, which can be sent later with some fields changed."""
    client = organiser_of(club)
    form = client.get(address).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return lambda headers=None, **changes: client.post(address, shown | changes, headers=headers)


def stations(club):
    return list(Room.objects.get(club=club).stations.values_list("name", "game", "seats"))


def page(season, name, *more):
    address = reverse(f"leagues:{name}", args=[season.club.slug, season.pk, *more])
    return " ".join(organiser_of(season.club).get(address).text.split())


def test_the_room_and_the_defaults_give_every_child_three_matches_an_evening():
    club = club_of()
    opened(club, ROOM)(count_tablet=3, seats_coco=6)
    assert [each[1:] for each in stations(club)] == [each[1:] for each in STATIONS]
    assert "3 sittings of 15 minutes" in organiser_of(club).get(NEW).text
    opened(club, NEW)(round_count=2)
    season = Season.objects.get()
    assert (season.format, season.sittings, season.match_minutes) == ("evenings", 3, 15)
    assert (season.ranking, season.waiting_is_a_bye, season.counted) == ("mean", False, 3)
    assert season.options_for("coco", "standard") == {"target": 3, "minutes": 15}
    assert "Colours to win: 3" in page(season, "season")
    assert club.holidays.get().every_year
    assert "<strong>6 matches</strong>" in page(season, "plan")
    assert "That is few" not in page(season, "plan")
    opened(club, ROOM)(minutes=30)
    assert "does not fit your 30 minutes" in organiser_of(club).get(ROOM).text


@pytest.mark.parametrize("minutes", [10, 30, 45, 60, 90, 480])
def test_what_is_proposed_fits_the_minutes(minutes):
    club = club_of(0)
    room_of(club, STATIONS[:2])
    Room.objects.update(minutes=minutes)
    league = League(club=club, rotation=variants.every_game())
    for children in (2, 9, 22, 200):
        proposed = proposal.propose(league, range(children))
        assert proposed.minutes <= minutes
        one_more = proposal.propose(league, range(children), proposed.sittings + 1, proposal.SHORTEST_MATCH)
        is_full = one_more.minutes + proposal.MINUTES_TO_ARRIVE > minutes or proposed.sittings == 9
        assert proposed.matches_each[1] >= 3 or is_full


def test_the_sentence_follows_the_form_and_stores_nothing():
    club = club_of()
    room_of(club)
    answer = opened(club, NEW)({"HX-Request": "true"}, sittings=2)
    assert "2 sittings of 25 minutes" in answer.text
    assert not League.objects.exists()


def test_evenings_that_cannot_be_played_get_a_sentence_and_store_nothing():
    club = club_of(6)
    assert "Add a box or a tablet" in opened(club, NEW)(format="evenings").text
    assert "cannot seat a table" in opened(club, ROOM)(count_coco=0, count_dance=0).text
    assert not Room.objects.exists()
    opened(club, ROOM)(count_dance=0)
    assert "Add a box or a tablet" in opened(club, NEW)(games=["dance/classic"]).text
    assert "one for each game" in opened(club, NEW)(games=["coco/standard", "coco/expert"]).text
    assert organiser_of(club).get(NEW).context["form"]["games"].value() == ["coco/standard"]
    assert "take 86 minutes, and you have 60" in opened(club, NEW)(sittings=4, match_minutes=20).text
    assert not League.objects.exists()
    assert not club.holidays.exists()


def test_saving_replans_only_what_has_not_begun():
    season = evenings_of(round_count=1)
    evenings.start_sitting(sitting(season), in_process=True)
    before = [seated(each) for each in sitting(season).fixtures.all()]
    assert "has a table right now" in opened(season.club, ROOM)(count_tablet=2).text
    one, other = seated(sitting(season, 1, 2).fixtures.first())[:2]
    first = season.club.room.stations.first()
    opened(season.club, ROOM)(one=one.pk, other=other.pk, **{f"name_{first.pk}": "Window"})
    assert [seated(each) for each in sitting(season).fixtures.all()] == before
    assert not sitting(season, 1, 2).fixtures.filter(seats__player=one).filter(seats__player=other)
    assert str(sitting(season, 1, 3).fixtures.get(station=first)) == "Window"


def test_wishes_that_contradict_each_other_store_nothing():
    season = evenings_of(4, STATIONS[:1], round_count=1)
    one, other = (each.pk for each in entrants(season)[:2])
    send = opened(season.club, ROOM)
    assert "wait beside a free seat" in send(one=one, other=other, minutes=90).text
    assert "two different children" in send(one=one, other=one).text
    assert (KeptApart.objects.count(), Room.objects.get().minutes) == (0, 60)


def test_a_second_phone_undoes_nothing():
    club = club_of(6)
    first, second, third = (opened(club, ROOM) for _phone in range(3))
    first(count_tablet=2)
    second(minutes=45)
    assert "changed while your page was open" in third(count_tablet=1).text
    assert (len(stations(club)), Room.objects.get().minutes) == (4, 45)


@pytest.mark.parametrize(("first_day", "is_moved"), [("2037-12-25", True), ("2037-12-18", False)])
def test_the_organiser_is_told_when_a_holiday_moves_the_first_day(first_day, is_moved):
    club = club_of(4)
    room_of(club)
    response = opened(club, NEW)(starts_on=first_day, round_count=1)
    said = " ".join(map(str, get_messages(response.wsgi_request)))
    assert "The season is ready." in said
    assert ("25 December is a holiday, so the season starts on 8 January." in said) == is_moved


def test_a_saved_room_points_to_its_tablets_until_they_are_set_up():
    club = club_of(6)
    opened(club, ROOM)(count_tablet=1)
    client = organiser_of(club)
    assert "Connect the tablets" in client.get(ROOM).text
    client.post(ROOM, {"set_up": club.room.stations.get(game="").pk})
    club.tablets.update(set_up_at=timezone.now())
    assert "Connect the tablets" not in client.get(ROOM).text


def test_a_tablet_is_set_up_from_its_station_and_two_can_swap():
    club = club_of(6)
    opened(club, ROOM)(count_tablet=2)
    client, (one, other) = organiser_of(club), club.room.stations.filter(game="")
    for station in (one, one, other):
        client.post(ROOM, {"set_up": station.pk})
    first, second = club.tablets.order_by("pk")
    assert first.key in client.get(ROOM).text
    assert "Another station has that device" in opened(club, ROOM)(**{f"tablet_{one.pk}": second.pk}).text
    opened(club, ROOM)(**{f"tablet_{one.pk}": second.pk, f"tablet_{other.pk}": first.pk})
    assert [each.tablet for each in club.room.stations.filter(game="")] == [second, first]


@pytest.mark.parametrize(
    ("changes", "has_byes"),
    [
        ({}, True),
        ({"max_tables": 2}, False),
        ({"max_tables": 2, "format": "swiss"}, False),
        ({"table_size": 2}, False),
        ({"max_tables": 2, "bye_points": 3}, True),
    ],
)
def test_a_new_mixer_in_which_some_wait_ranks_by_the_mean(changes, has_byes):
    opened(club_of(21), NEW)(round_count=3, **changes)
    season = Season.objects.get()
    assert (season.waiting_is_a_bye, season.ranking) == (has_byes, "sum" if has_byes else "mean")
    assert ("That is few" in page(season, "plan")) == ("max_tables" in changes)
    if not has_byes:
        pages = page(season, "plan") + page(season, "season") + page(season, "settings")
        assert "bye" not in without_tokens(pages).lower()


def test_a_capped_season_keeps_its_byes_and_the_next_has_none():
    players = accounts(12)
    club = club_with(*players)
    league = club.leagues.create(name="Old", rotation=["coco/standard"])
    old = seasons.create_season(league, players, True, max_tables=2, round_count=2)
    seasons.close_season(old)
    new = seasons.next_season(old, in_process=True)
    old.refresh_from_db()
    assert [(each.waiting_is_a_bye, each.ranking) for each in (old, new)] == [(True, "sum"), (False, "mean")]


def test_settings_change_the_sittings_and_the_fitted_rules_follow():
    club = club_of(8)
    room_of(club)
    opened(club, NEW)(round_count=1)
    settings = reverse("leagues:settings", args=["jungle", Season.objects.get().pk])
    opened(club, settings)(sittings=2, match_minutes="")
    season = Season.objects.get()
    assert (season.rounds.count(), season.match_minutes, season.own_options["dance"]["minutes"]) == (
        2,
        25,
        25,
    )
    opened(club, settings)(preset=presets.NORMAL)
    assert Season.objects.get().options_for("dance", "classic") == {}


def test_the_pages_of_an_evening_with_waiting_are_true():
    season = evenings_of(22, STATIONS[:2], round_count=1)
    assert "That is few" in page(season, "season")
    evenings.start_sitting(sitting(season), in_process=True)
    record_all(sitting(season))
    waiter = sitting(season).attendances.filter(fixture=None).first().player
    assert "Waited once" in page(season, "behind", waiter.pk)
    assert reverse("player", args=[waiter.pk]) in page(season, "season")
    seasons.close_season(season)
    assert page(season, "certificates").count('class="certificate"') == 22
    assert "mean points: 12" in page(season, "certificates")


def test_the_room_joins_a_persons_download_merging_and_deletion():
    season = evenings_of(8, round_count=1, sittings=1)
    room, (one, other, kept) = season.club.room, entrants(season)[:3]
    room.own_devices.add(one)
    room.kept_apart.create(player=other, other=one)
    room.kept_apart.create(player=one, other=kept)
    data = data_of(other)
    assert data["kept_apart_in"] == data_of(one)["own_device_in"] == [{"club_name": season.club.name}]
    move_player(one, kept, season.club)
    assert list(room.own_devices.all()) == [kept]
    assert list(room.kept_apart.values_list("player", "other")) == [(kept.pk, other.pk)]
    delete_person(kept)
    assert (room.own_devices.count(), room.kept_apart.count()) == (0, 0)
