"""Prints the pages to time on a site that `benchmarks.past` has filled, their queries, and a cookie."""

import json
import sys
from typing import Any

import django

django.setup()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.urls import reverse  # noqa: E402

from accounts.models import Player, User  # noqa: E402
from accounts.players import create_account  # noqa: E402
from clubs.models import Club  # noqa: E402


def addresses(viewer: int, club: str, season: int) -> dict[str, str]:
    return {
        "history": reverse("history"),
        "history_filtered": reverse("history") + "?game=coco&outcome=won&page=2",
        "leaderboard": reverse("leaderboard") + "?game=coco",
        "leaderboard_by_rate": reverse("leaderboard") + "?game=dance&variant=classic&by=rate&bots=on&page=9",
        "club_leaderboard": reverse("club_leaderboard", args=[club]),
        "season_leaderboard": reverse("season_leaderboard", args=[club, season]),
        "standings": reverse("leagues:season", args=[club, season]),
        "charts": reverse("charts") + "?game=coco",
        "club_charts": reverse("club_charts", args=[club]),
        "player": reverse("player", args=[viewer]),
        "player_statistics": reverse("player_statistics", args=[viewer]),
        "hall_of_fame": reverse("hall_of_fame", args=[club]),
        "yearbook": reverse("yearbook", args=[club]),
        "ladder": reverse("ladder", args=["coco"]),
        "training": reverse("training:home"),
        "training_levels": reverse("training:levels"),
        "training_board": reverse("training:board", args=[club]),
    }


def count_queries(client: Client, address: str) -> int:
    client.get(address)  # the first look at a closed season sums it up
    with CaptureQueriesContext(connection) as queries:
        if (status := client.get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}")
        return len(queries)


def pages_as(player: int, paths: dict[str, str]) -> dict[str, dict[str, Any]]:
    client = Client()
    client.force_login(User.objects.get(player=player))
    cookie = f"sessionid={client.session.session_key}"
    return {
        name: {"path": path, "queries": count_queries(client, path), "cookie": cookie}
        for name, path in paths.items()
    }


def pages_about_children(slug: str) -> dict[str, dict[str, Any]]:
    """Gives the club an organiser, and makes one member a child with a parent's link."""
    club, organiser = Club.objects.get(slug=slug), create_account("Organiser", None)
    child = club.memberships.filter(player__user=None).earliest("player_id").player_id
    Player.objects.filter(pk=child).update(kind=Player.Kind.NAME)
    club.memberships.create(player=organiser, role="organiser")
    paths = {
        "parent": club.parent_links.create(player_id=child).get_absolute_url(),
        "progress_grid": reverse("club_progress", args=[slug]),
        "term_report": reverse("club_reports", args=[slug], query={"player": child}),
    }
    return pages_as(organiser.pk, paths)


def visit(viewer: int, club: str, season: int, **other_facts: Any) -> dict[str, Any]:
    about_children = pages_about_children(club)
    pages = pages_as(viewer, addresses(viewer, club, season))
    return {"cookie": pages["player"]["cookie"], "pages": pages | about_children}


if __name__ == "__main__":
    print(json.dumps(visit(**json.loads(sys.argv[1]))))
