"""Who gets which seat as a round begins, and after it has begun."""

from datetime import time

import pytest
from django.urls import reverse

from clubs import members
from leagues.actions import rounds, seasons, seating
from leagues.models import Attendance
from tests.support.leagues import entrants, owner_of, play_round, record, season_of, seated
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


def sizes(round_):
    return [fixture.seats.count() for fixture in round_.fixtures.all()]


def byes(round_):
    return round_.attendances.filter(status="bye").count()


def without(late, on_time, **fields):
    """A round that is planned without the last players, and their ids."""
    round_ = season_of(on_time + late, round_count=1, **fields).rounds.get()
    ids = [player.pk for player in entrants(round_.season)]
    seating.take_attendance(round_, ids[:on_time], in_process=True)
    return round_, ids[on_time:]


@pytest.mark.parametrize(
    ("on_time", "late", "fields", "tables", "sitting_out"),
    [
        (8, 4, {}, [4, 4, 4], 0),
        (8, 5, {}, [4, 4, 3, 2], 0),
        (8, 2, {}, [4, 4, 2], 0),
        (7, 1, {}, [4, 4], 0),
        (8, 1, {}, [5, 4], 0),
        (8, 1, {"rotation": ["dance/classic"]}, [4, 4], 1),
        (3, 1, {"table_size": 2}, [2, 2], 0),
        (4, 1, {"table_size": 2}, [2, 2], 1),
        (3, 2, {"table_size": 2}, [2, 2], 1),
        (8, 4, {"max_tables": 2}, [4, 4], 4),
        (6, 2, {"max_tables": 2}, [4, 4], 0),
        (4, 6, {"max_tables": 2}, [4, 4], 2),
    ],
)
def test_latecomers_and_byes_get_tables_of_their_own(on_time, late, fields, tables, sitting_out):
    round_, latecomers = without(late, on_time, **fields)
    rounds.start_round(round_)
    seating.change_attendance(round_, latecomers, [])
    assert (sizes(round_), byes(round_)) == (tables, sitting_out)


def test_latecomers_who_come_one_by_one_make_no_table_of_six():
    round_, latecomers = without(4, 8)
    rounds.start_round(round_)
    for player in latecomers:
        seating.change_attendance(round_, [player], [])
    assert (sizes(round_), byes(round_)) == ([5, 5, 2], 0)


def test_latecomers_stay_in_their_divisions():
    round_ = season_of(6, round_count=1, divisions=2, table_size=2).rounds.get()
    ids = [player.pk for player in entrants(round_.season)]
    seating.take_attendance(round_, ids[1:-1], in_process=True)
    rounds.start_round(round_)
    seating.take_attendance(round_, ids)
    assert (sizes(round_), byes(round_)) == ([2, 2], 2)


def test_the_organiser_is_told_that_the_child_with_the_bye_plays_after_all():
    round_, _late = without(1, 3, table_size=2)
    rounds.start_round(round_)
    waiting = round_.attendances.get(status="bye").player
    form = {"here": [player.pk for player in entrants(round_.season)], "away_as": "excused"}
    page = client_of(owner_of(round_.season)).post(
        round_.get_absolute_url() + "attendance/", form, follow=True
    )
    assert f"{waiting.name} joins Table 2." in page.text


@pytest.mark.parametrize("begin", [rounds.start_round, lambda round_: record(round_.fixtures.first())])
def test_a_round_starts_from_everyones_latest_word(begin):
    round_, _late = without(1, 7)
    keen, away = entrants(round_.season)[-1], seated(round_.fixtures.last())[0]
    seating.answer(round_, keen, True)
    seating.answer(round_, away, False)
    begin(round_)
    assert keen in seated(round_.fixtures.last())
    assert round_.attendances.get(player=away).status == "excused"


def test_a_table_that_starts_itself_waits_for_whoever_can_come_after_all(clock):
    round_, _late = without(1, 2, online=True, days_to_play=7, time_of_day=time(0))
    *early, keen = entrants(round_.season)
    seating.answer(round_, keen, True)
    for player in early:
        rounds.wait_at_table(round_, player)
    assert round_.fixtures.get().match is None
    rounds.wait_at_table(round_, keen)
    assert round_.fixtures.get().match.seats.count() == 3


def test_the_next_in_line_stands_in_for_a_finalist_who_cannot_come():
    season = season_of(3, round_count=1, final_size=2)
    first, second, third = entrants(season)
    play_round(season.rounds.get())
    final = season.rounds.get(is_final=True)
    seating.answer(final, first, False)
    rounds.start_round(final)
    assert seated(final.fixtures.get()) == [second, third]


def test_a_withdrawn_child_who_is_ticked_again_keeps_the_seat():
    round_ = season_of(4).rounds.first()
    player = entrants(round_.season)[0]
    seasons.adjust(round_.season, player, 1, "Helped", None)
    rounds.start_round(round_)
    seasons.change_entrants(round_.season, {player.pk: None}, in_process=True)
    form = {"here": [each.pk for each in entrants(round_.season)], "away_as": "excused"}
    client_of(owner_of(round_.season)).post(round_.get_absolute_url() + "attendance/", form)
    rounds.start_round(round_)
    assert player in seated(round_.fixtures.get())


def test_one_message_names_all_latecomers():
    round_, _late = without(4, 4, table_size=4)
    rounds.start_round(round_)
    form = {"here": [player.pk for player in entrants(round_.season)], "away_as": "excused"}
    page = client_of(owner_of(round_.season)).post(
        round_.get_absolute_url() + "attendance/", form, follow=True
    )
    assert [str(each).count("joins Table 2.") for each in page.context["messages"]] == [4, 0]


def seats_of(player):
    return Attendance.objects.filter(player=player).exclude(fixture=None).count()


def test_a_child_who_is_removed_and_brought_back_is_in_the_rounds_again():
    season = season_of(4)
    client, player = client_of(owner_of(season)), entrants(season)[0]
    client.post(reverse("club_member_remove", args=["jungle", player.pk]))
    assert seats_of(player) == 0
    client.post(reverse("club_member_bring_back", args=["jungle", player.pk]))
    assert seats_of(player) == 2


def test_a_member_who_leaves_and_is_invited_again_is_in_the_rounds_again():
    season = season_of(4)
    player = entrants(season)[0]
    client = client_of(player)
    client.post(reverse("club_leave", args=["jungle"]))
    assert seats_of(player) == 0
    client.post(reverse("invitation", args=[season.club.invitations.create().key]))
    assert seats_of(player) == 2


def test_a_member_who_comes_back_by_a_personal_link_is_in_the_rounds_again():
    season = season_of(4)
    player, [name] = entrants(season)[0], members.add_names(season.club, ["Nadia"])
    client = client_of(player)
    client.post(reverse("club_leave", args=["jungle"]))
    assert seats_of(player) == 0
    client_of(owner_of(season)).post(reverse("club_link_make", args=["jungle", name.pk]))
    client.post(season.club.invitations.get().get_absolute_url(), {"answer": "yes"})
    assert seats_of(player) == 2


def test_whoever_is_back_by_any_other_way_is_seated_as_the_round_begins():
    season = season_of(4)
    membership = season.club.memberships.get(player=entrants(season)[0])
    members.remove(membership, by=owner_of(season))
    seasons.mend_tables(season)
    members.bring_back(membership)
    rounds.start_round(season.rounds.first())
    assert seats_of(membership.player) == 1
