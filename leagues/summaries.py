"""What a closed season gives the league's page and the trophies, kept so that they stay quick in an old club.

No writer has to know of it. A summary carries a stamp of what it was derived from, and counts only while
that stamp is today's. Whatever can change a closed season's standings must be part of `stamps_of`.
"""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import OperationalError
from django.db.models import Count, F, Max, Q, Sum

from accounts.turns import stepping_aside
from clubs.models import Membership
from games.models import ResultChange
from leagues.models import Adjustment, AttendanceChange, Entry, Fixture, League, Season, Summary
from leagues.standings import results_of, standings, standings_of
from leagues.titles import Share, shares_of

VERSION = 2  # raise it when the same season would come to other shares
STRETCH = 1000  # of the log of results

_summing_up = threading.Lock()


def shares_by_season(league: League, seasons: Sequence[Season]) -> dict[int, list[Share]]:
    shares = shares_of_closed([season for season in seasons if season.closed_at])
    if running := [season for season in seasons if not season.closed_at]:
        rows_of = standings_of(running)
        shares |= {season.pk: shares_of(season, rows_of[season.pk]) for season in running}
    return shares


def shares_of_closed(closed: Sequence[Season]) -> dict[int, list[Share]]:
    """Of any leagues and clubs, in a fixed number of queries once each is summed up."""
    stamps = stamps_of(closed)
    summaries = Summary.objects.filter(season__in=closed).values_list("season", "stamp", "shares")
    shares = {
        season: [Share(*share) for share in stored]
        for season, stamp, stored in summaries
        if stamp == stamps[season]
    }
    return shares | {each.pk: _sum_up(each, stamps[each.pk]) for each in closed if each.pk not in shares}


def _sum_up(season: Season, stamp: str) -> list[Share]:
    """One season at a time, and once for all who ask together: moves share the interpreter."""
    with stepping_aside(), _summing_up:
        if summary := Summary.objects.filter(season=season, stamp=stamp).first():
            return [Share(*share) for share in summary.shares]
        shares = shares_of(season, standings(season))
        with suppress(OperationalError):  # a full disk must not take away a page that only reads
            Summary.objects.update_or_create(season=season, defaults={"stamp": stamp, "shares": shares})
        return shares


def stamps_of(closed: Sequence[Season]) -> dict[int, str]:
    """Read them before the standings. A change in between then only has the season summed up again."""
    if not closed:
        return {}
    fields = [field.attname for field in Season._meta.concrete_fields]
    facts: dict[int, list[Any]] = defaultdict(list)
    for season in closed:
        facts[season.pk] += [VERSION, season.league.rotation, *(getattr(season, field) for field in fields)]
    logged = Count("pk"), Max("pk")  # of rows that are only ever added
    entries = Entry.objects.filter(season__in=closed).values_list("season")
    for counts in (
        _changes_of_results(closed, _digest(facts)),
        entries.annotate(
            *logged, placed=Sum(F("player") * F("division")), out=Sum("player", filter=Q(withdrawn=True))
        ),
        Adjustment.objects.filter(season__in=closed).values_list("season").annotate(*logged),
        AttendanceChange.objects.filter(round__season__in=closed)
        .values_list("round__season")
        .annotate(*logged),
    ):
        for season_id, *numbers in counts:
            facts[season_id].append(numbers)
    # A cup leaves out those who had left the club when it closed.
    cups = [season for season in closed if season.is_cup]
    gone = Membership.objects.filter(club__in={cup.league.club_id for cup in cups}, left_at__isnull=False)
    leavers = list(gone.order_by("player").values_list("club", "player", "left_at"))
    for cup in cups:
        own = [(player, left) for club, player, left in leavers if club == cup.league.club_id]
        facts[cup.pk].append(
            [player for player, left in own if left and cup.closed_at and left <= cup.closed_at]
        )
    return {season.pk: _digest(facts[season.pk]) for season in closed}


def _changes_of_results(closed: Sequence[Season], version: str) -> list[tuple[Any, ...]]:
    """Every write of a result is logged. The slow count by season is repeated only when the log grew."""
    clubs = {season.league.club_id for season in closed}
    key = f"season-changes:{_digest([version, end_of_the_log(clubs)])}"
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


def end_of_the_log(club_ids: Collection[int]) -> tuple[int, int]:
    """Differs after each change in the clubs. It counts, since on PostgreSQL ids commit in any order."""
    last = ResultChange.objects.aggregate(last=Max("pk", default=0))["last"]
    start = (last // STRETCH - 1) * STRETCH
    lately = ResultChange.objects.filter(pk__gt=start)
    return start, lately.aggregate(own=Count("pk", filter=Q(result__club__in=club_ids)))["own"]


def _digest(facts: Any) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def faults_of_summaries() -> list[str]:
    found = []
    for summary in Summary.objects.exclude(season__closed_at=None).order_by("pk"):
        season = summary.season
        if summary.stamp == stamps_of([season])[season.pk] and summary.shares != [
            list(share) for share in shares_of(season, standings(season))
        ]:
            found.append(f"Season {season.pk}: its summary is not what its results come to")
    return found
