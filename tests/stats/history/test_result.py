import pytest
from django.urls import reverse

from accounts.models import Player
from games.tables import describe
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, club_with, people, person
from tests.support.results import played
from tests.support.tokens import without_tokens

pytestmark = pytest.mark.django_db


def test_a_finished_match_is_in_the_history_with_its_moves_in_words(clock):
    mira, jonas = people(2)
    match = play_to_end(started([mira, jonas]), clock)
    address = reverse("result", args=[match.result.pk])

    assert address in client_of(mira).get(reverse("history")).text
    assert address in client_of(mira).get(reverse("table_after", args=[match.key])).text
    first = describe("coco", match.moves.first().events[0], ["Mira", "Jonas"])
    assert first in client_of(mira).get(address).context["moves"][0].words


def test_a_child_is_named_only_inside_the_club(clock, client):
    owner, child = person("Mira"), person("Pip", kind=Player.Kind.CHILD)
    club = club_with(owner, child, is_public=True)
    address = reverse("result", args=[play_to_end(started([owner, child], club=club), clock).result.pk])

    assert "Pip" in client_of(owner).get(address).text
    assert "Pip" not in without_tokens(client.get(address).text)
    assert "A club member" in client.get(address).text


def test_a_member_is_offered_to_report_a_club_result_as_wrong(client):
    owner, member = people(2)
    club = club_with(owner, member, is_public=True)
    result = played(owner, member, club=club, online=False)
    address, report = (
        reverse("result", args=[result.pk]),
        reverse("leagues:result", args=[club.slug, result.pk]),
    )

    assert report in client_of(member).get(address).text
    assert client_of(member).get(report).status_code == 200
    assert report not in client.get(address).text


def test_after_a_correction_the_coach_and_the_download_go_by_who_sat_there(clock):
    mira, jonas, pip = *people(2), person("Pipkin", kind=Player.Kind.CHILD)
    match = play_to_end(started([mira, pip], club=club_with(mira, jonas, pip)), clock)
    match.result.placings.filter(player=pip).update(player=jonas)
    address, coach = reverse("result", args=[match.result.pk]), reverse("coach:match", args=[match.key])

    assert coach in client_of(pip).get(address).text
    assert coach not in client_of(jonas).get(address).text
    for route in ("match_json", "api:moves"):
        seats = client_of(mira).get(reverse(route, args=[match.result.pk])).json()["seats"]
        assert [seat["name"] for seat in seats] == ["Mira", "Pipkin"]
