from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.players import GUEST_KEY
from clubs import members
from clubs.models import Membership
from games import lobby
from home.models import DeletionNotice
from home.privacy import retention
from home.privacy.audit import faults_of_consents
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, site_owner

pytestmark = pytest.mark.django_db

THREE_MONTHS, SIX_MONTHS = 92, 183


class Calendar:
    """The system clock, and a site that looks for who is due on each day on which it runs."""

    def __init__(self):
        self.now = datetime(2100, 1, 1, 12, tzinfo=UTC)  # later than any row's real default

    def jump(self, days):
        self.now += timedelta(days)

    def run(self, times, every=1):
        for _ in range(times):
            self.jump(every)
            retention.delete_who_is_due()


@pytest.fixture
def calendar(monkeypatch):
    calendar = Calendar()
    monkeypatch.setattr(timezone, "now", lambda: calendar.now)
    monkeypatch.setattr(retention, "GAP_SECONDS", 0)
    return calendar


@pytest.fixture
def club(calendar, jungle):
    """Its child has left just now, and leavers go after three months."""
    members.remove(jungle.membership(jungle.child), jungle.owner)
    jungle.post(jungle.organiser, "club_leavers", months=3)
    jungle.club.refresh_from_db()
    return jungle.club


def is_deleted(player):
    return Player.objects.get(pk=player.pk).kind == Player.Kind.DELETED


def run_until_the_last_day(calendar, days=THREE_MONTHS):
    calendar.run(1, every=days - retention.NOTICE_DAYS)
    calendar.run(4, every=7)


def test_it_is_off_by_default(calendar, jungle):
    guest = Player.objects.create(kind=Player.Kind.GUEST, name="Gus")
    members.remove(jungle.membership(jungle.child), jungle.owner)
    calendar.run(10, every=400)
    assert not is_deleted(jungle.child)
    assert not is_deleted(guest)


def test_a_leaver_goes_the_day_after_the_one_shown_and_the_result_stays(calendar, jungle, clock):
    result = play_to_end(started([jungle.child, jungle.member], club=jungle.club), clock).result
    places = list(result.placings.order_by("pk").values())
    members.remove(jungle.membership(jungle.child), jungle.owner)
    jungle.post(jungle.organiser, "club_leavers", months=3)
    [shown] = client_of(jungle.organiser).get(jungle.url("club_leavers")).context["first"]
    assert (shown.player, shown.not_before) == (jungle.child, date(2100, 4, 3))
    calendar.run(1, every=60)
    calendar.run(THREE_MONTHS - 60)
    assert calendar.now.date() == shown.not_before
    for page in ("club", "club_members"):
        assert "1 leaver will soon" in client_of(jungle.organiser).get(jungle.url(page)).text
        assert "will soon" not in client_of(jungle.member).get(jungle.url(page)).text
    calendar.run(1)
    assert list(Player.objects.filter(kind=Player.Kind.DELETED)) == [jungle.child]
    assert list(result.placings.order_by("pk").values()) == places
    assert faults_of_consents() == []


def test_switching_it_on_gives_a_leaver_of_long_ago_four_weeks(calendar, jungle):
    members.remove(jungle.membership(jungle.name), jungle.owner)
    calendar.jump(1000)
    jungle.post(jungle.organiser, "club_leavers", months=3)
    retention.delete_who_is_due()
    calendar.run(4, every=7)
    assert not is_deleted(jungle.name)
    calendar.run(1)
    assert is_deleted(jungle.name)


def test_switching_it_off_and_on_begins_again(calendar, jungle, club):
    run_until_the_last_day(calendar)
    for months in (0, 3):
        jungle.post(jungle.organiser, "club_leavers", months=months)
    calendar.run(4, every=7)
    assert not is_deleted(jungle.child)


def test_a_clock_that_jumps_deletes_nobody_and_its_count_is_void(calendar, jungle, club):
    calendar.run(1, every=THREE_MONTHS - retention.NOTICE_DAYS)
    calendar.run(3, every=7)
    calendar.run(1, every=3650)
    calendar.run(5, every=0)  # other workers
    assert not is_deleted(jungle.child)
    calendar.run(1, every=-3650)
    assert DeletionNotice.objects.get().days_left == retention.NOTICE_DAYS


def test_each_jump_counts_as_a_week_at_most(calendar, jungle, club):
    calendar.run(2, every=3650)
    assert DeletionNotice.objects.get().days_left == retention.NOTICE_DAYS - 7


def test_who_comes_back_stays_and_starts_afresh_on_leaving_again(calendar, jungle, club):
    run_until_the_last_day(calendar)
    members.bring_back(jungle.membership(jungle.child))
    assert retention.who_is_next(club, 9) == ([], 0)
    members.remove(jungle.membership(jungle.child), jungle.owner)
    assert retention.count_with_notice(club) == 0
    calendar.run(6, every=7)
    assert not is_deleted(jungle.child)


def test_who_comes_back_during_the_look_stays(calendar, jungle, club):
    run_until_the_last_day(calendar)
    calendar.jump(1)
    members.bring_back(jungle.membership(jungle.child))
    retention._delete(DeletionNotice.objects.get())
    assert not is_deleted(jungle.child)


def test_who_is_in_another_club_stays(calendar, jungle, club):
    Membership.objects.create(club=jungle.other_club, player=jungle.name)
    members.remove(jungle.membership(jungle.name), jungle.owner)
    calendar.run(8, every=100)
    assert (is_deleted(jungle.child), is_deleted(jungle.name)) == (True, False)


def test_an_own_account_stays_and_loses_only_the_clubs_notes(calendar, jungle, club):
    club.memberships.update(contact_email="home@example.org", consent_on=date(2024, 5, 6))
    members.remove(jungle.membership(jungle.member), jungle.owner)
    calendar.run(8, every=100)
    assert not is_deleted(jungle.member)
    erased = club.memberships.filter(contact_email="", consent_on=None)
    assert {each.player for each in erased} == {jungle.member, jungle.child}
    assert not DeletionNotice.objects.exists()


def test_a_time_that_is_not_offered_is_refused(jungle, club):
    assert jungle.post(jungle.organiser, "club_leavers", months=1).context["form"].errors
    club.refresh_from_db()
    assert club.delete_leavers_after == 3


def test_only_guests_who_never_return_are_cleared(calendar, jungle):
    gone, plays, looks_in, signs_up = (
        Player.objects.create(kind=Player.Kind.GUEST, name=name, created_at=calendar.now) for name in "ABCD"
    )
    root = site_owner()
    client_of(root).post("/site/guests/", {"months": 6})
    run_until_the_last_day(calendar, SIX_MONTHS)
    assert len(client_of(root).get("/site/guests/").context["first"]) == 4
    table = lobby.open_table(plays, "coco", "standard", 4)
    type(table).objects.update(created_at=calendar.now)
    session = Client().session
    session[GUEST_KEY] = looks_in.pk
    session.save()
    Player.objects.filter(pk=signs_up.pk).update(kind=Player.Kind.PERSON)
    calendar.run(1)
    assert list(Player.objects.filter(kind=Player.Kind.DELETED)) == [gone]


def test_the_site_looks_by_itself_once_a_day_and_outlives_a_failure(monkeypatch, calendar):
    looks, hours = [], iter(range(24))

    def sleep(_seconds):
        next(hours)
        calendar.now += timedelta(hours=1)

    def look():
        looks.append(calendar.now.hour)
        if len(looks) == 1:
            raise OSError

    monkeypatch.setattr(retention.time, "sleep", sleep)
    monkeypatch.setattr(retention.connection, "close", lambda: None)
    monkeypatch.setattr(retention, "delete_who_is_due", look)
    with pytest.raises(StopIteration):
        retention._keep_looking()
    assert looks == [13, 14, 0]
