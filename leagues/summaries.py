"""What a closed season gives the league's page, kept so that the page stays quick in an old club.

No writer has to know of it. A summary carries a stamp of what it was derived from, and counts only while
that stamp is today's. Whatever can change a closed season's standings must be part of `stamps_of`.
"""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import OperationalError
from django.db.models import Count, F, Max, Q, Sum

from accounts.turns import stepping_aside
from games.models import ResultChange
from leagues.models import Adjustment, AttendanceChange, Entry, Fixture, League, Season, Summary
from leagues.standings import results_of, standings, standings_of
from leagues.titles import Share, shares_of

VERSION = 1  # raise it when the same season would come to other shares
STRETCH = 1000  # of the log of results

_summing_up = threading.Lock()


def shares_by_season(league: League, seasons: Sequence[Season]) -> dict[int, list[Share]]:
    closed = [season for season in seasons if season.closed_at]
    stamps = stamps_of(league, closed)
    shares = {
        season: [Share(*share) for share in stored]
        for season, stamp, stored in Summary.objects.filter(season__league=league).values_list(
            "season", "stamp", "shares"
        )
        if stamp == stamps.get(season)
    }
    shares |= {season.pk: _sum_up(season, stamps[season.pk]) for season in closed if season.pk not in shares}
    if running := [season for season in seasons if not season.closed_at]:
        rows_of = standings_of(running)
        shares |= {season.pk: shares_of(season, rows_of[season.pk]) for season in running}
    return shares


def _sum_up(season: Season, stamp: str) -> list[Share]:
    """One season at a time, and once for all who ask together: moves share the interpreter."""
    with stepping_aside(), _summing_up:
        if summary := Summary.objects.filter(season=season, stamp=stamp).first():
            return [Share(*share) for share in summary.shares]
        shares = shares_of(season, standings(season))
        with suppress(OperationalError):  # a full disk must not take away a page that only reads
            Summary.objects.update_or_create(season=season, defaults={"stamp": stamp, "shares": shares})
        return shares


def stamps_of(league: League, closed: Sequence[Season]) -> dict[int, str]:
    """Read them before the standings. A change in between then only has the season summed up again."""
    if not closed:
        return {}
    fields = [field.attname for field in Season._meta.concrete_fields]
    facts: dict[int, list[Any]] = defaultdict(list)
    for season in closed:
        facts[season.pk] += [VERSION, league.rotation, *(getattr(season, field) for field in fields)]
    logged = Count("pk"), Max("pk")  # of rows that are only ever added
    entries = Entry.objects.filter(season__league=league).values_list("season")
    for counts in (
        _changes_of_results(league, closed, _digest(facts)),
        entries.annotate(
            *logged, placed=Sum(F("player") * F("division")), out=Sum("player", filter=Q(withdrawn=True))
        ),
        Adjustment.objects.filter(season__league=league).values_list("season").annotate(*logged),
        AttendanceChange.objects.filter(round__season__league=league)
        .values_list("round__season")
        .annotate(*logged),
    ):
        for season_id, *numbers in counts:
            facts[season_id].append(numbers)
    if any(season.is_cup for season in closed):
        # A cup leaves out those who had left the club when it closed.
        gone = league.club.memberships.order_by("player").values_list("player", "left_at")
        for season in closed:
            if season.is_cup and season.closed_at:
                facts[season.pk].append(
                    [player for player, left in gone if left and left <= season.closed_at]
                )
    return {season.pk: _digest(facts[season.pk]) for season in closed}


def _changes_of_results(league: League, closed: Sequence[Season], version: str) -> list[tuple[Any, ...]]:
    """Every write of a result is logged. The slow count by season is repeated only when the log grew."""
    key = f"season-changes:{_digest([version, _end_of_the_log(league.club_id)])}"
    counts: list[tuple[Any, ...]] | None = cache.get(key)
    if counts is None:
        counts = []
        fixtures = Fixture.objects.filter(round__season__in=closed).values_list("round__season")
        for changes in ("result__changes", "match__result__changes"):
            counts += fixtures.annotate(Count(changes), Max(changes))
        for season in closed:
            if season.format == Season.Format.OPEN:
                its = results_of(season).aggregate(Count("changes"), Max("changes"))
                counts.append((season.pk, *its.values()))
        cache.set(key, counts, 3600)
    return counts


def _end_of_the_log(club_id: int) -> tuple[int, int]:
    """Differs after each change in the club. It counts, since on PostgreSQL ids commit in any order."""
    last = ResultChange.objects.aggregate(last=Max("pk", default=0))["last"]
    start = (last // STRETCH - 1) * STRETCH
    lately = ResultChange.objects.filter(pk__gt=start)
    return start, lately.aggregate(own=Count("pk", filter=Q(result__club=club_id)))["own"]


def _digest(facts: Any) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def faults_of_summaries() -> list[str]:
    found = []
    for summary in Summary.objects.exclude(season__closed_at=None).order_by("pk"):
        season = summary.season
        if summary.stamp == stamps_of(season.league, [season])[season.pk] and summary.shares != [
            list(share) for share in shares_of(season, standings(season))
        ]:
            found.append(f"Season {season.pk}: its summary is not what its results come to")
    return found
