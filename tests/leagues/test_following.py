"""Mended mistakes, and what follows from them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from home.people.deleting import delete_person
from home.people.export import data_of
from leagues.actions import absences, merging, recording, rounds, seasons, seating
from leagues.actions.recording import Correction
from leagues.models import AttendanceChange, Entry, Season
from leagues.promotions import due_moves
from tests.support.leagues import (
    entrants,
    owner_of,
    play_round,
    play_season,
    record,
    row_of,
    season_of,
    seated,
)
from tests.support.open_page import Page
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


def turn_round(fixture):
    placings = fixture.result.placings.all()
    turned = [Correction(each.pk, each.player_id, 9 - each.place, None) for each in placings]
    recording.correct(fixture.result, turned, None, "Upside down")


@pytest.fixture
def no_show():
    """In a closed season."""
    season = season_of(3, round_count=1)
    round_, player = season.rounds.get(), entrants(season)[0]
    seating.mark_away(round_, player, "no-show")
    play_round(round_)
    seasons.close_season(season)
    return round_.attendances.get(player=player)


def test_a_no_show_becomes_excused_and_back_in_a_closed_season_and_members_read_the_log(no_show):
    round_, player = no_show.round, no_show.player
    owner, address = owner_of(round_.season), round_.get_absolute_url() + "absence/"
    client = client_of(owner)
    assert address in client.get(round_.get_absolute_url()).text

    def correct(was, status, reason):
        client.post(address, {"who": f"{player.pk}:{was}", "status": status, "reason": reason})
        return row_of(round_.season, player).no_shows

    assert correct("no-show", "excused", "") == 1
    assert correct("no-show", "no-show", "No change") == 1
    assert correct("no-show", "excused", "Was <ill>") == 0
    assert correct("excused", "no-show", "That was her sister") == 1
    log = [(each.before, each.after, each.made_by) for each in round_.attendance_changes.all()]
    assert log == [("no-show", "excused", owner), ("excused", "no-show", owner)]
    page = client_of(player).get(round_.get_absolute_url()).text
    assert "from no-show to excused" in page
    assert "Was &lt;ill&gt;" in page
    assert address not in page


def test_someone_at_a_called_off_table_can_get_a_bye_but_not_someone_who_played():
    round_ = season_of(4, table_size=2).rounds.first()
    played, called_off = round_.fixtures.all()
    record(played)
    rounds.call_off(called_off)
    rounds.close_round(round_)
    client, players = client_of(owner_of(round_.season)), [seated(played)[0], seated(called_off)[0]]
    for player in players:
        form = {"who": f"{player.pk}:playing", "status": "bye", "reason": "Came"}
        client.post(round_.get_absolute_url() + "absence/", form)
    assert [row_of(round_.season, player).byes for player in players] == [0, 1]


def test_the_log_of_absences_joins_a_persons_download_merging_and_deletion(no_show):
    season, player = no_show.round.season, no_show.player
    absences.correct_absence(no_show, "excused", f"{player.name} was ill", owner_of(season))
    assert [each["after"] for each in data_of(player)["absences_corrected"]] == ["excused"]
    assert [each["after"] for each in data_of(owner_of(season))["absence_corrections_made"]] == ["excused"]
    twin = Player.objects.create(name=player.name, kind="name")
    merging.move_player(player, twin)
    assert AttendanceChange.objects.get().player == twin
    delete_person(twin)
    assert AttendanceChange.objects.get().reason == "Deleted player was ill"


def points_at_tables(round_):
    tables = round_.fixtures.all()
    return [{row_of(round_.season, player).points for player in seated(each)} for each in tables]


def test_a_swiss_round_follows_a_correction_until_it_begins():
    first, second = season_of(4, format="swiss", table_size=2).rounds.all()
    play_round(first)
    turn_round(first.fixtures.first())
    assert points_at_tables(second) == [{12}, {0}]
    rounds.start_round(second)
    tables = [seated(each) for each in second.fixtures.all()]
    turn_round(first.fixtures.first())
    assert [seated(each) for each in second.fixtures.all()] == tables


@pytest.mark.parametrize("fields", [{"format": "swiss"}, {"round_count": 1, "final_size": 2}])
def test_moves_made_by_hand_outlast_a_correction_until_the_organiser_replans(fields):
    season = season_of(4, table_size=2, **fields)
    first = season.rounds.first()
    play_round(first)
    ahead, client = season.rounds.last(), client_of(owner_of(season))
    planned = seated(ahead.fixtures.first())
    seating.move(ahead, next(each for each in entrants(season) if each not in planned), 1)
    by_hand, words = seated(ahead.fixtures.first()), "has moves made by hand"
    page = client.get(ahead.get_absolute_url()).text
    assert (words in page, "may undo the moves" in page) == (False, True)

    turn_round(first.fixtures.first())
    assert seated(ahead.fixtures.first()) == by_hand
    result = f"/clubs/jungle/results/{first.fixtures.first().result_id}/"
    pages = [result, season.get_absolute_url(), ahead.get_absolute_url()]
    assert [words in client.get(page).text for page in pages] == [True] * 3
    assert words not in client_of(planned[0]).get(result).text
    assert words not in Page(owner_of(ahead.season), result, marker="outdated-tables").send().html
    assert points_at_tables(ahead)[0] == {12}


def test_a_swiss_round_follows_an_adjustment():
    first, second = season_of(4, format="swiss", table_size=2).rounds.all()
    play_round(first)
    for placing in first.fixtures.first().result.placings.all():
        seasons.adjust(first.season, placing.player, -12 if placing.won else 12, "Swapped", None)
    assert points_at_tables(second) == [{12}, {0}]


def test_the_final_follows_a_corrected_absence_and_new_points():
    season = season_of(3, round_count=1, final_size=2)
    round_, (absent, winner, loser) = season.rounds.get(), entrants(season)
    seating.mark_away(round_, absent, "no-show")
    play_round(round_)
    final = season.rounds.get(is_final=True)
    absences.correct_absence(round_.attendances.get(player=absent), "bye", "Came", None)
    assert seated(final.fixtures.get()) == [winner, absent]
    season.bye_points = -1
    seasons.change_season(season, {"bye_points"})
    assert seated(final.fixtures.get()) == [winner, loser]


@pytest.fixture
def two_seasons():
    """Of two duels. The second player went down, and the third went up."""
    last = season_of(4, divisions=2, moving=1, round_count=1)
    play_season(last)
    seasons.close_season(last)
    following = seasons.next_season(last, in_process=True)
    assert divisions(following) == [1, 2, 1, 2]
    return last, following


def divisions(season):
    return [entry.division for entry in season.entries.order_by("player")]


def correct_the_lower_division(last):
    turn_round(last.rounds.get().fixtures.get(division=2))


def test_promotions_follow_a_correction_while_the_next_season_has_not_begun(two_seasons):
    last, following = two_seasons
    correct_the_lower_division(last)
    assert divisions(following) == [1, 2, 2, 1]
    assert entrants(last)[3] in seated(following.rounds.get().fixtures.get(division=1))


@pytest.mark.parametrize(("button", "then"), [({}, [1, 2, 2, 1]), ({"keep": ""}, [1, 2, 1, 2])])
def test_once_it_has_begun_the_organiser_is_told_and_decides(two_seasons, button, then):
    last, following = two_seasons
    rounds.start_round(following.rounds.get())
    correct_the_lower_division(last)
    assert divisions(following) == [1, 2, 1, 2]
    client, words = client_of(owner_of(last)), "is in division 2, and belongs in 1."
    result = last.rounds.get().fixtures.get(division=2).result
    pages = [last.get_absolute_url(), following.get_absolute_url(), f"/clubs/jungle/results/{result.pk}/"]
    assert [words in client.get(page).text for page in pages] == [True] * 3
    assert words not in client_of(entrants(last)[0]).get(pages[0]).text
    Page(owner_of(last), pages[0], marker="promotions/").send(**button)
    assert (divisions(following), due_moves(following)) == (then, [])


def test_promotions_wait_for_the_organiser_who_has_moved_someone_by_hand(two_seasons):
    last, following = two_seasons
    round_ = following.rounds.get()
    seating.move(round_, entrants(last)[0], 2)
    correct_the_lower_division(last)
    assert entrants(last)[0] in seated(round_.fixtures.get(number=2))
    assert len(due_moves(following)) == 2


def test_an_organisers_own_choice_of_division_is_not_questioned(two_seasons):
    last, following = two_seasons
    seasons.change_entrants(following, {entrants(last)[1].pk: 1}, in_process=True)
    correct_the_lower_division(last)
    assert (divisions(following), due_moves(following)) == ([1, 1, 2, 1], [])


def test_a_season_from_release_1_0_is_offered_the_step_and_an_old_offer_is_refused(two_seasons):
    last, following = two_seasons
    Entry.objects.update(earned_division=None)
    correct_the_lower_division(last)
    page = Page(owner_of(last), following.get_absolute_url(), marker="promotions/")
    turn_round(last.rounds.get().fixtures.get(division=1))
    assert "has changed meanwhile" in page.send().text
    assert divisions(following) == [1, 2, 1, 2]


@pytest.mark.parametrize(("is_from_1_0", "weeks"), [(False, 5), (True, 12)])
def test_an_open_season_closed_on_its_first_day_does_not_shorten_the_next(is_from_1_0, weeks):
    today = timezone.now().date()
    last = season_of(2, format="open", starts_on=today, ends_on=today + timedelta(weeks=5))
    seasons.close_season(last)
    seasons.reopen_season(last)
    seasons.close_season(last)
    if is_from_1_0:
        Season.objects.update(planned_end=None)
    following = seasons.next_season(Season.objects.get())
    assert following.ends_on - following.starts_on == timedelta(weeks=weeks)
