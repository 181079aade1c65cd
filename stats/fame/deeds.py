"""What each player did in a club, counted from its results. Matches with bots are left out."""

from collections import Counter, defaultdict
from datetime import date
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet

from clubs.models import Club
from games.models import Placing, Result
from leagues.summaries import end_of_the_log
from stats.plain import beaten, step_of

KEPT_SECONDS = 24 * 3600


class Deeds(NamedTuple):
    matches: int = 0
    wins: int = 0
    evenings: int = 0
    streak: int = 0  # the most wins in a row
    best_day: int = 0  # the most wins on one day
    comeback: int = 0  # the most matches without a win that a win then ended
    opponents: int = 0
    variants: int = 0
    step: float = 0  # see `stats.plain.step_of`
    early_share: float = 0  # of opponents beaten, which `step` starts from
    is_new: bool = False  # to a club that had played before


class Chronicle(NamedTuple):
    matches: int
    evenings: int
    deeds: dict[int, Deeds]  # by player


class _Table(NamedTuple):
    day: date
    is_evening: bool
    variant: tuple[str, str]
    players: list[int]
    places: list[int]


def counted_results(club: Club) -> QuerySet[Result]:
    """Whoever may see the club may see all of them."""
    return Result.objects.filter(club=club, void=False, with_bots=False)


def chronicle_of(club: Club, first: date = date.min, last: date = date.max) -> Chronicle:
    """Kept until one of the club's results is written. It holds no name, so a deletion needs no new count."""
    stretch, changes = end_of_the_log([club.pk])
    key = f"chronicle:{club.pk}:{club.created_at.timestamp()}:{first}:{last}:{stretch}:{changes}"
    chronicle: Chronicle | None = cache.get(key)
    if chronicle is None:
        chronicle = _count(club, first, last)
        cache.set(key, chronicle, KEPT_SECONDS)
    return chronicle


def _count(club: Club, first: date, last: date) -> Chronicle:
    results = counted_results(club).filter(played_on__range=(first, last))
    columns = ("pk", "played_on", "online", "match__fixture", "game", "variant")
    # An evening is played in person or at a league's table, and not at home.
    tables = {
        pk: _Table(day, not online or fixture is not None, (game, variant), [], [])
        for pk, day, online, fixture, game, variant in results.order_by(
            "played_at", "order", "pk"
        ).values_list(*columns)
    }
    seats = defaultdict(list)
    for result, player, place, won in (
        Placing.objects.filter(result__in=results).order_by().values_list("result", "player", "place", "won")
    ):
        seats[result].append((player, place, won))
    outings = defaultdict(list)
    for pk, table in tables.items():
        for player, place, won in seats[pk]:
            table.players.append(player)
            table.places.append(place)
            outings[player].append((table, place, won))
    earlier = Placing.objects.filter(result__in=counted_results(club).filter(played_on__lt=first)).order_by()
    old_hands = set(earlier.values_list("player", flat=True).distinct())
    return Chronicle(
        matches=len(tables),
        evenings=len({table.day for table in tables.values() if table.is_evening}),
        deeds={pk: _deeds(theirs, bool(old_hands) and pk not in old_hands) for pk, theirs in outings.items()},
    )


def _deeds(outings: list[tuple[_Table, int, bool]], is_new: bool) -> Deeds:
    tables, places, wins = zip(*outings, strict=True)
    runs = [(won, len(list(run))) for won, run in groupby(wins)]
    shares = [beaten(place, table.places) for table, place in zip(tables, places, strict=True)]
    return Deeds(
        matches=len(tables),
        wins=sum(wins),
        evenings=len({table.day for table in tables if table.is_evening}),
        streak=max((length for won, length in runs if won), default=0),
        best_day=max(Counter(table.day for table, _, won in outings if won).values(), default=0),
        comeback=max((length for won, length in runs[:-1] if not won), default=0),
        opponents=len({player for table in tables for player in table.players}) - 1,
        variants=len({table.variant for table in tables}),
        step=step_of(shares) or 0,
        early_share=fmean(shares[: len(shares) // 2 or 1]),
        is_new=is_new,
    )
