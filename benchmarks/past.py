"""Fills a site with three years of results, and prints what `benchmarks.pages` needs to know of it."""

import json
import random
import sys
from datetime import datetime, timedelta
from typing import Any

import django

django.setup()

from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import Player  # noqa: E402
from accounts.players import create_account  # noqa: E402
from clubs.models import Club, Membership  # noqa: E402
from games.models import Placing, Result  # noqa: E402
from games.results import record_results  # noqa: E402
from games.rules import GAMES  # noqa: E402
from leagues.models import Entry, Fixture, League, Round, Season  # noqa: E402

SPAN = timedelta(days=3 * 365)
RESULTS_FOR_EACH_PLAYER = 20
CLUB_SIZE, SEASON_ROUNDS = 40, 10
VARIANTS = [(game, variant) for game, rules in GAMES.items() for variant in rules.variants.values()]
# Three matches in four are of the usual variants.
WEIGHTS = [8 if variant.key in ("standard", "classic", "duel") else 1 for _, variant in VARIANTS]

chance = random.Random(1)


def table(players: list[Player], at: datetime, **facts: Any) -> tuple[Result, list[Placing]]:
    places = chance.sample(range(1, len(players) + 1), len(players))
    placings = [
        Placing(player_id=player.pk, seat=seat, place=place, won=place == 1)
        for seat, (player, place) in enumerate(zip(players, places, strict=True))
    ]
    return Result(played_at=at, length=chance.randint(20, 300), **facts), placings


def any_table(players: list[Player], clubs: dict[Club, list[Player]], at: datetime) -> Any:
    """Four in ten are a club's, and the first player sits at one in a hundred."""
    game, variant = chance.choices(VARIANTS, WEIGHTS)[0]
    club = chance.choice(list(clubs)) if chance.random() < 0.4 else None
    seated = chance.sample(clubs[club] if club else players, chance.choice(variant.players))
    if not club and chance.random() < 1 / 60 and players[0] not in seated:
        seated[0] = players[0]
    online = not club or chance.random() < 0.5
    return table(seated, at, club=club, game=game, variant=variant.key, online=online)


def mixer(club: Club, members: list[Player]) -> Season:
    now = timezone.now()
    league = League.objects.create(club=club, name="Mondays", rotation=["coco/standard"])
    season = Season.objects.create(league=league, name="Spring", starts_on=now.date(), ends_on=now.date())
    Entry.objects.bulk_create(Entry(season=season, player=member) for member in members)
    facts = {"game": "coco", "variant": "standard"}
    for number in range(1, SEASON_ROUNDS + 1):
        round_ = Round.objects.create(season=season, number=number, starts_at=now, status="closed", **facts)
        order = chance.sample(members, len(members))
        tables = [
            table(order[n : n + 4], now, club=club, online=False, **facts) for n in range(0, len(order), 4)
        ]
        record_results(tables)
        Fixture.objects.bulk_create(
            Fixture(round=round_, number=n, result=result) for n, (result, _) in enumerate(tables, 1)
        )
    return season


@transaction.atomic
def fill(results: int) -> dict[str, Any]:
    others = (Player(name=f"Player {n}") for n in range(1, results // RESULTS_FOR_EACH_PLAYER))
    players = [create_account("Keen", None), *Player.objects.bulk_create(others)]
    clubs = {}
    for number in range(max(1, len(players) // 100)):
        club = Club.objects.create(name=f"Club {number}", slug=f"club-{number}", is_public=number % 2 == 0)
        clubs[club] = players[number * CLUB_SIZE : (number + 1) * CLUB_SIZE]
        Membership.objects.bulk_create(Membership(club=club, player=member) for member in clubs[club])
    club, members = next(iter(clubs.items()))
    season = mixer(club, members)
    left, began = results - Result.objects.count(), timezone.now() - SPAN
    for start in range(0, left, 2000):
        numbers = range(start, min(start + 2000, left))
        record_results([any_table(players, clubs, began + SPAN * number / left) for number in numbers])
    return {"players": len(players), "viewer": players[0].pk, "club": club.slug, "season": season.pk}


if __name__ == "__main__":
    print(json.dumps(fill(int(sys.argv[1]))))
