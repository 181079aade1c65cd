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
from games.ladder import RUNGS  # noqa: E402
from games.models import Placing, Result  # noqa: E402
from games.results import record_results  # noqa: E402
from games.rules import GAMES  # noqa: E402
from leagues.actions.following import seat_next_stage  # noqa: E402
from leagues.actions.recording import Line, record_fixture  # noqa: E402
from leagues.actions.rounds import finish  # noqa: E402
from leagues.cups.making import create_cup  # noqa: E402
from leagues.models import Attendance, Cup, Entry, Fixture, League, Round, Season  # noqa: E402
from stats.models import Workout  # noqa: E402

SPAN = timedelta(days=3 * 365)
RESULTS_FOR_EACH_PLAYER = 20
CLUB_SIZE, SEASON_ROUNDS, CLOSED_SEASONS = 40, 10, 8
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


def mixer(league: League, members: list[Player], seasons_ago: int) -> Season:
    """Of weekly rounds, all played. Only the latest season is not closed."""
    end = timezone.now() - seasons_ago * timedelta(days=120)
    times = [end - timedelta(weeks=weeks) for weeks in reversed(range(SEASON_ROUNDS))]
    season = league.seasons.create(
        name=f"{end:%B %Y}",
        starts_on=times[0].date(),
        ends_on=end.date(),
        closed_at=end if seasons_ago else None,
    )
    Entry.objects.bulk_create(Entry(season=season, player=member) for member in members)
    facts = {"game": "coco", "variant": "standard"}
    for number, at in enumerate(times, 1):
        round_ = Round.objects.create(season=season, number=number, starts_at=at, status="closed", **facts)
        order = chance.sample(members, len(members))
        tables = [
            table(order[n : n + 4], at, club=league.club, online=False, **facts)
            for n in range(0, len(order), 4)
        ]
        record_results(tables)
        fixtures = Fixture.objects.bulk_create(
            Fixture(round=round_, number=n, result=result) for n, (result, _) in enumerate(tables, 1)
        )
        Attendance.objects.bulk_create(
            Attendance(round=round_, player=player, fixture=fixtures[n // 4], seat=n % 4)
            for n, player in enumerate(order)
        )
    return season


def cup(club: Club, members: list[Player]) -> None:
    """Closed, and won by the first member."""
    season = create_cup(club, "Cup", ["coco/standard"], members, Cup(in_room=False))
    while sitting := season.rounds.filter(status=Round.Status.PLANNED).first():
        for fixture in sitting.fixtures.all():
            seated = sorted(fixture.seats.values_list("player", flat=True))
            record_fixture(fixture, [Line(pk, n == 0, 8 - n) for n, pk in enumerate(seated)], None)
        finish(sitting)
        seat_next_stage(season)
    Season.objects.filter(pk=season.pk).update(closed_at=timezone.now())


def against_the_ladder(players: list[Player], count: int) -> None:
    """One match in twenty is the first player's."""
    now, bots = timezone.now(), [(game, rung.bot()) for game, rungs in RUNGS.items() for rung in rungs]
    tables = []
    for number in range(count):
        (game, bot), player = chance.choice(bots), chance.choice(players) if number % 20 else players[0]
        variant = next(each.key for each in GAMES[game].variants.values() if 2 in each.players)
        at = now - SPAN * (1 - number / count)
        tables.append(table([player, bot], at, game=game, variant=variant, online=True, with_bots=True))
    record_results(tables)


def train(members: list[Player]) -> None:
    """A drill and a puzzle of each game, on every third day of a year."""
    today = timezone.localdate()
    Workout.objects.bulk_create(
        Workout(
            player=member,
            game=game,
            kind=kind,
            day=today - timedelta(ago),
            answered=1,
            right=1,
            took_ms=chance.randint(900, 9000),
            best_level=chance.randint(1, 9) if kind == "drill" else 0,
        )
        for member in members
        for ago in range(0, 365, 3)
        for game in GAMES
        for kind in ("drill", "puzzle")
    )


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
    league = club.leagues.create(name="Mondays", rotation=["coco/standard"])
    *_, season = (mixer(league, members, ago) for ago in range(CLOSED_SEASONS, -1, -1))
    cup(club, members)
    against_the_ladder(players, results // 20)
    train(members)
    left, began = results - Result.objects.count(), timezone.now() - SPAN
    for start in range(0, left, 2000):
        numbers = range(start, min(start + 2000, left))
        record_results([any_table(players, clubs, began + SPAN * number / left) for number in numbers])
    return {"players": len(players), "viewer": players[0].pk, "club": club.slug, "season": season.pk}


if __name__ == "__main__":
    print(json.dumps(fill(int(sys.argv[1]))))
