"""Every route of the app, as each kind of visitor."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from clubs.models import Club
from leagues import urls
from leagues.actions import reports, seasons
from tests.support.leagues import entrants, owner_of, record, season_of, seated
from tests.support.people import client_of

pytestmark = pytest.mark.django_db

# Route: (what its address names, the least role, the methods that it takes).
ROUTES = {
    "index": ("", "public", "get"),
    "league": ("league", "public", "get"),
    "season": ("season", "public", "get"),
    "behind": ("season player", "public", "get"),
    "results": ("", "public", "get"),
    "season_results": ("season", "public", "get"),
    "result": ("result", "public", "get"),
    "plan": ("season", "member", "get"),
    "projector": ("season", "member", "get"),
    "round": ("round", "member", "get"),
    "join": ("round", "member", "get post"),
    "answer": ("round", "member", "post"),
    "record": ("", "member", "get post"),
    "record_fixture": ("fixture", "member", "post"),
    "dispute": ("result", "member", "post"),
    "certificates": ("season", "organiser", "get"),
    "room": ("", "organiser", "get post"),
    "new_league": ("", "organiser", "get post"),
    "correct": ("result", "organiser", "get post"),
    "day_order": ("result", "organiser", "get post"),
    "late_sheet": ("fixture", "organiser", "get post"),
    "missing_table": ("round", "organiser", "get post"),
    "correct_absence": ("round", "organiser", "get post"),
    "promotions": ("season", "organiser", "post"),
    "dates": ("season", "organiser", "get post"),
    "day_off": ("season", "organiser", "post"),
    "times": ("round", "organiser", "get"),
    "decide": ("report", "organiser", "post"),
    "evening": ("season evening", "member", "get"),
    "mend_winner": ("result", "organiser", "post"),
    **dict.fromkeys(["call_time", "set_working", "end_evening"], ("round", "organiser", "post")),
    "steer": ("fixture", "organiser", "post"),
    **dict.fromkeys(["void", "restore"], ("result", "organiser", "post")),
    **dict.fromkeys(
        ["attendance", "move", "reschedule", "start_round", "close_round"], ("round", "organiser", "post")
    ),
    **dict.fromkeys(["settings", "entrants", "adjust", "close_season"], ("season", "organiser", "get post")),
    **dict.fromkeys(
        ["add_final", "reopen_season", "next_season", "delete_season"], ("season", "organiser", "post")
    ),
}


@pytest.fixture
def season():
    season = season_of(8)
    result = record(season.rounds.first().fixtures.first())
    reports.dispute(season.club, result, entrants(season)[0], "Not so")
    return season


def addresses(season, slug=None):
    round_ = season.rounds.first()
    named = {
        "league": season.league,
        "season": season,
        "round": round_,
        "fixture": round_.fixtures.last(),
        "result": round_.fixtures.first().result,
        "player": seated(round_.fixtures.first())[0],
        "report": season.club.reports.get(),
    }
    for name, (parts, role, methods) in ROUTES.items():
        args = [
            slug or season.club.slug,
            *(1 if part == "evening" else named[part].pk for part in parts.split()),
        ]
        yield reverse(f"leagues:{name}", args=args), role, methods.split(), bool(parts)


def test_every_route_is_listed_here():
    names = {getattr(each, "name", None) for each in (*urls.of_club, *urls.of_season, *urls.of_round)}
    assert names - {None} == set(ROUTES)


def test_outsiders_and_other_organisers_find_nothing(season):
    stranger, other = Client(), client_of(owner_of(season_of(2, slug="other")))
    for address, _, methods, _ in addresses(season):
        for method in methods:
            assert getattr(stranger, method)(address).url.startswith("/accounts/login/"), address
            assert getattr(other, method)(address).status_code == 404, address
    for address, _, methods, names_a_row in addresses(season, slug="other"):
        for method in methods if names_a_row else ():
            assert getattr(other, method)(address).status_code == 404, address


def test_a_member_cannot_organise(season):
    member = client_of(entrants(season)[0])
    for address, role, methods, _ in addresses(season):
        for method in methods:
            expected = [403] if role == "organiser" else [200, 302]
            assert getattr(member, method)(address).status_code in expected, address


def test_an_organiser_reaches_everything_and_an_empty_post_breaks_nothing(season):
    organiser = client_of(owner_of(season))
    for address, _, methods, _ in list(addresses(season)):
        assert organiser.get(address).status_code in ([200, 302] if "get" in methods else [405]), address
        assert organiser.post(address).status_code in ([200, 302, 400] if "post" in methods else [405]), (
            address
        )


def test_a_public_club_shows_standings_but_no_childs_name_and_no_reasons(season):
    Club.objects.update(is_public=True)
    Player.objects.filter(entries__season=season).update(kind="child", name="Secret")
    for player in entrants(season):
        seasons.adjust(season, player, -1, "Secret reason", None)
    for address, role, methods, _ in addresses(season):
        response = getattr(Client(), methods[0])(address)
        assert response.status_code == (200 if role == "public" else 302), address
        assert b"Secret" not in response.content, address
        assert b"Not so" not in response.content, address


def test_names_stay_text(season):
    Player.objects.update(name="<i>x")
    season.club.leagues.update(name="<i>x")
    season.league.seasons.update(name="<i>x")
    organiser = client_of(owner_of(season))
    for address, _, methods, _ in addresses(season):
        if "get" in methods:
            assert b"<i>x" not in organiser.get(address).content, address
    assert b"&lt;i&gt;x" in client_of(entrants(season)[0]).get("/").content
