from collections import Counter

import pytest

from clubs.members import Refused
from games.models import Result
from leagues.actions import evenings, rounds, seasons, seating
from leagues.actions.schedule import replan
from leagues.forms.rounds import MoveForm
from leagues.models import Attendance, Season
from leagues.standings import standings
from tests.support.evenings import STATIONS, evenings_of, record_all, sitting
from tests.support.leagues import entrants, season_of

pytestmark = pytest.mark.django_db

BOXES = [("Coco box", "coco", 4), ("Dance box", "dance", 4)]


def tables(round_):
    return {str(each): set(each.seats.values_list("player", flat=True)) for each in round_.fixtures.all()}


def waiting(round_):
    return set(round_.attendances.filter(status="bye").values_list("player", flat=True))


def play_evening(season, evening):
    for each in season.rounds.filter(evening=evening):
        evenings.start_sitting(each, in_process=True)
        record_all(each)
    evenings.end_evening(season, evening, in_process=True)


def test_every_child_plays_three_matches_at_named_stations():
    season = evenings_of()
    first = sitting(season)
    assert [str(each) for each in season.rounds.all()[2:4]] == [
        "Evening 1, sitting 3",
        "Evening 2, sitting 1",
    ]
    assert [(str(each), each.online) for each in first.fixtures.all()] == [
        (name, not game) for name, game, _ in STATIONS
    ]
    assert [each.game for each in first.fixtures.all()[:2]] == ["coco", "dance"]
    seats = Attendance.objects.filter(round__evening=1).exclude(fixture=None)
    assert set(Counter(seats.values_list("player", flat=True)).values()) == {3}


def test_a_season_that_exists_is_one_of_evenings_with_one_sitting():
    season = season_of(4)
    assert [(str(each), each.evening, each.sitting) for each in season.rounds.all()] == [
        ("Round 1", 1, 1),
        ("Round 2", 2, 1),
    ]


def test_waiting_is_no_bye_and_whoever_only_waited_stands_below_all_who_played():
    season = evenings_of(stations=BOXES, counted=1)
    evenings.start_sitting(sitting(season), in_process=True)
    record_all(sitting(season))
    rows = standings(season)
    assert set(Result.objects.values_list("game", flat=True)) == {"coco", "dance"}
    assert [row.played for row in rows] == [1] * 8 + [0] * 14
    assert {(row.byes, row.points, row.waits) for row in rows[8:]} == {(0, 0, 1)}


def test_one_win_in_one_match_ties_with_two_in_two():
    season = evenings_of(5, [("Duels", "coco", 2)], sittings=4, counted=1)
    play_evening(season, 1)
    assert {row.played for row in standings(season)} == {1, 2}
    assert all(row.wins_for_ties * row.played == row.wins for row in standings(season))


def test_a_late_child_and_an_early_leaver_change_only_what_has_not_begun():
    season = evenings_of(stations=BOXES)
    late = next(iter(tables(sitting(season))["Coco box"]))
    evenings.change_attendance(season, 1, [], [late], in_process=True)
    evenings.start_sitting(sitting(season), in_process=True)
    begun, next_week = tables(sitting(season)), tables(sitting(season, 2))
    record_all(sitting(season))
    leaver = next(iter(begun["Dance box"]))
    evenings.change_attendance(season, 1, [late], [leaver], in_process=True)
    assert (tables(sitting(season)), tables(sitting(season, 2))) == (begun, next_week)
    assert late in waiting(sitting(season))
    later = Attendance.objects.filter(round__evening=1, round__sitting__gt=1)
    assert later.filter(player=late).exclude(fixture=None).exists()
    assert set(later.filter(player=leaver).values_list("status", flat=True)) == {"excused"}


def test_the_next_evening_makes_up_for_sittings_that_never_began():
    season = evenings_of(stations=BOXES)
    evenings.start_sitting(sitting(season), in_process=True)
    record_all(sitting(season))
    evenings.end_evening(season, 1, in_process=True)
    play_evening(season, 2)
    assert {row.played for row in standings(season)} == {1, 2}


def test_a_flat_battery_holds_for_the_rest_of_that_evening():
    season = evenings_of()
    tablet = season.club.room.stations.get(name="Tablet 2")
    rounds.begin(sitting(season))
    stranded = tables(sitting(season))["Tablet 2"]
    evenings.set_working(season, 1, tablet, False, in_process=True)
    assert waiting(sitting(season)) == stranded
    assert not stranded & waiting(sitting(season, 1, 2))
    assert ["Tablet 2" in tables(each) for each in season.rounds.all()] == [False] * 3 + [True] * 3


def test_a_move_by_hand_survives_new_plans():
    season = evenings_of(stations=BOXES)
    second = sitting(season, 1, 2)
    moved, benched = (
        season.club.memberships.get(player=next(iter(each))).player
        for each in (waiting(second), tables(second)["Coco box"])
    )
    evenings.move(second, moved, second.fixtures.get(station_name="Dance box"), in_process=True)
    evenings.move(second, benched, None, in_process=True)
    season.seed += 1
    replan(season, in_process=True)
    assert moved.pk in tables(second)["Dance box"]
    assert benched.pk in waiting(second)
    assert [len(players) for players in tables(second).values()] == [4, 4]


def test_two_children_are_kept_apart_and_a_wish_that_cannot_be_met_stores_nothing():
    season = evenings_of(5)
    one, other = entrants(season)[:2]
    season.club.room.kept_apart.create(player=one, other=other)
    replan(season, in_process=True)
    assert not any(
        {one.pk, other.pk} <= each for round_ in season.rounds.all() for each in tables(round_).values()
    )
    season.club.room.stations.exclude(name="Coco box").delete()
    with pytest.raises(Refused, match="Add a station"):
        seasons.create_season(season.league, entrants(season), in_process=True, format="evenings")
    season.club.room.stations.all().delete()
    with pytest.raises(Refused, match="Add a box or a tablet"):
        seasons.create_season(season.league, entrants(season), in_process=True, format="evenings")
    assert Season.objects.count() == 1


def test_a_child_s_word_holds_for_the_whole_evening():
    season = evenings_of(stations=BOXES)
    child = entrants(season)[0]
    seating.answer(sitting(season), child, False)
    evenings.start_sitting(sitting(season), in_process=True)
    assert set(child.attendances.filter(round__evening=1).values_list("status", flat=True)) == {"excused"}
    assert len(waiting(sitting(season))) == 13


def test_a_move_to_a_station_that_fails_holds_the_child_nowhere_else():
    season = evenings_of(5, [("Coco box", "coco", 2), ("Dance box", "dance", 2)], round_count=1)
    first, child = sitting(season), entrants(season)[0]
    table = first.fixtures.get(station_name="Dance box")
    evenings.move(first, child, table, in_process=True)
    assert first.attendances.get(player=child).pinned
    evenings.set_working(season, 1, table.station, False, in_process=True)
    assert not first.attendances.get(player=child).pinned


def test_a_move_that_the_next_plan_would_undo_is_refused():
    season = evenings_of(6, [("Coco box", "coco", 2)], round_count=1, sittings=1)
    season.club.room.own_devices.set(entrants(season)[:4])
    replan(season, in_process=True)
    on_their_own = sitting(season).fixtures.get(station=None)
    with pytest.raises(Refused, match="at a station"):
        evenings.move(sitting(season), entrants(season)[5], on_their_own, in_process=True)


def test_a_mixer_without_byes_offers_none():
    choices = str(MoveForm(season_of(4, waiting_is_a_bye=False).rounds.first())["to"])
    assert ("Waiting" in choices, "Bye" in choices) == (True, False)


def test_whoever_makes_room_is_not_sent_to_a_child_they_are_kept_from():
    season = evenings_of(8, BOXES, round_count=1, sittings=1)
    rounds.begin(sitting(season))
    first = sitting(season)
    left, full = first.fixtures.all()
    before = tables(first)
    season.club.room.kept_apart.create(player=left.seats.last().player, other=full.seats.last().player)
    with pytest.raises(Refused, match="kept apart"):
        evenings.move(first, left.seats.first().player, full, in_process=True)
    assert tables(first) == before
