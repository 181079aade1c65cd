"""A page that was opened before someone else's change does not undo it."""

import pytest
from django.utils import timezone

from clubs.models import Membership
from leagues.actions import rounds, seasons, seating
from leagues.models import Season
from tests.support.leagues import entrants, owner_of, record, season_of, seated
from tests.support.open_page import Page

pytestmark = pytest.mark.django_db


def phone(season, address, marker):
    return Page(owner_of(season), address, marker=marker)


def attendance_page(round_):
    return phone(round_.season, round_.get_absolute_url(), 'id="attendance"')


def place_of(round_, player):
    attendance = round_.attendances.get(player=player)
    return attendance.fixture.number if attendance.fixture else attendance.status


def test_an_older_attendance_leaves_a_late_child_seated():
    round_ = season_of(8, round_count=1).rounds.get()
    late, leaver = seated(round_.fixtures.last())[0], seated(round_.fixtures.first())[0]
    seating.mark_away(round_, late, "excused")
    rounds.start_round(round_)
    a, b = attendance_page(round_), attendance_page(round_)
    assert f"{late.name} joins Table 2." in a.tick("here", late.pk).send().text
    b.untick("here", leaver.pk).send()
    assert (place_of(round_, late), place_of(round_, leaver)) == (2, "excused")


def test_an_older_attendance_keeps_what_players_said_and_who_withdrew():
    season = season_of(8, round_count=1)
    round_, (cannot, can, withdrawn, leaver, *_) = season.rounds.get(), entrants(season)
    seating.mark_away(round_, can, "excused")
    page = attendance_page(round_)
    seating.answer(round_, cannot, False)
    seating.answer(round_, can, True)
    seasons.change_entrants(season, {withdrawn.pk: None}, in_process=True)
    page.untick("here", leaver.pk).send(away_as="no-show")
    assert [place_of(round_, each) for each in (cannot, leaver)] == ["excused", "no-show"]
    assert round_.attendances.get(player=cannot).can_come is False
    assert round_.attendances.get(player=can).fixture
    assert not season.entries.filter(player=withdrawn).exists()


def test_an_older_re_plan_button_changes_nobodys_word():
    round_ = season_of(4, round_count=1).rounds.get()
    first, second, *_ = entrants(round_.season)
    seating.answer(round_, first, False)
    page = phone(round_.season, round_.get_absolute_url(), "message warning")
    seating.answer(round_, first, True)
    seating.answer(round_, second, False)
    page.send()
    assert (place_of(round_, first), place_of(round_, second)) == (1, "excused")


def test_an_older_attendance_does_not_seat_someone_who_has_left_the_club():
    round_ = season_of(4, round_count=1).rounds.get()
    gone = entrants(round_.season)[0]
    seating.mark_away(round_, gone, "excused")
    rounds.start_round(round_)
    page = attendance_page(round_)
    Membership.objects.filter(player=gone).update(left_at=timezone.now())
    page.tick("here", gone.pk).send()
    assert place_of(round_, gone) == "excused"


def test_older_settings_change_only_what_was_typed_and_stop_at_a_clash():
    season = season_of(4)
    a, b, c = (phone(season, season.get_absolute_url() + "settings/", "season-form") for _ in range(3))
    a.send(round_count=3, league_name="Monday", name="Spring")
    b.send(bye_points=1)
    stored = Season.objects.get()
    assert (str(stored), stored.rounds.count(), stored.bye_points) == ("Monday: Spring", 3, 1)

    assert "“Spring”" in c.send(name="Summer").text
    assert Season.objects.get().name == "Spring"
    c.send()
    assert (str(Season.objects.get()), season.rounds.count()) == ("Monday: Summer", 3)


@pytest.mark.parametrize("divisions", [1, 2])
def test_an_older_list_of_players_changes_only_what_was_changed(divisions):
    season = season_of(6, round_count=1, divisions=divisions)
    (first, second, archived, *_), owner = entrants(season), owner_of(season)
    a, b = (phone(season, season.get_absolute_url() + "players/", "card") for _ in range(2))
    a.send(**{f"player_{owner.pk}": "1", f"player_{first.pk}": ""})
    Membership.objects.filter(player=archived).update(left_at=timezone.now())
    b.send(**{f"player_{second.pk}": ""})
    entered = entrants(season)
    assert [each in entered for each in (owner, archived, first, second)] == [True, True, False, False]


def test_an_older_date_keeps_a_newer_deadline_and_a_clash_keeps_what_was_typed():
    round_ = season_of(2).rounds.first()
    a, b, c = (phone(round_.season, round_.get_absolute_url() + "date/", "times/") for _ in range(3))
    a.send(deadline="2090-01-09T10:00")
    b.send(starts_at="2090-01-02T10:00")
    assert 'value="2090-01-03T10:00"' in c.send(starts_at="2090-01-03T10:00").html
    round_.refresh_from_db()
    assert (round_.starts_at.day, round_.deadline.day) == (2, 9)


def test_a_move_of_someone_who_has_moved_meanwhile_is_refused():
    round_ = season_of(8, round_count=1).rounds.get()
    moved, other, *_ = seated(round_.fixtures.first())
    pages = [phone(round_.season, round_.get_absolute_url(), "move/") for _ in range(3)]
    seating.move(round_, moved, 2)
    assert f"{moved.name}, Table 2" in pages[0].send(player=moved.pk, to="status:no-show").text
    assert "Nobody was moved" in pages[1].send(player=other.pk, to=f"seat:{moved.pk}").text
    pages[2].send(player=other.pk, to="status:bye")
    assert (place_of(round_, moved), place_of(round_, other)) == (2, "bye")


def test_an_older_button_does_not_void_the_match_that_is_played_again(clock):
    round_ = season_of(2, online=True).rounds.first()
    rounds.start_round(round_)
    page = phone(round_.season, round_.get_absolute_url(), "steering")
    rounds.steer(round_.fixtures.get(), "void")
    rounds.play_again(round_.fixtures.get())
    rounds.start_round(round_)
    assert "Nothing was done" in page.send(action="void").text
    assert round_.fixtures.get().match.status == "running"


def test_calling_off_a_table_that_has_got_its_result_says_so():
    round_ = season_of(4).rounds.first()
    page = phone(round_.season, round_.get_absolute_url(), "steering")
    record(round_.fixtures.get())
    assert "That table has started" in page.send(action="call-off").text


def test_two_organisers_do_not_give_the_same_points_twice_unawares():
    season = season_of(2)
    player = entrants(season)[0]
    a, b = (phone(season, season.get_absolute_url() + "adjust/", "card") for _ in range(2))
    a.send(player=player.pk, points=10, reason="Tidied up")
    assert "has just got +10 for “Tidied up”" in b.send(player=player.pk, points=2, reason="Helped").text
    assert season.adjustments.count() == 1
    b.send()
    assert [each.reason for each in season.adjustments.all()] == ["Tidied up", "Helped"]


def test_an_older_correction_of_an_absence_does_not_undo_a_newer_one():
    round_ = season_of(4).rounds.first()
    player = entrants(round_.season)[0]
    seating.mark_away(round_, player, "no-show")
    rounds.start_round(round_)
    a, b = (phone(round_.season, round_.get_absolute_url() + "absence/", "card") for _ in range(2))
    a.send(who=f"{player.pk}:no-show", status="bye", reason="No box")
    page = b.send(who=f"{player.pk}:no-show", status="excused", reason="Was ill").html
    assert "changed this meanwhile" in page
    assert 'value="Was ill"' in page
    assert place_of(round_, player) == "bye"
