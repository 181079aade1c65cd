"""Score sheets that come late or twice."""

import pytest
from django.db import connection

from games import audit
from games.models import Result, ResultChange
from leagues import planning
from leagues.actions import recording, reports, rounds, seasons, seating
from leagues.log import log_of
from leagues.models import Report
from leagues.standings import results_of
from tests.support.leagues import (
    entrants,
    in_order,
    owner_of,
    play_season,
    record,
    route,
    row_of,
    season_of,
    seated,
)
from tests.support.open_page import Page
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return season_of(8, round_count=1, table_size=4)


@pytest.fixture
def owner(season):
    return owner_of(season)


@pytest.fixture
def fixture(season):
    return season.rounds.get().fixtures.first()


def close(season):
    play_season(season)
    seasons.close_season(season)


def tap(by, players, fixture=None):
    data = {"players": [p.pk for p in players], "won": [players[0].pk], "game": "coco/standard"}
    address = route("record_fixture", fixture.pk) if fixture else route("record")
    return client_of(by).post(address, data, headers={"Accept": "application/json"}).json()


def test_a_called_off_table_gets_its_sheet_in_a_closed_season(season, owner, fixture):
    rounds.call_off(fixture)
    close(season)
    winner = seated(fixture)[-1]
    page = Page(owner, Page(owner, fixture.round.get_absolute_url()).link("Enter its sheet"))
    page.send(won=winner.pk)
    assert (page.fields["won"], row_of(season, winner).played) == ([str(winner.pk)], 0)
    page.send(reason="Found in a bag")
    fixture.refresh_from_db()
    assert (row_of(season, winner).wins, fixture.called_off, fixture.round.status) == (1, False, "closed")
    change = log_of(fixture.result)[0].change
    assert (change.made_by, change.reason) == (owner, "Found in a bag")
    assert [each.player for each in fixture.result.placings.order_by("seat")] == seated(fixture)


def test_a_void_table_is_entered_again_with_the_players_on_the_sheet(season, owner, fixture):
    stand_in = seated(fixture.round.fixtures.last())[0]
    seating.mark_away(fixture.round, stand_in, "no-show")
    old = record(fixture)
    close(season)
    recording.set_void(old, True, owner, "The wrong sheet")
    absent, *present = seated(fixture)
    page = Page(owner, Page(owner, route("result", old.pk)).link("Enter the table again"))
    page.send(players=[each.pk for each in (*present, stand_in)], won=stand_in.pk, reason="The right sheet")
    assert (row_of(season, stand_in).wins, row_of(season, stand_in).no_shows) == (1, 0)
    assert fixture.round.attendances.get(player=absent).status == "excused"
    assert old not in results_of(season)
    assert [entry.title for entry in log_of(old)] == ["Taken off its table", "Voided", "Recorded"]

    page = Page(owner, route("result", old.pk), route("restore", old.pk)).send(reason="Unsure")
    assert "counts outside its round" in page.text
    assert row_of(season, absent).played == 0


def test_a_void_online_table_is_entered_as_a_real_one(season, owner, fixture):
    rounds.start_table(fixture)
    page = Page(owner, route("late_sheet", fixture.pk))
    winner, match = seated(fixture)[0], fixture.match
    assert "is being played online" in page.send(won=winner.pk, reason="The wifi failed").text
    rounds.steer(fixture, "void")
    close(season)
    page.send()
    match.refresh_from_db()
    assert (row_of(season, winner).wins, audit.faults_of(match)) == (1, [])
    assert "Taken off its table" in Page(owner, route("result", match.result.pk)).text


def test_restoring_puts_a_result_back_at_a_table_that_was_to_be_played_again(season, owner, fixture):
    result = record(fixture)
    recording.set_void(result, True, owner, "A slip")
    client_of(owner).post(route("steer", fixture.pk), {"action": "again"})
    entry = log_of(result)[0]
    assert (entry.title, entry.change.made_by) == ("Taken off its table", owner)
    recording.set_void(result, False, owner, "It was right")
    fixture.refresh_from_db()
    assert (fixture.result, row_of(season, result.placings.first().player).wins) == (result, 1)


def test_a_table_that_the_closed_round_lacks_is_entered_once(season, owner, fixture):
    a, b = seated(fixture)[:2]
    for child in (a, b):
        seating.mark_away(fixture.round, child, "no-show")
    close(season)
    address = Page(owner, fixture.round.get_absolute_url()).link("A table is missing")
    first, second = Page(owner, address), Page(owner, address)
    for page in (first, second):
        page.send(players=[a.pk, b.pk], won=b.pk, reason="They came late")
    assert "at another table" in second.text
    assert (row_of(season, b).points, row_of(season, a).no_shows, fixture.round.fixtures.count()) == (
        12,
        0,
        3,
    )


def test_the_second_of_two_late_sheets_shows_the_first_and_offers_to_correct_it(season, owner, fixture):
    rounds.call_off(fixture)
    a, b = seated(fixture)[:2]
    first, second = (Page(owner, route("late_sheet", fixture.pk)) for _ in range(2))
    first.send(won=a.pk, reason="Found")
    second.send(won=b.pk, reason="Found too")
    assert f"has a result already: 1. {a.name}" in second.text
    assert (second.fields["won"], row_of(season, a).wins) == ([str(b.pk)], 1)
    Page(owner, second.link("Correct it")).send(reason="Mine is right")
    assert (row_of(season, a).wins, row_of(season, b).wins) == (0, 1)


def test_a_table_that_is_tapped_twice_says_what_is_stored(season, owner, fixture):
    table = seated(fixture)
    assert tap(owner, table, fixture) == {"saved": True, "message": "Saved."}
    same, other = tap(owner, table, fixture), tap(owner, table[::-1], fixture)
    assert (same["saved"], "step" in same, other["saved"]) == (False, False, False)
    assert f"1. {table[0].name}" in other["message"]
    Page(owner, other["step"]["address"]).send(reason="Mine is right")
    assert [row_of(season, each).wins for each in table] == [0, 0, 0, 1]


def test_an_entry_that_arrives_after_its_round_has_closed_is_not_lost(season, owner, fixture):
    rounds.call_off(fixture)
    close(season)
    table = seated(fixture)[::-1]
    answer = tap(owner, table, fixture)
    assert not answer["saved"]
    Page(owner, answer["step"]["address"]).send(reason="No wifi")
    assert row_of(season, table[0]).wins == 1


def test_an_entry_says_what_it_overrules(season, owner, fixture):
    table = seated(fixture)
    tap(table[1], table[::-1], fixture)
    rounds.call_off(fixture)
    message = tap(owner, table, fixture)["message"]
    assert f"{table[1].name} had reported another winner: {table[-1].name}." in message
    assert "had been called off" in message


def test_a_report_of_a_called_off_table_is_confirmed_in_a_closed_season(season, owner, fixture):
    table = seated(fixture)
    reports.report_table(
        season.club, "coco", "standard", in_order(table), table[0], season.starts_on, "", fixture
    )
    rounds.call_off(fixture)
    close(season)
    reports.confirm(Report.objects.get(), owner)
    assert row_of(season, table[0]).wins == 1


def test_a_second_organiser_who_enters_the_same_table_is_warned(season, owner):
    a, b, helper = entrants(season)[:3]
    season.club.memberships.filter(player=helper).update(role="organiser")
    assert [tap(owner, [a, b])["message"] for _ in range(2)] == ["Saved.", "Saved."]
    answer = tap(helper, [a, b])
    assert f"{owner.name} has entered the same" in answer["message"]
    assert answer["step"]["address"] == route("result", Result.objects.latest("pk").pk)


@pytest.mark.parametrize("way", ["report", "sheet", "void", "correct"])
def test_a_swiss_round_is_planned_after_the_commit_and_a_failure_there_loses_nothing(way, monkeypatch):
    season = season_of(8, format="swiss", table_size=4)
    first, owner = season.rounds.first(), owner_of(season)
    fixture, played = first.fixtures.all()
    table, depths = seated(fixture), []
    reports.report_table(
        season.club, "coco", "standard", in_order(table), table[0], season.starts_on, "", fixture
    )
    result = record(played)
    rounds.call_off(fixture)
    rounds.close_round(first, in_process=True)

    def fail(request, swiss):
        depths.append(len(connection.atomic_blocks))
        raise planning.PlanError("Too busy.")

    monkeypatch.setattr(planning, "plan_in_subprocess", fail)
    address, data = {
        "report": (route("decide", Report.objects.get().pk), {"confirm": ""}),
        "sheet": (route("late_sheet", fixture.pk), {"players": [p.pk for p in table], "won": table[0].pk}),
        "void": (route("void", result.pk), {}),
        "correct": (route("correct", result.pk), Page(owner, route("correct", result.pk)).fields),
    }[way]
    if way == "correct":
        data[f"score_{result.placings.first().pk}"] = 9
    before = ResultChange.objects.count()
    answer = client_of(owner).post(address, data | {"reason": "Found it"}, follow=True)
    assert (ResultChange.objects.count(), depths) == (before + 1, [len(connection.atomic_blocks)])
    assert answer.redirect_chain
    assert "Saved. The tables were not planned. Too busy." in answer.text
