"""Adds a club of 4 closed seasons and one of 40, and prints what `benchmarks.old_club` asks for."""

import json
from datetime import timedelta
from typing import Any

import django

django.setup()

from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.contrib.sessions.models import Session  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import reverse  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import Player, User  # noqa: E402
from benchmarks.fill import signed_in  # noqa: E402
from benchmarks.past import chance, table  # noqa: E402
from clubs.members import add_names, found_club  # noqa: E402
from games.results import record_results  # noqa: E402
from leagues.models import Attendance, Entry, Fixture, League, Round  # noqa: E402
from stats.derived import catch_up  # noqa: E402

MEMBERS, ROUNDS, SESSIONS = 40, 50, 20_000  # so 500 results in a season
GAME = {"game": "coco", "variant": "standard"}


def add_season(league: League, members: list[Player], days_ago: int) -> None:
    began = timezone.now() - timedelta(days_ago)
    ended = began + timedelta(ROUNDS)
    season = league.seasons.create(
        name=f"{began:%B %Y}",
        starts_on=began.date(),
        ends_on=ended.date(),
        closed_at=ended,
        round_count=ROUNDS,
    )
    Entry.objects.bulk_create(Entry(season=season, player=member) for member in members)
    for number in range(1, ROUNDS + 1):
        at, order = began + timedelta(number - 1), chance.sample(members, len(members))
        round_ = Round.objects.create(season=season, number=number, starts_at=at, status="closed", **GAME)
        tables = [
            table(order[n : n + 4], at, club=league.club, online=False, **GAME) for n in range(0, MEMBERS, 4)
        ]
        record_results(tables)
        fixtures = Fixture.objects.bulk_create(
            Fixture(round=round_, number=n, result=result) for n, (result, _) in enumerate(tables, 1)
        )
        Attendance.objects.bulk_create(
            Attendance(round_id=round_.pk, player_id=player.pk, fixture_id=fixtures[n // 4].pk, seat=n % 4)
            for n, player in enumerate(order)
        )


def add_club(owner: Player, seasons: int) -> dict[str, str]:
    club = found_club(owner, f"Seasons {seasons}")
    *members, twin = add_names(club, [f"Member {number}" for number in range(MEMBERS + 1)])
    league = club.leagues.create(name="Mondays", rotation=["coco/standard"])
    for number in range(seasons, 0, -1):
        add_season(league, members, 90 * number)
    merge = reverse("club_merge", args=[club.slug, members[0].pk], query={"other": twin.pk})
    return {"league": league.get_absolute_url(), "merge": merge}


@transaction.atomic
def fill() -> dict[str, Any]:
    owner, cookie = signed_in("owner", "!")
    User.objects.filter(player=owner).update(is_superuser=True, is_staff=True)
    rude = signed_in("rude", "!")[0]
    data, expiry = SessionStore().encode({"guest_player": 0}), timezone.now() + timedelta(30)
    Session.objects.bulk_create(Session(f"guest{number}", data, expiry) for number in range(SESSIONS))
    return {
        "cookie": cookie,
        "young": add_club(owner, 4),
        "old": add_club(owner, 40),
        "suspend": reverse("admin:accounts_user_change", args=[rude.user_id]),
    }


if __name__ == "__main__":
    facts = fill()
    catch_up()
    print(json.dumps(facts))
