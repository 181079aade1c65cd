"""Where gentle matches and those on one device count."""

import pytest
from django.urls import reverse

from games.models import Placing
from stats.derived import catch_up
from stats.derived.replay import differences
from stats.models import RatingStep, TableTally, Tally
from stats.players import rating_history, ratings_of, record_of
from stats.ratings.changes import rating_changes
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, club_with, people
from tests.support.results import day, played

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("fact", ["gentle", "shared_device"])
def test_it_moves_a_club_s_ratings_and_never_the_site_s(fact):
    players = people(2)
    club = club_with(*players, is_public=True)
    played(*players, club=club, **{fact: True})
    outside = played(*players, **{fact: True})
    catch_up()
    assert set(RatingStep.objects.values_list("club", flat=True)) == {club.pk}
    changes = rating_changes(Placing.objects.filter(result=outside)).values()
    assert {change.code for change in changes} == {fact.replace("_", "-")}
    assert Tally.objects.filter(club=None).exists() == (fact == "gentle")
    assert differences() == []


def test_figures_by_variant_keep_gentle_matches_apart():
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    played(mira, jonas, club=club, at=day(0))
    played(jonas, mira, club=club, at=day(1), gentle=True, length=7)
    catch_up()
    tallies = Tally.objects.filter(player=mira, period="").values_list("variant", "matches", "wins")
    assert set(tallies) == {("", 2, 1), ("standard", 1, 1), ("gentle", 1, 0)}
    assert not TableTally.objects.filter(measure=TableTally.LENGTH, value=7).exists()
    wins = {variant: rate.wins for (_, variant), rate in record_of(mira, mira).by_variant.items()}
    assert wins == {"standard": 1, "gentle": 0}
    charted = {
        rating.variant: list(rating_history(mira, rating).values()) for rating in ratings_of(mira, mira)
    }
    assert (charted["standard"], charted["gentle"]) == ([1053], [947])
    client = client_of(mira)
    assert "Coco Crazy: Gentle rules" in client.get(reverse("player_statistics", args=[mira.pk])).text
    board = client.get(reverse("club_leaderboard", args=[club.slug]), {"variant": "gentle", "by": "wins"})
    assert board.text.index("Jonas", board.text.index("<table")) < board.text.index(
        "Mira", board.text.index("<table")
    )
    assert client.get(reverse("club_charts", args=[club.slug]), {"variant": "gentle"}).status_code == 200


@pytest.mark.parametrize(
    ("how", "words"),
    [({"options": {"target": 3, "clock": "off"}}, "Clock: off"), ({"helped": (0,)}, "(with help)"), ({}, "")],
)
def test_the_history_marks_changed_rules_and_help(clock, how, words):
    players = people(2)
    result, client = play_to_end(started(players, **how), clock).result, client_of(players[0])
    assert ("Gentle rules" in client.get("/history/").text) == bool(how)
    assert words in client.get(reverse("result", args=[result.pk])).text


def test_a_match_on_one_device_is_marked_and_is_not_gentle(clock):
    players = people(2)
    result = play_to_end(started(players, sharing=(0, 1)), clock).result
    assert (result.shared_device, result.gentle) == (True, False)
    assert "on one device" in client_of(players[0]).get("/history/").text
