"""A station's tablet, and a child's own page during an evening."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubs.models import Club
from games import lobby
from games.audit import faults_of
from games.models import Match
from leagues.actions import evenings, rounds
from tests.support.clubs import check_in
from tests.support.matches import live, play_to_end
from tests.support.people import client_of, person
from tests.support.stations import evening_at_one_tablet
from tests.support.tokens import without_tokens

pytestmark = pytest.mark.django_db
STATION = "/tablet/station/"


class Evening:
    def __init__(self):
        self.season, tablet, self.cards, self.first, self.second = evening_at_one_tablet()
        self.sitting = self.season.rounds.first()
        self.tablet = Client()
        self.tablet.post(reverse("tablet_set_up", args=[tablet.key]))

    def start(self):
        evenings.start_sitting(self.sitting, in_process=True)

    def come(self, *children):
        for child in children:
            if child in self.cards:
                check_in(self.tablet, self.cards[child])
            response = self.tablet.post(STATION, {"here": child.pk})
        return response

    def missing(self):
        return self.tablet.get(STATION).context["missing"]

    def seats(self, match):
        scene = (self.tablet.get(match.get_absolute_url()).context or {}).get("scene")
        return scene.seats if scene else ()


@pytest.fixture
def evening(clock):
    return Evening()


def test_it_calls_several_children_in_the_plural(evening):
    evening.start()
    Club.objects.update(language="de")
    assert "Kommt zu Blue tablet und tippt" in evening.tablet.get(STATION).text
    evening.come(*evening.first[:-1])
    assert f"{evening.first[-1].name}! Komm zu Blue tablet und tipp " in evening.tablet.get(STATION).text


def test_its_children_check_in_and_play_and_then_it_shows_the_next(evening, clock):
    assert evening.tablet.get("/").url == evening.tablet.get(reverse("tablet")).url == STATION
    evening.start()
    assert f"{evening.first[2].name}! Come to Blue tablet" in evening.tablet.get(STATION).text
    assert evening.come(*evening.first).url == Match.objects.get().get_absolute_url()
    match = Match.objects.get()
    assert evening.seats(match) == (0, 1, 2)
    rounds.call_time(evening.sitting)
    assert faults_of(play_to_end(match, clock)) == []
    evening.tablet.post(STATION, {"here": evening.second[2].pk})  # their sitting has not begun
    assert evening.missing() == evening.second


def test_a_tap_alone_is_for_the_seated_without_a_card_and_opens_no_other_seat(evening):
    for child in (evening.first[0], evening.second[2]):
        evening.tablet.post(STATION, {"here": child.pk})
    assert evening.missing() == evening.first
    evening.come(evening.first[2])
    assert evening.missing() == evening.first[:2]
    assert evening.tablet.get(reverse("tablet_together")).context["party"] == []
    club = evening.season.club
    other = lobby.open_fixture("coco", "standard", [*evening.first[1:], person("Zed")], club=club)
    lobby.start(other)
    assert evening.seats(other) == ()


def test_a_latecomer_finds_their_seat_kept_on_the_tablet(evening):
    evening.start()
    evening.come(*evening.first[1:])
    rounds.start_without_them(evening.sitting.fixtures.get())
    match = Match.objects.get()
    assert live(match).table.holders == ("stand-in", "person", "person")
    assert evening.tablet.post(STATION, {"go": ""}).url == match.get_absolute_url()
    assert evening.come(evening.first[0]).url == match.get_absolute_url()
    assert evening.seats(match) == (0, 1, 2)


def test_it_calls_nobody_to_a_table_that_time_has_overtaken(evening):
    evening.start()
    rounds.call_time(evening.sitting)
    assert "data-call" not in evening.tablet.get(STATION).text
    rounds.warn(evening.sitting)
    assert "data-call" in evening.tablet.get(STATION).text


@pytest.mark.parametrize("days", [-1, 1])
def test_on_another_day_it_is_an_ordinary_tablet(evening, days):
    evening.season.rounds.update(starts_at=timezone.now() + timedelta(days=days))
    assert "Tap your monkey" in evening.tablet.get(STATION, follow=True).text
    assert evening.tablet.get(reverse("tablet"), headers={"HX-Request": "true"}).status_code == 204


def test_a_childs_page_says_where_they_play_or_that_they_wait(evening):
    evening.start()
    playing, waiting = (client_of(evening.cards[each[0]].player) for each in (evening.first, evening.second))
    assert "You play at Blue tablet!" in playing.get("/").text
    page = waiting.get("/").text
    assert "Wait a little. Then you play at Blue tablet." in page
    assert f'data-ends-at="{int(evening.sitting.ends_at.timestamp())}"' in page
    assert "bye" not in without_tokens(page)
