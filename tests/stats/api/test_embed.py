from datetime import date

import pytest
from django.urls import reverse

from accounts.models import Player
from leagues.actions.seasons import create_season
from leagues.models import League
from tests.support.people import client_of, club_with, person
from tests.support.results import day, played

pytestmark = pytest.mark.django_db


def league_of_two(is_public):
    mira, pip = person(), person("Pipkin", kind=Player.Kind.CHILD)
    club = club_with(mira, pip, is_public=is_public)
    league = League.objects.create(club=club, name='"Ladder"', rotation=["coco/standard"])
    seasons = [
        create_season(league, [mira, pip], in_process=True, name=name, format="open", starts_on=starts_on)
        for name, starts_on in (("Old", date(2020, 1, 1)), ("Now", day(0).date()), ("Soon", date(2999, 1, 1)))
    ]
    played(pip, mira, at=day(1), club=club)
    return mira, league, seasons


def test_any_site_may_frame_the_latest_standings_and_no_child_is_named_even_to_a_member():
    mira, league, _ = league_of_two(is_public=True)

    response = client_of(mira).get(reverse("embed_league", args=[league.pk]))

    assert response.context["season"].name == "Now"
    assert [(row["name"], row["points"]) for row in response.context["rows"]] == [
        ("A club member", "12"),
        ("Mira", "0"),
    ]
    assert "Pipkin" not in response.text
    assert "X-Frame-Options" not in response
    assert "frame-ancestors *" in response["Content-Security-Policy"]
    assert "default-src 'self'" in response["Content-Security-Policy"]


def test_head_to_head_is_signed_as_in_the_standings():
    mira, pip, kofi, lou = players = [person(name) for name in ("Mira", "Pip", "Kofi", "Lou")]
    club = club_with(*players, is_public=True)
    league = League.objects.create(club=club, name="Ladder", rotation=["coco/standard"])
    season = create_season(league, players, in_process=True, format="open", starts_on=day(0).date())
    for winner, loser in ((mira, pip), (kofi, mira), (pip, lou)):
        played(winner, loser, at=day(1), club=club)
    client = client_of(mira)

    for path in (season.get_absolute_url(), reverse("embed_league", args=[league.pk])):
        page = client.get(path).text
        assert ">+1<" in page
        assert ">−1<" in page
    assert (
        "Head-to-head: −1<" in client.get(reverse("leagues:behind", args=[club.slug, season.pk, pip.pk])).text
    )


def test_the_code_to_paste_keeps_a_leagues_name_as_text():
    mira, _, _ = league_of_two(is_public=True)
    page = client_of(mira).get(reverse("api_tokens", args=["jungle"])).text
    assert 'title="&amp;quot;Ladder&amp;quot;"' in page


def test_a_private_club_cannot_be_embedded():
    mira, league, seasons = league_of_two(is_public=False)
    for address in (
        reverse("embed_league", args=[league.pk]),
        reverse("embed_standings", args=[seasons[0].pk]),
    ):
        assert client_of(mira).get(address).status_code == 404


@pytest.mark.parametrize("route", ["embed_league", "embed_standings"])
def test_an_id_past_all_bounds_is_not_found(client, route):
    league_of_two(is_public=True)
    assert [client.get(reverse(route, args=[pk])).status_code for pk in (0, 10**30)] == [404, 404]
