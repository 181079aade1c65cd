"""Tables that were planned, and what changes under them."""

import sys
from itertools import product

import pytest
from django.urls import reverse
from django.utils.formats import date_format

from clubs.members import Refused
from home.people.deleting import delete_person
from leagues.actions import merging, recording, rounds, schedule, seasons, seating
from leagues.actions.recording import Correction
from leagues.models import Attendance, Round, Season
from tests.support.leagues import entrants, owner_of, play_round, season_of, seated
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


def sizes(round_):
    return sorted(fixture.seats.count() for fixture in round_.fixtures.all())


def test_the_final_follows_a_correction_a_void_and_an_adjustment():
    season = season_of(3, round_count=1, final_size=2)
    first, second, third = entrants(season)
    play_round(season.rounds.get())
    result = season.club.results.get()

    def finalists():
        return seated(season.rounds.get(is_final=True).fixtures.get())

    assert finalists() == [first, second]
    turned = [Correction(each.pk, each.player_id, 4 - each.place, None) for each in result.placings.all()]
    recording.correct(result, turned, None, "Upside down")
    assert finalists() == [third, second]
    seasons.adjust(season, first, 7, "Tidied up", None)
    assert finalists() == [third, first]
    recording.set_void(result, True, None, "Wrong rules")
    assert finalists()[0] == first


def test_a_slow_plan_does_not_bench_someone_who_was_ticked_meanwhile(monkeypatch):
    season = season_of(4, round_count=1, table_size=2)
    round_, players = season.rounds.get(), [player.pk for player in entrants(season)]
    run = schedule._run

    def while_another_phone_ticks_everyone(*arguments):
        monkeypatch.setattr(schedule, "_run", run)
        seating.take_attendance(round_, players, in_process=True)
        return run(*arguments)

    monkeypatch.setattr(schedule, "_run", while_another_phone_ticks_everyone)
    seating.take_attendance(round_, players[1:], in_process=True)
    assert sizes(round_) == [2, 2]


def test_a_removed_member_is_taken_off_the_tables_now_and_to_come():
    season = season_of(7, table_size=3)
    now, later = season.rounds.all()
    rounds.start_round(now)
    gone = seated(now.fixtures.first())[0]
    client_of(owner_of(season)).post(reverse("club_member_remove", args=["jungle", gone.pk]))
    assert list(Attendance.objects.filter(player=gone).values_list("status", flat=True)) == ["excused"]
    assert sizes(later) == [3, 3]


def test_deleting_an_entrant_leaves_nobody_alone_at_a_table(django_capture_on_commit_callbacks):
    season = season_of(4, table_size=2)
    with django_capture_on_commit_callbacks(execute=True):
        delete_person(entrants(season)[0])
    assert [sizes(round_) for round_ in season.rounds.all()] == [[2], [2]]


def test_merging_two_entrants_leaves_nobody_alone_at_a_table(django_capture_on_commit_callbacks):
    season = season_of(4, table_size=2)
    with django_capture_on_commit_callbacks(execute=True):
        merging.move_player(*entrants(season)[:2], season.club)
    assert [sizes(round_) for round_ in season.rounds.all()] == [[2], [2]]


def test_a_table_that_a_move_left_short_is_not_started():
    round_ = season_of(4, table_size=2).rounds.first()
    rounds.start_round(round_)
    short = round_.fixtures.first()
    seating.move(round_, seated(short)[0], 2)
    with pytest.raises(Refused, match="too few players"):
        rounds.start_table(short)


def test_a_planner_that_cannot_start_is_explained(monkeypatch):
    season = season_of(4)
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with pytest.raises(Refused, match="planner stopped"):
        schedule.replan(season)


def test_what_another_organiser_has_just_deleted_is_explained():
    round_ = season_of(4).rounds.first()
    Round.objects.all().delete()
    with pytest.raises(Refused, match="just been dropped"):
        rounds.start_round(round_)
    Season.objects.all().delete()
    with pytest.raises(Refused, match="just been deleted"):
        seasons.delete_season(round_.season)


def test_reopening_an_open_season_says_that_its_last_day_has_moved():
    season = season_of(2, format="open")
    seasons.close_season(season)
    page = client_of(owner_of(season)).post(season.get_absolute_url() + "reopen/", follow=True)
    assert f"Matches count until {date_format(season.today)}" in page.text


def test_the_query_for_who_is_not_expected_agrees_with_each_attendance():
    cases = list(product(Attendance.Status.values, [None, True, False]))
    round_ = season_of(len(cases), round_count=1).rounds.get()
    for attendance, (status, can_come) in zip(round_.attendances.all(), cases, strict=True):
        round_.attendances.filter(pk=attendance.pk).update(status=status, can_come=can_come, fixture=None)
    away = [each for each in round_.attendances.all() if not each.is_expected]
    assert 0 < len(away) < len(cases)
    assert list(round_.attendances.not_expected()) == away


def test_a_new_plan_keeps_each_players_answer_and_each_tables_kind():
    season = season_of(6, round_count=1, table_size=2)
    round_, (away, keen, *_others) = season.rounds.get(), entrants(season)
    round_.attendances.filter(player=away).update(can_come=False)
    round_.attendances.filter(player=keen).update(can_come=True)
    round_.fixtures.filter(number=1).update(online=not season.online)
    schedule.replan(season, in_process=True)
    answered = round_.attendances.exclude(can_come=None)
    assert {each.player: (each.can_come, bool(each.fixture)) for each in answered} == {
        away: (False, False),
        keen: (True, True),
    }
    assert [each.online for each in round_.fixtures.order_by("number")] == [not season.online, season.online]
