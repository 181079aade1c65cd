"""The league's page reads no closed season twice, and yet every change reaches it."""

from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from clubs import members
from games.models import Result
from games.results import changing
from home.merging.actions import merge_or_ask
from home.people.deleting import delete_person
from leagues import summaries
from leagues.actions import corrections, seasons
from leagues.actions.absences import correct_absence
from leagues.models import Attendance, Summary
from leagues.standings import standings_of
from leagues.titles import all_time, leaders
from tests.support.leagues import accounts, entrants, owner_of, play_season, season_of
from tests.support.people import client_of
from tests.support.results import day, played

pytestmark = pytest.mark.django_db


def closed(**fields):
    season = season_of(5, table_size=2, **fields)
    play_season(season)
    if season.format == "open":
        played(*entrants(season)[:4], club=season.club, at=day(1))
    seasons.close_season(season)
    return season


def shown(season):
    context = client_of(owner_of(season)).get(season.league.get_absolute_url()).context
    return [champions for _, champions in context["seasons"]], context["careers"]


def derived(season):
    every = list(season.league.seasons.all())
    rows_of = standings_of(every)
    champions = [[row.player for row in leaders(rows_of[each.pk]) if each.closed_at] for each in every]
    return champions, all_time(every, rows_of)


def void(season):
    corrections.set_void(Result.objects.first(), True, None, "A mistake")


def turn_round(season):
    with changing(Result.objects.first(), "corrected", None, "The other way round") as result:
        result.placings.filter(won=True).update(place=4, won=False)


def adjust(season):
    seasons.adjust(season, entrants(season)[-1], 99, "For tidying up", None)


def merge(season):
    kept = members.join(season.club, accounts(1, "twin")[0])
    merge_or_ask(season.club.memberships.get(player=entrants(season)[0]), kept, kept.player)


def excuse(season):
    correct_absence(Attendance.objects.filter(status="bye").first(), "excused", "She was ill", None)


def score_otherwise(season):
    seasons.reopen_season(season, in_process=True)
    season.scoring = "win"
    season.save()
    seasons.close_season(season)


def enter_late(season):
    played(*entrants(season)[1:], club=season.club, at=day(2))


@pytest.mark.parametrize(
    ("kind", "change"),
    [("mixer", change) for change in (void, turn_round, adjust, merge, excuse, score_otherwise)]
    + [("open", change) for change in (void, enter_late)],
)
def test_a_change_to_a_closed_season_reaches_the_page(kind, change):
    season = closed(format=kind)
    before = shown(season)
    assert before == derived(season)
    change(season)
    assert before != shown(season) == derived(season)


def test_a_deleted_player_loses_their_name_at_once():
    season = closed()
    [[champion]], _ = shown(season)
    delete_person(champion)
    assert shown(season)[0][0][0].name == "Deleted player"


def test_closed_seasons_add_no_query_and_are_not_ranked_again(monkeypatch):
    def queries():
        shown(first)
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as captured:
            patch.delattr("leagues.standings.rank")
            shown(first)
        return len(captured)

    season = first = closed()
    with_one = queries()
    for _ in range(2):
        season = seasons.next_season(season, in_process=True)
        play_season(season)
        seasons.close_season(season)
    assert queries() == with_one


def test_a_new_result_leaves_the_summaries_of_other_seasons_alone():
    first = closed()
    shown(first)
    stamp = Summary.objects.get().stamp
    play_season(seasons.next_season(first, in_process=True))
    assert shown(first) == derived(first)
    assert Summary.objects.get().stamp == stamp


def test_the_page_is_shown_when_no_summary_can_be_stored(monkeypatch):
    season = closed()
    monkeypatch.setattr(Summary, "save", Mock(side_effect=OperationalError("database or disk is full")))
    assert shown(season) == derived(season)


def test_verify_finds_a_summary_that_is_wrong():
    shown(closed())
    assert not summaries.faults_of_summaries()
    Summary.objects.update(shares=[])
    assert summaries.faults_of_summaries()
