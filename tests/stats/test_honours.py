"""Trophies, and a record in plain words."""

import random

import pytest
from django.utils import timezone

from games.models import Result
from games.results import record_results
from leagues.actions import recording, rounds, seasons
from leagues.actions.following import seat_next_stage
from leagues.cups.making import create_cup
from leagues.models import Cup, Season
from stats.honours import seasons_visible_to, trophies_of
from stats.plain import beaten, progress_of, trend_of
from tests.support.leagues import accounts, entrants, owner_of, play_season, record, season_of
from tests.support.people import club_with, people, person
from tests.support.results import day, played, table

pytestmark = pytest.mark.django_db


def finished(count=4, **fields):
    """The entrants finish in the order of their ids."""
    season = season_of(count, **fields)
    play_season(season)
    seasons.close_season(season)
    season.refresh_from_db()
    return season


def names(players, among=None):
    found = trophies_of([player.pk for player in players], Season.objects.all() if among is None else among)
    return [[trophy.name for trophy in found[player.pk]] for player in players]


def test_the_podium_of_a_closed_season_has_trophies():
    season = season_of(4)
    play_season(season)
    assert names(entrants(season)) == [[], [], [], []]
    seasons.close_season(season)
    assert names(entrants(season)) == [["Champion"], ["Second place"], ["Third place"], []]


def test_the_winner_of_a_lower_division_is_no_champion():
    won = [name for each in names(entrants(finished(8, divisions=2))) for name in each]
    assert (len(won), won.count("Champion"), won.count("Place 1 in division 2")) == (6, 1, 1)


def test_a_cup_has_a_winner_and_a_consolation():
    owner, *players = accounts(9)
    season = create_cup(club_with(owner, *players), "Cup", ["coco/standard"], players, Cup(in_room=False))
    while sitting := season.rounds.filter(status="planned").first():
        for fixture in sitting.fixtures.all():
            record(fixture)
        rounds.finish(sitting)
        seat_next_stage(season)
    Season.objects.update(closed_at=timezone.now())
    won = [name for each in names(players) for name in each]
    assert won == ["Cup winner", "Second place", "Third place", "Winner of the consolation cup"]


def test_a_correction_moves_the_title():
    season = finished(round_count=1)
    first, second, *others = entrants(season)
    assert names([first]) == [["Champion"]]
    recording.set_void(Result.objects.get(), True, owner_of(season), "Wrong table")
    assert names([first, second, *others]) == [[], [], [], []]


def test_a_private_clubs_trophies_are_seen_only_inside_it():
    champion, mate = entrants(finished())[:2]
    assert names([champion], seasons_visible_to(mate)) == [["Champion"]]
    assert (
        names([champion], seasons_visible_to(person())) == names([champion], seasons_visible_to(None)) == [[]]
    )


def test_progress_is_told_in_sentences(django_assert_num_queries):
    mira, jonas, zoe, new = people(4)
    pairs = [(jonas, mira)] * 4 + [(mira, jonas)] * 4
    record_results([table(pair, at=day(number)) for number, pair in enumerate(pairs)])
    played(jonas, zoe, at=day(-1))
    played(zoe, mira, void=True)
    with django_assert_num_queries(2):
        progress = progress_of([mira.pk, jonas.pk, zoe.pk, new.pk], Result.objects.all())
    assert progress[mira.pk].sentences == ["Won 4 of 8 matches.", "The places have been getting better."]
    assert progress[jonas.pk].sentences == [
        "Won 5 of 9 matches.",
        "The earlier matches went better than the latest.",
    ]
    assert progress[zoe.pk].sentences == ["Played 1 match."]
    assert progress[new.pk].sentences == ["No finished match yet."]


@pytest.mark.parametrize("size", [2, 4, 6])
@pytest.mark.parametrize("matches", [8, 13, 40])
def test_luck_alone_is_hardly_ever_called_a_trend(size, matches):
    luck = random.Random(1)
    trends = [trend_of([luck.randrange(size) / (size - 1) for _ in range(matches)]) for _ in range(1000)]
    assert trends.count("up") + trends.count("down") <= 25


@pytest.mark.parametrize(
    ("shares", "trend"),
    [
        ([0, 1 / 3] * 4 + [2 / 3, 1] * 4, "up"),
        ([2 / 3, 1] * 4 + [0, 1 / 3] * 4, "down"),
        ([0, 0, 0, 1, 0, 1, 1, 1], ""),
        ([0, 1] * 4, ""),
        ([0, 1] * 10, "steady"),
        ([0] * 20, "steady"),
    ],
)
def test_a_trend_is_told_when_the_places_show_it(shares, trend):
    assert trend_of(shares) == trend


@pytest.mark.parametrize(("wins", "praised"), [(4, False), (5, True)])
def test_more_than_luck_is_said_only_when_it_is_sure(wins, praised):
    mira, jonas = people(2)
    record_results([table([mira, jonas]) for _ in range(wins)])
    assert bool(progress_of([mira.pk], Result.objects.all())[mira.pk].luck_sentence) == praised


def test_those_who_are_level_count_half():
    assert [beaten(place, [1, 2, 2, 2]) for place in (1, 2)] == [1, 1 / 3]
