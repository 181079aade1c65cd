"""Holidays, cancelled evenings, the notice, and evenings in the calendar, API, export and `verify`."""

from datetime import date, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from clubs.members import Refused
from leagues.actions import evenings, rounds, seasons, term
from leagues.actions.schedule import lay_out_rounds
from leagues.audit import faults_of_sittings
from leagues.feeds import calendar_of
from leagues.models import Holiday, Season
from leagues.term import evenings_of as dates_of
from tests.support.evenings import evenings_of, record_all, sitting
from tests.support.leagues import entrants, owner_of, season_of
from tests.support.people import client_of

pytestmark = pytest.mark.django_db

FRIDAY = date(2088, 12, 17)
BOXES = [("Coco box", "coco", 2), ("Dance box", "dance", 2)]


def weeks(season):
    return [(each.day - FRIDAY).days / 7 for each in dates_of(Season.objects.get(pk=season.pk))]


def week(number):
    return FRIDAY + timedelta(weeks=number)


def url(name, season):
    return reverse(f"leagues:{name}", args=[season.club.slug, season.pk])


def test_the_turn_of_the_year_is_skipped_in_old_plans_and_new_ones():
    season = season_of(4, starts_on=FRIDAY, round_count=3)
    term.skip_the_turn_of_the_year(season.club)
    assert weeks(season) == [0, 3, 4]
    season = Season.objects.get()
    season.round_count = 4
    lay_out_rounds(season, new_dates=True)
    assert (weeks(season), season.ends_on) == ([0, 3, 4, 5], week(5))


def test_a_holiday_is_added_and_removed_on_the_page():
    season = season_of(4, starts_on=FRIDAY, round_count=3)
    client, address = client_of(owner_of(season)), url("dates", season)
    assert "before the first" in client.post(address, {"first_day": week(2), "last_day": week(1)}).text
    client.post(address, {"first_day": week(1)})
    assert weeks(season) == [0, 2, 3]
    client.post(address, {"remove": Holiday.objects.get().pk})
    assert weeks(season) == [0, 1, 2]


def test_holidays_that_leave_no_day_are_refused_and_not_stored():
    season = season_of(4, starts_on=FRIDAY)
    with pytest.raises(Refused, match="no day"):
        term.add_holiday(
            Holiday(
                club=season.club, first_day=date(2001, 1, 1), last_day=date(2001, 12, 31), every_year=True
            )
        )
    assert not Holiday.objects.exists()


def test_cancelling_shifts_the_rest_once_with_their_sittings_and_can_be_undone():
    season = evenings_of(5, BOXES, starts_on=FRIDAY, round_count=3)
    client, clock_times = client_of(owner_of(season)), [each.starts_at.time() for each in season.rounds.all()]
    for _tap in range(2):
        page = client.post(url("day_off", season), {"evening": 2, "day": week(1)}, follow=True).text
    assert (weeks(season), "moved meanwhile" in page) == ([0, 2, 3], True)
    assert [each.starts_at.time() for each in season.rounds.all()] == clock_times
    client.post(url("day_off", season), {"day": week(1)})
    assert weeks(season) == [0, 1, 2]
    rounds.begin(sitting(season))
    with pytest.raises(Refused, match="has begun"):
        term.cancel_evening(season, 1, FRIDAY)


def test_moving_an_evening_onto_the_next_asks_first_and_takes_its_sittings_along():
    season = evenings_of(5, BOXES, starts_on=FRIDAY)
    client, address = (
        client_of(owner_of(season)),
        reverse("leagues:reschedule", args=["jungle", sitting(season).pk]),
    )
    asked = client.post(address, {"starts_at": f"{week(1)}T14:00", "agreed_day": ""})
    assert ("already meets on Friday 24 December" in asked.text, weeks(season)) == (True, [0, 1])
    client.post(
        address, {"starts_at": f"{week(1)}T14:00", "agreed_day": asked.context["form"]["agreed_day"].value()}
    )
    assert [f"{each.starts_at:%d %H:%M}" for each in season.rounds.all()[:3]] == [
        "24 14:00",
        "24 14:17",
        "24 14:34",
    ]


def test_members_see_the_place_and_the_notice_and_their_calendar_has_one_event_an_evening():
    season = evenings_of(5, BOXES)
    club, child = season.club, entrants(season)[0]
    type(club).objects.update(is_public=True)
    words = {"place": "Room 4; upstairs", "notice": "<b>Bring</b> a coat,\nplease"}
    client_of(owner_of(season)).post(reverse("club_notice", args=[club.slug]), words)
    for address in ("/", club.get_absolute_url()):
        page = client_of(child).get(address).text
        assert ("&lt;b&gt;Bring" in page, "Room 4" in page) == (True, True)
        assert "Room 4" not in Client().get(address).text
    first, _second = Calendar.from_ical(calendar_of(child, str)).walk("VEVENT")
    assert (first["summary"], first["location"]) == ("Friday: Evening 1", words["place"])
    assert first["dtend"].dt - first["dtstart"].dt == timedelta(minutes=49)
    assert all(part in first["description"] for part in ("1. ", "3. ", " box (", words["notice"]))
    assert "Bye" not in first["description"]


def test_the_api_the_export_and_verify_know_evenings():
    season = evenings_of(5, BOXES)
    evenings.start_sitting(sitting(season), in_process=True)
    record_all(sitting(season))
    client, table = client_of(owner_of(season)), sitting(season).fixtures.first()
    first, *others = client.get(f"/api/v1/seasons/{season.pk}/rounds").json()["rounds"]
    assert (len(others), len(first["waiting"]), first["byes"]) == (5, 1, [])
    assert [(each["station"], each["game"]) for each in first["tables"]] == [each[:2] for each in BOXES]
    assert first["tables"][0]["match"] == table.result_id
    rows = client.get(reverse("files:plan", args=["jungle", season.pk, "csv"])).text.splitlines()
    assert len(rows) == 1 + 6 * 5
    assert (",1,1,Coco box,Coco Crazy," in rows[1], ",1,1,waiting," in rows[5]) == (True, True)
    assert faults_of_sittings() == []
    table.seats.first().delete()
    assert faults_of_sittings() == [
        f"Table {table.pk}: its players are not those of result {table.result_id}"
    ]


def test_an_evening_that_was_moved_keeps_its_day_with_more_and_shorter_sittings():
    season = evenings_of(4, BOXES, starts_on=FRIDAY, round_count=1, sittings=2)
    moved_to = sitting(season).starts_at + timedelta(days=2)
    rounds.reschedule(sitting(season), moved_to, None)
    season.sittings, season.match_minutes = 3, 8
    seasons.change_season(season, ["sittings", "match_minutes"])
    assert [(each.starts_at - moved_to) / timedelta(minutes=1) for each in season.rounds.all()] == [0, 10, 20]
