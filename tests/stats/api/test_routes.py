import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import limits
from accounts.models import Player
from leagues.actions.seasons import create_season
from leagues.models import League
from stats.api import routes
from stats.api.tokens import issue_token
from stats.derived import catch_up
from tests.support.people import client_of, club_with, people, person
from tests.support.results import crowd, day, played

pytestmark = pytest.mark.django_db


class SmallClub:
    """Mira has 12 + 6 + 12 points, Pip 6 + 12, and Jonas 0 + 0 + 0."""

    def __init__(self, is_public):
        self.mira, self.jonas = people(2)
        self.pip = person("Pipkin", kind=Player.Kind.CHILD)
        players = [self.mira, self.jonas, self.pip]
        self.club = club_with(*players, is_public=is_public)
        league = League.objects.create(club=self.club, name="Ladder", rotation=["coco/standard"])
        self.season = create_season(
            league, players, in_process=True, name="Spring", format="open", starts_on=day(0).date()
        )
        self.results = [
            played(self.mira, self.pip, self.jonas, at=day(1), club=self.club),
            played(self.pip, self.mira, self.jonas, at=day(2), club=self.club),
            played(self.mira, self.jonas, at=day(3), club=self.club, online=False),
        ]
        catch_up()

    @property
    def paths(self):
        return [
            "players?club=jungle",
            f"players/{self.mira.pk}",
            "matches?club=jungle",
            f"matches?season={self.season.pk}",
            f"matches/{self.results[0].pk}",
            "seasons?club=jungle",
            f"seasons/{self.season.pk}/standings",
            "leaderboard?game=coco&club=jungle",
        ]


def ask(client, path, token=None):
    return client.get(f"/api/v1/{path}", headers={"Authorization": f"Bearer {token}"} if token else {})


def test_the_figures_of_a_small_club_are_those_worked_out_by_hand(client):
    small = SmallClub(is_public=False)
    token = issue_token(small.club, "Sheet", small.mira)

    rows = ask(client, f"seasons/{small.season.pk}/standings", token).json()["rows"]
    board = ask(client, "leaderboard?game=coco&by=wins", token).json()
    record = ask(client, f"players/{small.mira.pk}", token).json()["records"][0]

    assert [(r["rank"], r["player"]["name"], r["points"], r["wins"]) for r in rows] == [
        (1, "Mira", 30, 2),
        (2, "Pipkin", 18, 1),
        (3, "Jonas", 0, 0),
    ]
    assert [row["player"]["name"] for row in board["items"]] == ["Mira", "Pipkin", "Jonas"]
    by_hand = {"matches": 3, "wins": 2, "share": 2 / 3, "low": 0.2077, "high": 0.9385, "luck": 7 / 18}
    assert board["items"][0]["win_rate"] == pytest.approx(by_hand, abs=1e-4)
    assert (record["win_rate"], record["rating"]) == (
        board["items"][0]["win_rate"],
        board["items"][0]["rating"],
    )


@pytest.mark.parametrize("most_to_sort", [routes.MOST_TO_SORT, 0])
def test_matches_are_filtered_and_paged(client, monkeypatch, most_to_sort):
    monkeypatch.setattr(routes, "MOST_TO_SORT", most_to_sort)
    small = SmallClub(is_public=True)
    played(small.mira, small.jonas, club=club_with(small.mira, small.jonas, slug="private"))
    first, second, third = (result.pk for result in small.results)

    for query, (count, ids) in {
        "size=2": (3, [third, second]),
        "size=2&page=2": (3, [first]),
        "page=2": (3, []),
        f"player={small.mira.pk}&outcome=won&where=online": (1, [first]),
        f"since={day(2).date()}&game=coco": (2, [third, second]),
    }.items():
        answer = ask(client, f"matches?{query}").json()
        assert (answer["count"], [item["id"] for item in answer["items"]]) == (count, ids), query
    assert ask(client, "leaderboard?game=coco&page=2").json() == {"count": 2, "items": []}


def test_a_private_club_answers_only_its_members_and_its_own_token(client):
    small, outsider = SmallClub(is_public=False), person("Otto")
    own, other = issue_token(small.club, "A", None), issue_token(club_with(outsider, slug="other"), "B", None)

    for path in small.paths:
        assert ask(client_of(small.jonas), path).status_code == 200, path
        assert ask(client, path, own).status_code == 200, path
        for refused in (ask(client, path), ask(client_of(outsider), path), ask(client, path, other)):
            assert refused.status_code == 404, path
    for path in ("players", "matches", "seasons", "leaderboard?game=coco"):
        assert ask(client, path).json() == ask(client, path, other).json() == {"count": 0, "items": []}


def test_a_public_clubs_child_has_no_name_and_no_id_outside_it(client):
    small = SmallClub(is_public=True)

    for path in [*small.paths, "players", "leaderboard?game=coco"]:
        response = ask(client, path)
        assert response.status_code == 200, path
        assert "Pipkin" not in response.text, path
    second = ask(client, f"matches/{small.results[0].pk}").json()["places"][1]
    assert second["player"] == {"id": None, "name": "A club member", "bot": None}
    for path in (
        f"players/{small.pip.pk}",
        f"matches?player={small.pip.pk}",
        f"matches?opponent={small.pip.pk}",
    ):
        assert ask(client, path).status_code == 404


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("matches?size=101", "size"),
        ("matches?page=0", "page"),
        ("matches?game=chess", "game"),
        ("matches?since=soon", "since"),
        ("matches?club=%00", "club"),
        ("matches?club=" + "a" * 71, "club"),
        ("matches?player=" + "9" * 30, "player"),
        ("matches?outcome=won", "needs a player"),
        ("leaderboard", "game"),
        ("leaderboard?game=coco&variant=duel", "has no variant"),
        ("leaderboard?game=coco&period=1999-01", "period"),
        ("leaderboard?game=coco&period=2024&season=1", "not both"),
    ],
)
def test_a_wrong_parameter_is_named(client, path, cause):
    response = ask(client, path)
    assert response.status_code == 422
    assert cause in response.text


def test_an_id_past_all_bounds_is_not_found(client):
    assert ask(client, "matches/" + "9" * 30).status_code == 404


def test_too_many_requests_are_refused(client, monkeypatch):
    monkeypatch.setitem(limits.RATES, "api", (2, 10**9))
    assert [ask(client, "seasons").status_code for _ in range(3)] == [200, 200, 429]


def test_lists_take_a_fixed_number_of_queries(client):
    small = SmallClub(is_public=True)

    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in small.paths:
                ask(client, path)
        return len(made)

    before = queries()
    for other in crowd(20):
        played(small.mira, small.pip, other, at=day(4), club=small.club)
    catch_up()
    assert queries() == before


def test_the_reference_has_every_route_of_the_description_and_all_are_read_only(client):
    paths = client.get(reverse("api:openapi-json")).json()["paths"]
    page = client.get(reverse("api_reference")).text

    assert len(paths) == 9
    for path, methods in paths.items():
        assert list(methods) == ["get"]
        assert {} in methods["get"]["security"], "a token is optional"
        assert f"GET {path}<" in page
    assert "exact_points" in page
    assert client.post("/api/v1/matches").status_code == 405


def test_the_reference_shows_the_shapes_of_answers_alone_and_each_link_finds_its_own(client):
    page = client.get(reverse("api_reference"))

    assert not {"BoardQuestion", "InClub", "MatchQuestion"} & page.context["shapes"].keys()
    assert set(re.findall(r'href="#(\w+)"', page.text)) <= set(re.findall(r'id="(\w+)"', page.text))
    assert not [p for route in page.context["routes"] for p in route["parameters"] if "null" in p.kind]


@pytest.mark.parametrize("address", ["/api/v1/", "/api/v1/nope"])
def test_an_unknown_address_is_answered_in_json(client, address):
    response = client.get(address)
    assert (response.status_code, "/api/" in response.json()["detail"]) == (404, True)
