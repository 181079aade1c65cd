"""Several children at one of the club's tablets."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from clubs import children
from games import lobby
from games.audit import faults_of
from games.models import DevicePlayer, Match, Result
from leagues.actions import rounds, seasons
from tests.support.clubs import Jungle, check_in, log_in, tablet_client, tap_pin, who
from tests.support.matches import live, move, play_to_end

pytestmark = pytest.mark.django_db


class Afternoon(Jungle):
    def __init__(self):
        super().__init__()
        self.cards = [self.card, *children.add_children(self.club, ["Ben", "Ida"])]
        self.children = [card.player for card in self.cards]
        self.tablet = tablet_client(self.club)

    def check_in(self, *numbers, tablet=None):
        for number in numbers:
            check_in(tablet or self.tablet, self.cards[number])

    def party(self):
        return self.tablet.get(reverse("tablet_together")).context["party"]

    def play(self, *numbers, **data):
        data["who"] = [self.children[number].pk for number in numbers]
        self.tablet.post(reverse("together_start", args=["coco"]), data)
        return Match.objects.order_by("pk").last()

    def seats(self, match, client=None):
        scene = ((client or self.tablet).get(match.get_absolute_url()).context or {}).get("scene")
        return scene.seats if scene else ()

    def league_table(self):
        league = self.club.leagues.create(name="Fridays", rotation=["coco/standard"])
        season = seasons.create_season(league, self.children, in_process=True, round_count=1, online=True)
        season.rounds.update(starts_at=timezone.now())
        return season.rounds.get().fixtures.get()

    def report(self, number=0, tablet=None, **data):
        return (tablet or self.tablet).post(reverse("tablet_league", args=[self.children[number].pk]), data)


@pytest.fixture
def club():
    return Afternoon()


def started(fixture):
    rounds.start_round(fixture.round)
    fixture.refresh_from_db()
    return fixture.match


def test_only_the_right_pictures_give_a_seat_and_they_log_nobody_in(club):
    club.check_in(0)
    assert "Not those" in check_in(club.tablet, club.cards[1], ["x"]).text
    assert (club.party(), who(club.tablet)) == (club.children[:1], None)
    assert club.tablet.get("/").url == reverse("tablet_together")
    assert club.play(0, 1) is None
    club.tablet.post(reverse("together_start", args=["coco"]), {"who": "new-1"})
    assert not Match.objects.exists()


def test_another_clubs_tablet_checks_nobody_in(club):
    assert check_in(tablet_client(club.other_club), club.card).status_code == 404


def test_the_table_is_the_clubs_the_result_theirs_and_then_they_play_again_or_go(club, clock):
    club.check_in(0, 1)
    match = play_to_end(club.play(0, 1), clock)
    assert match.result.club == club.club
    assert {placing.player for placing in match.result.placings.all()} == set(club.children[:2])
    after = club.tablet.get(reverse("table_after", args=[match.key])).text
    assert reverse("tablet_done") in after
    club.tablet.post(reverse("table_rematch", args=[match.key]))
    match.refresh_from_db()
    assert club.seats(match.rematch) == (0, 1)
    club.tablet.post(reverse("tablet_done"))
    assert (club.party(), club.seats(match.rematch)) == ([], ())


@pytest.mark.parametrize("stays", [False, True])
def test_a_tablet_that_slept_through_the_ending_is_free_unless_they_stayed(club, clock, stays):
    club.check_in(0, 1)
    play_to_end(club.play(0, 1), clock)
    DevicePlayer.objects.update(since=timezone.now() - timedelta(minutes=20))
    if stays:
        assert "Tap a picture" in club.tablet.post(reverse("tablet_stay"), follow=True).text
    Result.objects.update(played_at=timezone.now() - timedelta(minutes=2))
    assert len(club.party()) == 2 * stays


def test_a_visit_becomes_a_check_in_and_a_new_visit_ends_them_all(club):
    tap_pin(club.tablet, club.card)
    club.check_in(1)
    assert (club.party(), who(club.tablet)) == (club.children[:2], None)
    tap_pin(club.tablet, club.cards[2])
    assert club.party() == club.children[2:]


@pytest.mark.parametrize("way", [check_in, tap_pin])
def test_a_child_is_at_one_tablet_at_a_time(club, way):
    club.check_in(0, 1)
    way(tablet_client(club.club), club.card)
    assert club.party() == club.children[1:2]


def test_a_match_goes_on_at_another_tablet(club, clock):
    club.check_in(0, 1)
    match, spare = club.play(0, 1), tablet_client(club.club)
    move(match, match.setup_chance[0], "look", hour=2)
    assert reverse("tablet_together") in spare.get(match.get_absolute_url()).url
    club.check_in(0, 1, tablet=spare)
    assert match.get_absolute_url() in spare.get(reverse("tablet_together")).text
    assert (club.seats(match), club.seats(match, spare)) == ((), (0, 1))
    spare.post(reverse("table_rematch", args=[play_to_end(match, clock).key]))
    assert club.seats(Match.objects.latest("pk"), spare) == (0, 1)


def test_a_bot_stands_in_for_a_child_who_is_removed(club):
    club.check_in(0, 1)
    match = club.play(0, 1)
    club.post(club.owner, "club_member_remove", club.child)
    assert live(match).table.holders == ("stand-in", "person")


def test_they_sit_down_together_at_a_members_table(club):
    match = lobby.open_table(club.member, "coco", "standard", 3, club=club.club, listed=True)
    club.check_in(0, 1)
    both, bring = {"who": [child.pk for child in club.children[:2]]}, reverse("table_bring", args=[match.key])
    assert bring in club.tablet.get(reverse("together_games"), both).text
    club.tablet.post(bring, both)
    lobby.start(match)
    assert club.seats(match) == (1, 2)


def test_a_leagues_table_starts_on_the_tablet_where_its_children_wait(club, clock):
    fixture = club.league_table()
    club.check_in(0, 1)
    assert "Play your league match" in club.tablet.get(reverse("tablet_together")).text
    assert club.report(go="").status_code == 200
    assert fixture.seats.exclude(waiting_at=None).count() == 2
    match = started(fixture)
    assert club.report(go="").url == match.get_absolute_url()
    assert (len(club.seats(match)), len(club.seats(match, log_in(club.cards[2])))) == (2, 1)
    play_to_end(match, clock)
    assert "Play again" not in club.tablet.get(reverse("table_after", args=[match.key])).text


def test_children_who_check_in_after_the_start_get_a_fresh_deal(club, clock):
    match = started(club.league_table())
    clock.wake(match)
    for number in range(3):
        club.check_in(number)
        assert club.report().status_code == (302 if number == 2 else 200)
    assert (club.seats(match), match.moves.count()) == ((0, 1, 2), 0)
    assert not faults_of(play_to_end(match, clock))


def test_a_fresh_deal_leaves_an_adjourned_table_adjourned(club):
    fixture = club.league_table()
    match = started(fixture)
    rounds.steer(fixture, "adjourn")
    club.check_in(0, 1)
    club.report()
    assert (live(match).table.stop, len(club.seats(match))) == ("adjourned", 2)


def test_a_persons_move_is_never_thrown_away_for_it(club):
    match = started(club.league_table())
    move(match, 0, "look", hour=2)
    club.check_in(0, 1)
    assert "needs another device" in club.report().text
    assert (len(club.seats(match)), match.moves.count()) == (1, 1)
    match.refresh_from_db()
    assert not faults_of(match)
