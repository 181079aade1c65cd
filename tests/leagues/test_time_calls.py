"""An online table starts with its players, shows how it is getting on, and ends with its sitting."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from clubs.members import Refused
from games.audit import faults_of
from games.live import presence
from games.models import Match
from leagues.actions import evenings, rounds
from leagues.tables_live import progress_of
from tests.support.evenings import evenings_of, sitting
from tests.support.matches import live, play_to_end
from tests.support.people import client_of

pytestmark = pytest.mark.django_db

TABLETS = [("Tablet 1", "", 3), ("Tablet 2", "", 3)]


@pytest.fixture
def begun(clock):
    first = sitting(evenings_of(6, TABLETS))
    first.ends_at = timezone.now() + timedelta(minutes=15)
    first.save()
    rounds.open_round(first)
    return first


def arrive(fixture, count=None):
    for seat in fixture.seats.all()[:count]:
        rounds.wait_at_table(fixture.round, seat.player)
    fixture.refresh_from_db()
    if fixture.match:
        presence.note(fixture.match, range(3), True)
    return fixture.match


def state_of(fixture):
    return progress_of([fixture])[fixture.pk].state


def test_starting_a_sitting_starts_no_match_until_its_players_are_there(client):
    first = sitting(evenings_of(6, TABLETS))
    client.force_login(first.season.club.memberships.get(role="owner").player.user)
    client.post(reverse("leagues:start_round", args=["jungle", first.pk]))
    evenings.start_sitting(first, in_process=True)
    fixture = first.fixtures.first()
    assert (fixture.round.status, arrive(fixture, 2), Match.objects.count()) == ("begun", None, 0)
    assert arrive(fixture) == Match.objects.get()


def test_started_without_them_a_bot_stands_in_and_no_clock_runs_for_nobody(begun):
    one, other = begun.fixtures.all()
    arrive(one, 2)
    rounds.start_without_them(one)
    rounds.start_without_them(other)
    assert live(one.match).table.holders == ("person", "person", "stand-in")
    assert live(other.match).table.stop == "deserted"


def test_progress_says_who_is_connected_and_who_holds_the_table_up(begun, django_assert_num_queries):
    fixtures = list(begun.fixtures.all())
    matches = [arrive(fixture) for fixture in fixtures]
    asked = next(iter(live(matches[0]).rules.prompts(live(matches[0]).table.game)))
    assert state_of(fixtures[0]) == "playing"
    presence.note(matches[0], [asked], False)
    matches[1].seats.update(here_at=timezone.now() - presence.GONE_AFTER)
    with django_assert_num_queries(2):
        stuck, left = map(progress_of(fixtures).get, (each.pk for each in fixtures))
    assert (stuck.state, stuck.waits_for) == ("stuck", {matches[0].seats.get(number=asked).player_id})
    assert (len(stuck.connected), left.label, left.connected) == (2, "Nobody there", set())


@pytest.mark.parametrize("plays", ["coco/standard", "dance/classic"])
def test_at_time_a_table_plays_out_its_turn_and_replays_the_same(begun, clock, plays):
    begun.fixtures.update(plays=plays)
    fixture = begun.fixtures.first()
    match = arrive(fixture)
    assert live(match).table.ends_at == pytest.approx(15 * 60_000, abs=60_000)
    rounds.warn(begun)
    assert live(match).table.ends_at == 120_000
    rounds.call_time(begun)
    assert state_of(fixture) == "last-turn"
    match = play_to_end(match, clock)
    assert live(match).rules.length(live(match).table.game) <= 1
    assert faults_of(match) == []


def test_a_child_with_their_own_device_gets_to_the_table_and_later_to_its_replay(begun, clock):
    fixture = begun.fixtures.first()
    child = client_of(fixture.seats.first().player)
    join = reverse("leagues:join", args=["jungle", begun.pk])
    assert f'action="{join}"' in child.get("/").text
    assert "data-ends-at" in child.post(join, follow=True).text
    match = arrive(fixture)
    assert child.post(join, follow=True).context["scene"].seat == 0
    result = play_to_end(match, clock).result
    for route in ("replay", "replay_frames", "match_json"):
        assert child.get(reverse(route, args=[result.pk])).status_code == 200, route
    assert child.get(reverse("coach:match", args=[match.key])).status_code == 200


def test_a_table_is_called_at_once_if_it_is_empty_or_the_organiser_insists(begun):
    played, empty = (arrive(fixture) for fixture in begun.fixtures.all())
    presence.note(empty, range(3), False)
    rounds.call_time(begun)
    assert [live(match).table.cut_short for match in (played, empty)] == [None, "time-called"]
    rounds.call_time(begun, at_once=True)
    assert live(played).table.cut_short == "time-called"


def test_time_leaves_an_adjourned_table_alone_and_no_table_starts_after_it(begun):
    kept, late = begun.fixtures.all()
    arrive(kept)
    rounds.steer(kept, "adjourn")
    rounds.call_time(begun, at_once=True)
    assert (state_of(kept), arrive(late)) == ("adjourned", None)
    with pytest.raises(Refused, match="not started"):
        rounds.warn(sitting(begun.season, number=2))
