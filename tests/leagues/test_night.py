from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Membership
from games import results
from games.models import Match, Placing
from leagues.actions import evenings, recording, rounds, seasons, seating
from leagues.models import Attendance, CalendarFeed
from leagues.night import next_fixtures, night_of
from leagues.standings import standings
from tests.support.evenings import evenings_of, sitting
from tests.support.leagues import entrants, owner_of, play_round, record, row_of, season_of, seated
from tests.support.matches import play_to_end, rig
from tests.support.people import client_of, people

pytestmark = pytest.mark.django_db


def first_round(count, *args, **fields):
    return season_of(count, *args, **fields).rounds.first()


def status_of(round_, player):
    return round_.attendances.get(player=player).status


def sizes(round_):
    return [fixture.seats.count() for fixture in round_.fixtures.all()]


def test_an_online_fixture_starts_in_seat_order_and_records_itself(clock):
    round_ = first_round(3, online=True)
    rounds.start_round(round_)
    rounds.start_round(round_)
    fixture = round_.fixtures.get()
    assert [seat.player for seat in Match.objects.get().seats.all()] == seated(fixture)
    with pytest.raises(Refused, match="still playing"):
        rounds.close_round(round_)
    winner = play_to_end(fixture.match, clock).result.placings.first().player
    assert row_of(round_.season, winner).wins == 1
    rounds.close_round(round_)


def test_a_crash_as_the_match_ends_leaves_it_unfinished_or_in_the_standings(clock, monkeypatch):
    round_ = first_round(2, online=True)
    rounds.start_round(round_)
    fixture = round_.fixtures.get()
    rig(fixture.match, monkeys=((0,), ()))

    def state():
        return Match.objects.get().status, [row.points for row in standings(round_.season)]

    with monkeypatch.context() as patch:
        patch.setattr(results, "announce", lambda stored: 1 / 0)  # the last step before the commit
        with pytest.raises(ZeroDivisionError):
            rounds.steer(fixture, "call-time")
    assert state() == ("running", [0, 0])
    rounds.steer(fixture, "call-time")
    assert state() == ("finished", [12, 0])


def test_adjourn_resume_void_and_play_again(clock):
    round_ = first_round(2, online=True)
    rounds.start_round(round_)
    fixture = round_.fixtures.get()
    for move, state in [("adjourn", "adjourned"), ("resume", "playing"), ("void", "void")]:
        with pytest.raises(Refused, match="void or called off"):
            rounds.play_again(fixture)
        rounds.steer(fixture, move)
        assert night_of(round_, None).tables[0].state == state
    with pytest.raises(Refused, match="match is over"):
        rounds.steer(fixture, "resume")
    rounds.play_again(fixture)
    rounds.start_round(round_)
    assert round_.fixtures.get().match.status == "running"


def test_a_no_show_gets_nothing_and_the_table_plays_the_variant_for_its_size(clock):
    round_ = first_round(3, ["dance/classic"], online=True)
    missing = entrants(round_.season)[0]
    seating.mark_away(round_, missing, "no-show")
    rounds.start_round(round_)
    assert Match.objects.get().variant == "duel"
    rounds.steer(round_.fixtures.get(), "call-time")
    row = row_of(round_.season, missing)
    assert (row.no_shows, row.points) == (1, 0)
    assert not Placing.objects.filter(player=missing).exists()  # so no rating can move


def test_a_lone_player_gets_a_bye_and_an_excused_one_no_result():
    round_ = first_round(2)
    away, lone = entrants(round_.season)
    seating.mark_away(round_, away, "excused")
    rounds.close_round(round_)
    assert (row_of(round_.season, lone).points, row_of(round_.season, away).scores) == (6, [])


def test_a_round_does_not_wait_for_a_table_whose_players_have_all_gone():
    round_ = first_round(6, table_size=2)
    played, withdrawn, left = round_.fixtures.all()
    record(played)
    Membership.objects.filter(player__in=seated(left)).update(left_at=timezone.now())
    staying = {player.pk: 1 for player in entrants(round_.season) if player not in seated(withdrawn)}
    seasons.set_entrants(round_.season, staying, in_process=True)
    rounds.close_round(round_)
    assert round_.status == "closed"
    assert sizes(round_.season.rounds.last()) == [2]


def test_attendance_re_plans_before_the_round_and_takes_late_entries():
    round_ = first_round(8)
    players, owner = entrants(round_.season), owner_of(round_.season)
    seating.answer(round_, players[0], False)
    here = [player.pk for player in (*players[3:], owner)]
    client_of(owner).post(round_.get_absolute_url() + "attendance/", {"here": here, "away_as": "no-show"})
    assert sizes(round_) == [3, 3]
    assert [status_of(round_, player) for player in players[:3]] == ["excused", "no-show", "no-show"]
    assert sizes(round_.season.rounds.last()) == [3, 3, 3]


def test_re_planning_names_whoever_has_to_change_tables():
    round_ = first_round(8, round_count=1)
    (first, second), owner = round_.fixtures.all(), owner_of(round_.season)
    staying = {player: fixture for fixture in (first, second) for player in seated(fixture)}
    for player in seated(first)[:2]:
        del staying[player]
    form = {"here": [player.pk for player in staying], "away_as": "excused"}

    page = client_of(owner).post(round_.get_absolute_url() + "attendance/", form, follow=True)

    moved = [f"{p.name} joins {f}." for f in (first, second) for p in seated(f) if staying[p] != f]
    assert len(moved) == 1
    assert [str(m) for m in page.context["messages"]] == [*moved, "The tables are up to date."]


def test_after_the_start_a_late_arrival_joins_a_table_that_is_still_to_play():
    round_ = first_round(8)
    first, second = round_.fixtures.all()
    late = seated(first)[0]
    seating.mark_away(round_, late, "no-show")
    record(first)
    seating.take_attendance(round_, [player.pk for player in (late, *seated(second))])
    assert (sizes(round_), seated(second)[-1]) == ([3, 5], late)


def test_everyone_absent_leaves_a_round_without_tables():
    for format_ in ("mixer", "swiss"):
        round_ = first_round(4, slug=format_, format=format_)
        seating.take_attendance(round_, [entrants(round_.season)[0].pk], in_process=True)
        assert sizes(round_) == []
        seating.take_attendance(round_, [], in_process=True)
        rounds.close_round(round_, in_process=True)
        assert sizes(round_.season.rounds.last()) == [4]


def test_moving_swapping_and_substituting():
    round_ = first_round(7, ["dance/classic"])
    full, small = round_.fixtures.all()
    (a, b, *_), c, owner = seated(full), seated(small)[0], owner_of(round_.season)
    client = client_of(owner)

    def move(player, to):
        return client.post(
            round_.get_absolute_url() + "move/", {"player": player.pk, "to": to}, follow=True
        ).text

    assert "Table 1 is full" in move(c, "table:1")
    move(c, f"seat:{a.pk}")
    assert (seated(full)[0], seated(small)[0]) == (c, a)
    move(owner, f"seat:{b.pk}")
    assert (seated(full)[1], status_of(round_, b)) == (owner, "excused")
    move(b, "table:")
    move(c, "table:3")
    assert sizes(round_) == [3, 3, 2]
    record(full)
    assert "already started" in move(owner, "table:3")
    assert owner not in [row.player for row in standings(round_.season)]


def test_a_table_with_a_player_who_has_no_account_becomes_a_real_one(clock):
    round_ = first_round(4, online=True, table_size=2)
    first, second = round_.fixtures.all()
    Player.objects.filter(pk=seated(first)[0].pk).update(user=None, kind="name")
    assert rounds.start_round(round_) == [first]
    assert Match.objects.get().fixture == second


def test_a_called_off_table_is_no_result():
    round_ = first_round(4)
    rounds.call_off(round_.fixtures.get())
    rounds.close_round(round_)
    assert [row.scores for row in standings(round_.season)] == [[]] * 4
    with pytest.raises(Refused, match="round is closed"):
        recording.record_fixture(round_.fixtures.get(), [], None)


def open_now(round_, deadline_in):
    now = timezone.now()
    rounds.reschedule(round_, now - timedelta(days=2), deadline_in and now + deadline_in)


def test_with_a_deadline_players_start_their_own_table(clock):
    round_ = first_round(2, online=True)
    a, b = map(client_of, entrants(round_.season))
    join = round_.get_absolute_url() + "join/"
    open_now(round_, None)
    a.post(join)
    b.post(join)
    assert not Match.objects.exists()  # on a club night the organiser starts

    open_now(round_, timedelta(days=1))
    Attendance.objects.update(waiting_at=timezone.now() - timedelta(hours=1))
    assert "starts soon" in a.post(join, follow=True).text
    assert b.post(join, follow=True).redirect_chain[-1][0] == Match.objects.get().get_absolute_url()
    assert (
        a.post(join, headers={"HX-Request": "true"})["HX-Redirect"] == Match.objects.get().get_absolute_url()
    )


def test_past_the_deadline_those_who_came_get_a_bye_and_the_rest_are_no_shows():
    round_ = first_round(2, online=True)
    came, missing = entrants(round_.season)
    open_now(round_, timedelta(days=1))
    rounds.wait_at_table(round_, came)
    open_now(round_, -timedelta(days=1))
    with pytest.raises(Refused, match="deadline"):
        rounds.wait_at_table(round_, missing)
    rounds.close_round(round_)
    assert [status_of(round_, player) for player in (came, missing)] == ["bye", "no-show"]


def test_the_front_page_has_the_next_fixture_and_takes_an_answer():
    first, second = season_of(4).rounds.all()
    player = entrants(first.season)[0]
    client = client_of(player)
    assert "Round 1" in client.get("/").text
    assert (
        "not coming"
        in client.post(first.get_absolute_url() + "answer/", {"can_come": "no"}, follow=True).text
    )
    assert [each.player for each in night_of(first, None).changed_their_minds] == [player]
    rounds.start_round(first)
    assert (status_of(first, player), sizes(first)) == ("excused", [3])
    play_round(first)
    assert [each.round for each in next_fixtures(player)] == [second]


def test_the_calendar_is_private_revocable_and_keeps_text_as_text():
    season = season_of(2)
    name = "A;B\nEND:VEVENT"
    season.club.leagues.update(name=name)
    player, other = entrants(season)
    client = client_of(player)
    client.post("/calendar/")
    address = CalendarFeed.objects.get().get_absolute_url()
    content = Client().get(address).content
    events = Calendar.from_ical(content).walk("VEVENT")
    assert [str(event["summary"]) for event in events] == [f"{name}: Round 1", f"{name}: Round 2"]
    assert events[0].start == season.rounds.first().starts_at
    assert other.name.encode() not in content

    Membership.objects.filter(player=player).update(left_at=timezone.now())
    assert b"VEVENT" not in Client().get(address).content
    client.post("/calendar/")
    assert Client().get(address).status_code == 404
    client.post("/calendar/", {"revoke": ""})
    assert not CalendarFeed.objects.exists()


def test_the_organiser_is_told_where_a_late_arrival_sits():
    round_ = first_round(8)
    everyone = [player.pk for player in entrants(round_.season)]
    seating.take_attendance(round_, everyone[1:], in_process=True)
    rounds.start_round(round_)
    address = reverse("leagues:attendance", args=[round_.season.club.slug, round_.pk])
    client = client_of(owner_of(round_.season))
    page = client.post(address, {"here": everyone, "away_as": "excused"}, follow=True).text
    late = round_.attendances.get(player=everyone[0])
    assert f"{late.player.name} joins {late.fixture}." in page
    assert page.count(" joins ") == 1


def test_a_result_leads_back_to_its_table():
    round_ = first_round(8)
    play_round(round_)
    fixture = round_.fixtures.last()
    address = reverse("leagues:result", args=[round_.season.club.slug, fixture.result_id])
    page = client_of(owner_of(round_.season)).get(address).text
    assert f'href="{round_.get_absolute_url()}#table-{fixture.number}"' in page


def test_the_organiser_is_told_before_and_after_why_calling_time_at_once_voids_a_match(clock):
    round_ = first_round(4, online=True, table_size=2)
    rounds.start_round(round_)
    client, (first, second) = client_of(owner_of(round_.season)), round_.fixtures.all()
    rounds.steer(second, "void")
    page = client.get(round_.get_absolute_url()).text
    assert "If nobody holds any yet, the match is void." in page
    assert "Time was called before" not in page
    address = reverse("leagues:steer", args=["jungle", first.pk])
    assert (
        client.post(address, {"action": "call-time"}, follow=True).text.count("Time was called before") == 1
    )


def test_a_void_match_shows_no_places(clock):
    round_ = first_round(2, online=True, table_size=2)
    rounds.start_round(round_)
    rounds.steer(round_.fixtures.get(), "call-time")
    page = client_of(owner_of(round_.season)).get(round_.get_absolute_url()).text
    assert "Time was called before" in page
    assert '<span class="mark">' not in page


def test_after_time_a_table_no_longer_waits_for_its_players():
    round_ = sitting(evenings_of(4, [("Tablet", "", 4)]))
    evenings.start_sitting(round_, in_process=True)
    client = client_of(owner_of(round_.season))
    assert "Waiting for players" in client.get(round_.get_absolute_url()).text
    rounds.call_time(round_)
    page = client.get(round_.get_absolute_url()).text
    assert "Never began" in page
    assert "Waiting for players" not in page


def test_unticking_a_child_whose_table_is_done_says_why_they_stay():
    round_ = first_round(8)
    first, second = round_.fixtures.all()
    record(first)
    rounds.call_off(second)
    (stays, *others), (goes, *more) = seated(first), seated(second)
    form = {"here": [player.pk for player in (*others, *more)], "away_as": "no-show"}
    page = client_of(owner_of(round_.season)).post(
        round_.get_absolute_url() + "attendance/", form, follow=True
    )
    assert f"{stays.name} stays at Table 1" in page.text
    assert "up to date" not in page.text
    assert (status_of(round_, stays), status_of(round_, goes)) == ("playing", "no-show")


def test_review_and_close_names_the_round_under_way():
    round_ = first_round(8)
    record(round_.fixtures.first())
    client, address = client_of(owner_of(round_.season)), round_.season.get_absolute_url() + "close/"
    page = client.get(address).text
    assert f'<a href="{round_.get_absolute_url()}">Round 1 is under way.</a>' in page
    assert "First finish or call off: Table 2." in page
    assert "Round 1 is under way. Table 2 has no result." in client.post(address, follow=True).text
    record(round_.fixtures.last())
    assert "it will be closed too" in client.get(address).text


def test_the_front_page_looks_for_no_fixtures_of_someone_who_is_in_no_league():
    client = client_of(*people(1))
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/").status_code == 200
    assert not [query for query in queries if "leagues_fixture" in query["sql"]]
